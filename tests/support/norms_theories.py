"""Propositional theories as data: random ones, their text for both reasoners, and an oracle."""

import random
from dataclasses import dataclass, field

ATTACKS = {"c": "c", "o": "op", "p": "o"}
DEFENDS = {"c": "c", "o": "o", "p": "op"}


def flip(literal):
    return literal[1:] if literal.startswith("~") else f"~{literal}"


@dataclass
class Plain:
    """A rule is (id, kind, mode, head, body), and a condition is (mode, literal)."""

    facts: list = field(default_factory=list)
    rules: list = field(default_factory=list)
    sup: list = field(default_factory=list)
    askable: list = field(default_factory=list)

    def prolog(self):
        forms = {"c": "{}", "o": "obl({})", "p": "perm({})"}
        lines = [f"fact({fact})." for fact in self.facts]
        lines += [f"askable({atom})." for atom in self.askable]
        for name, kind, mode, head, body in self.rules:
            conditions = ", ".join(forms[its].format(literal) for its, literal in body)
            lines.append(f"rule({name}, {kind}, {mode}, {head}, [{conditions}]).")
        return "\n".join(lines + [f"sup({a}, {b})." for a, b in self.sup]) + "\n"

    def clingo(self):
        """The input of logic.lp, and the literal that each of its numbers stands for."""
        numbers = {}

        def number(literal):
            found = numbers.setdefault(literal.lstrip("~"), len(numbers) + 1)
            return -found if literal.startswith("~") else found

        lines = [f"fact({number(fact)})." for fact in self.facts]
        for name, kind, mode, head, body in self.rules:
            lines.append(f"rule({name}, {kind}, {mode}, {number(head)}).")
            lines += [f"body({name}, {its}({number(literal)}))." for its, literal in body]
        heads = {rule[0]: rule[3] for rule in self.rules}
        lines += [f"sup({a}, {b})." for a, b in self.sup if heads[a] == flip(heads[b])]
        names = {n: atom for atom, n in numbers.items()} | {-n: f"~{a}" for a, n in numbers.items()}
        return "\n".join(lines), names


def random_theory(seed, loops=True, askable=0):
    pick = random.Random(seed)
    inputs = [f"a{n}" for n in range(askable or 3)]
    derived = [f"p{n}" for n in range(pick.randint(2, 5))]

    def signed(atoms):
        return pick.choice(["", "", "~"]) + pick.choice(atoms)

    theory = Plain(askable=inputs if askable else [])
    theory.facts = [signed(inputs + derived[:1]) for _ in range(0 if askable else 4)]
    for number in range(pick.randint(4, 16)):
        level = pick.randrange(len(derived))
        below = derived if loops else derived[:level]
        body = [
            (pick.choice("ccop"), signed(below))
            if below and pick.random() < 0.5
            else ("c", signed(inputs))
            for _ in range(pick.randint(0, 2) + bool(askable))
        ]
        kind = pick.choice(["defeasible"] * 5 + ["strict", "defeater"])
        theory.rules.append(
            (f"r{number}", kind, pick.choice("ccoop"), signed([derived[level]]), body)
        )
    pairs = [(a[0], b[0]) for a in theory.rules for b in theory.rules if a[3] == flip(b[3])]
    theory.sup = [pair for pair in pairs if pick.random() < 0.3]
    return theory


def well_founded(theory):
    """The true and the undefined conclusions, as (mode, literal), by the alternating fixpoint."""

    def least(assumed):
        found = {("definite", "c", fact) for fact in theory.facts}
        found |= {("definite", "c", L) for a in theory.askable for L in (a, flip(a))
                  if ("hidden", a) not in assumed} | {("hidden", a) for a in theory.askable
                  if ("hidden", a) not in assumed}  # fmt: skip

        def met(mode, literal):
            weak = mode == "p" and ("proved", "o", flip(literal)) not in assumed
            return weak or ("proved", mode, literal) in found

        def firm(mode, literal):
            return any(("definite", its, literal) in found for its in DEFENDS[mode])

        while True:
            size = len(found)
            for tag, *rest in list(found):
                if tag == "definite":
                    found.add(("proved", *rest))
                    found |= {
                        ("overruled", m, flip(rest[1])) for m in "cop" if rest[0] in ATTACKS[m]
                    }
                if tag == "proved" and rest[0] == "o":
                    found.add(("proved", "p", rest[1]))
            for name, kind, mode, head, body in theory.rules:
                if kind == "strict" and all(firm(*condition) for condition in body):
                    found.add(("definite", mode, head))
                if not all(met(*condition) for condition in body):
                    continue
                if kind != "defeater" and ("overruled", mode, head) not in assumed:
                    found.add(("proved", mode, head))
                for its in "cop":
                    if mode in ATTACKS[its] and ("beaten", its, flip(head), name) not in assumed:
                        found.add(("overruled", its, flip(head)))
                    if mode in DEFENDS[its]:
                        found |= {("beaten", its, head, b) for a, b in theory.sup if a == name}
            if len(found) == size:
                return found

    true = set()
    while (better := least(possible := least(true))) != true:
        true = better
    sure, maybe = ({atom[1:] for atom in s if atom[0] == "proved"} for s in (true, possible))
    return sure, maybe - sure
