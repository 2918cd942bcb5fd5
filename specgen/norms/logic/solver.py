"""Searching over unknown facts with clingo. prolog/norms/logic.lp is the encoding."""

from collections.abc import Iterator, Sequence
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.norms.logic.language import atom_of, is_negative, lacks_value, negated, show
from specgen.norms.logic.proof import Condition, Goal, Instance, Proof
from specgen.resources import bundled
from specgen.spec.terms import Term, variables

_SECONDS = 30
# Prefer each shown atom false, and never revisit a superset: the subset-minimal models.
_MINIMAL = ("--heuristic=Domain", "--enum-mode=domRec", "--dom-mod=5,16")


def solve(facts: str, part: str, options: Sequence[str] = (), most: int = 0) -> list[list[Any]]:
    """The shown atoms of each model of one part of the encoding."""
    import clingo

    control = clingo.Control([f"--models={most}", "--warn=none", *options])
    control.load(str(bundled("prolog") / "norms" / "logic.lp"))
    control.add("base", [], facts)
    control.ground([("base", []), (part, [])])
    models: list[list[Any]] = []
    with control.solve(
        on_model=lambda model: models.append(list(model.symbols(shown=True))), async_=True
    ) as search:
        if not search.wait(_SECONDS):
            search.cancel()
            raise SpecgenError("time-limit", f"clingo was stopped after {_SECONDS} s.")
    return models


class Encoding:
    """The ground rules that one answer depends on, as clingo facts, with `unknown` left open."""

    def __init__(self, proof: Proof, answer: Condition, unknown: Sequence[Term]) -> None:
        self._proof, self._unknown = proof, list(unknown)
        self._places = {show(atom): place for place, atom in enumerate(unknown, 1)}
        self._atoms: dict[tuple[str, str], int] = {}
        self._rules: dict[tuple[int, str], int] = {}
        lines = [line for goal in proof.reach(answer) for line in self._goal(goal)]
        lines += [f"needs_value({self._places[show(a)]})." for a in unknown if lacks_value(a)]
        self.facts = "\n".join([*dict.fromkeys(lines), f"query({self._condition(answer)})."])

    def sufficient(self, most: int) -> list[list[Term]]:
        """The minimal sets of answers that make the query true."""
        models = solve(self.facts, "sufficient", _MINIMAL, most)
        return [self._literals(model) for model in models]

    def matters(self) -> list[Term]:
        """The unknowns whose answer decides the query, for some answers to the others."""
        models = solve(self.facts, "matters", ["--enum-mode=brave"])
        return self._literals(models[-1]) if models else []

    def _literals(self, symbols: list[Any]) -> list[Term]:
        numbers = sorted((symbol.arguments[0].number for symbol in symbols), key=abs)
        found = [(number, self._unknown[abs(number) - 1]) for number in numbers]
        return [atom if number > 0 else negated(atom) for number, atom in found]

    def _literal(self, goal: Goal) -> int:
        key = goal.world, show(atom_of(goal.literal))
        number = self._atoms.setdefault(key, len(self._atoms) + 1)
        return -number if is_negative(goal.literal) else number

    def _goal(self, goal: Goal) -> Iterator[str]:
        literal = self._literal(goal)
        if goal.given:
            yield f"fact({literal})."
        if goal.denied:
            yield f"fact({-literal})."
        if goal.unknown and (place := self._places.get(show(atom_of(goal.literal)))):
            yield f"open({abs(literal)}, {place}). open({-abs(literal)}, {-place})."
        team = [(rule, self._number(literal, rule)) for rule in goal.team if _can_apply(rule)]
        attackers = [
            (rule, self._number(-literal, rule)) for rule in goal.attackers if _can_apply(rule)
        ]
        for head, rules in ((literal, team), (-literal, attackers)):
            for rule, number in rules:
                yield f"rule({number}, {rule.kind}, {rule.mode}, {head})."
                for condition in (condition for condition in rule.body if condition.goals):
                    yield f"body({number}, {self._condition(condition)})."
        for winner, number in team:
            for loser, other in attackers:
                if (winner.id, loser.id) in self._proof.priorities:
                    yield f"sup({number}, {other})."

    def _number(self, head: int, rule: Instance) -> int:
        return self._rules.setdefault((head, repr(rule)), len(self._rules))

    def _condition(self, condition: Condition) -> str:
        goal = self._proof.goals[condition.goals[0]]
        text = f"{goal.mode}({self._literal(goal)})"
        return f"no({text})" if condition.is_denial else text


def _can_apply(rule: Instance) -> bool:
    """Whether the rule is ground and passes its comparisons, which no answer can change."""
    return all(c.goals or (c.value == "true" and not variables(c.term)) for c in rule.body)
