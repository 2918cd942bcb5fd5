"""Other encodings of a paragraph: one that means the same, and mutants that do not."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import zip_longest

from specgen.norms.logic.language import arguments, atom_from, atoms, name_of, negated, show
from specgen.norms.logic.source import Paragraph
from specgen.norms.logic.theory import Rule, Theory
from specgen.spec.terms import Compound, Term
from specgen.text.names import unused

Priority = tuple[str, str]
REFERENCE, REWRITE = "reference", "rewrite"


@dataclass(frozen=True)
class Clauses:
    rules: Sequence[Rule]
    priorities: Sequence[Priority]

    def __str__(self) -> str:
        return "\n".join([*map(str, self.rules), *(f"sup({a}, {b})." for a, b in self.priorities)])


@dataclass(frozen=True)
class Variant:
    kind: str
    own: Clauses
    """The paragraph's rules, and the priorities in which they prevail."""
    rest: Clauses

    def text(self, theory: Theory) -> str:
        """The whole theory, without its quotations."""
        kept = [c for _, c in theory.clauses if name_of(c) in ("predicate", "askable", "fact")]
        lines = [f"{name_of(c)}({', '.join(map(show, arguments(c)))})." for c in kept]
        return "\n".join([*lines, str(self.own), str(self.rest), ""])


def reference(theory: Theory, paragraph: Paragraph) -> Variant:
    own = theory.rules_of(paragraph)
    won = [pair for pair in theory.priorities if pair[0] in {rule.id for rule in own}]
    rest = [rule for rule in theory.rules if rule not in own]
    others = [pair for pair in theory.priorities if pair not in won]
    return Variant(REFERENCE, Clauses(own, won), Clauses(rest, others))


def rewrite(original: Variant) -> Variant:
    """The rules renamed x1, x2 and so on, with their conditions in reverse order."""
    taken = {rule.id for rule in original.rest.rules}
    names = {rule.id: unused(f"x{n}", taken) for n, rule in enumerate(original.own.rules, 1)}

    def renamed(priorities: Sequence[Priority]) -> list[Priority]:
        return [(names.get(a, a), names.get(b, b)) for a, b in priorities]

    rules = [replace(rule, id=names[rule.id], body=rule.body[::-1]) for rule in original.own.rules]
    rest = Clauses(original.rest.rules, renamed(original.rest.priorities))
    return Variant(REWRITE, Clauses(rules, renamed(original.own.priorities)), rest)


def mutants(theory: Theory, original: Variant, pick: random.Random) -> list[Variant]:
    """Every mutant, interleaved by kind. Some may be equivalent to the original."""
    kinds: dict[str, list[Variant]] = {}
    for mutant in (*_of_rules(theory, original), *_of_priorities(original)):
        kinds.setdefault(mutant.kind, []).append(mutant)
    groups = [pick.sample(group, len(group)) for group in kinds.values()]
    pick.shuffle(groups)
    return [mutant for turn in zip_longest(*groups) for mutant in turn if mutant]


def _of_rules(theory: Theory, original: Variant) -> Iterator[Variant]:
    own, rest = original.own, original.rest
    for rule in own.rules:
        others = [other for other in own.rules if other != rule]
        yield Variant(
            "rule removed",
            Clauses(others, [pair for pair in own.priorities if rule.id not in pair]),
            Clauses(rest.rules, [pair for pair in rest.priorities if rule.id not in pair]),
        )
        for kind, changed in _changes(theory, rule):
            rules = [changed if other == rule else other for other in own.rules]
            yield Variant(kind, Clauses(rules, own.priorities), rest)


def _changes(theory: Theory, rule: Rule) -> Iterator[tuple[str, Rule]]:
    yield "conclusion negated", replace(rule, head=negated(rule.head))
    if rule.mode == "o":
        yield "duty to permission", replace(rule, mode="p")
        yield "duty to status", replace(rule, mode="c")
    for place, condition in enumerate(rule.body):
        before, after = rule.body[:place], rule.body[place + 1 :]
        yield "condition removed", replace(rule, body=before + after)
        for atom in atoms(condition):
            for other in theory.predicates.values():
                twin = atom_from(other.name, *arguments(atom))
                if other.sorts == theory.predicate(atom).sorts and twin not in rule.atoms:
                    body = (*before, _swapped(condition, atom, twin), *after)
                    yield "predicate swapped", replace(rule, body=body)


def _swapped(condition: Term, old: Term, new: Term) -> Term:
    if condition == old:
        return new
    if isinstance(condition, Compound) and condition.name in ("~", "obl", "perm", "if"):
        return Compound(condition.name, tuple(_swapped(part, old, new) for part in condition.args))
    return condition


def _of_priorities(original: Variant) -> Iterator[Variant]:
    own = original.own
    for pair in own.priorities:
        others = [other for other in own.priorities if other != pair]
        yield Variant("priority removed", Clauses(own.rules, others), original.rest)
        yield Variant("priority reversed", Clauses(own.rules, [*others, pair[::-1]]), original.rest)
