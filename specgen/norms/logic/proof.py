"""A proof as data, as prolog/norms/proof.pl sends it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, TypeAlias

from specgen.norms.logic.language import atom_of, in_mode, is_negative, show
from specgen.spec.terms import Compound, Term, from_json, variables

Truth: TypeAlias = Literal["true", "false", "undefined"]


def truth(value: bool | str) -> Truth:
    return "true" if value is True else "false" if value is False else "undefined"


@dataclass(frozen=True)
class Condition:
    term: Term
    value: Truth
    goals: tuple[int, ...]
    """The goals that decide it. A permission has two: the strong permission and the prohibition."""

    @property
    def core(self) -> Term:
        """The term without its suppositions."""
        term = self.term
        while isinstance(term, Compound) and term.name == "if":
            term = term.args[1]
        return term

    @property
    def is_denial(self) -> bool:
        """Whether it is a negated obligation or permission."""
        bare = atom_of(self.core)
        is_deontic = isinstance(bare, Compound) and bare.name in ("obl", "perm")
        return is_deontic and is_negative(self.core)


@dataclass(frozen=True)
class Instance:
    """A ground instance of a rule. A rule that has no instance keeps its variables."""

    id: str
    kind: str
    mode: str
    body: tuple[Condition, ...]

    @cached_property
    def value(self) -> Truth:
        if any(variables(condition.term) for condition in self.body):
            return "false"
        values = {condition.value for condition in self.body}
        return "false" if "false" in values else "undefined" if "undefined" in values else "true"


@dataclass(frozen=True)
class Goal:
    world: str
    """The suppositions under which the goal is evaluated, from enclosing `if` conditions."""
    mode: str
    literal: Term
    value: Truth
    definite: Truth
    blocked: Truth
    """Whether the opposite is definite."""
    opposite: Truth
    given: bool
    denied: bool
    unknown: bool
    team: tuple[Instance, ...]
    attackers: tuple[Instance, ...]
    duty: int | None
    """For a permission, the obligation that would imply it."""

    @property
    def query(self) -> Term:
        return in_mode(self.mode, self.literal)

    @property
    def supporters(self) -> list[Instance]:
        return [rule for rule in self.team if rule.mode == self.mode and rule.kind != "defeater"]


@dataclass(frozen=True)
class Proof:
    answers: list[Condition]
    goals: list[Goal]
    priorities: frozenset[tuple[str, str]]

    @classmethod
    def from_json(cls, data: Any, priorities: Iterable[tuple[str, str]]) -> "Proof":
        answers = [_condition(answer) for answer in data["answers"]]
        return cls(answers, [_goal(goal) for goal in data["goals"]], frozenset(priorities))

    def stronger(self, goal: Goal, attacker: Instance, value: Truth = "true") -> list[Instance]:
        """The rules of the goal's team that beat an attacker."""
        return [
            rule
            for rule in goal.team
            if rule.value == value and (rule.id, attacker.id) in self.priorities
        ]

    def reach(self, answer: Condition) -> list[Goal]:
        """Every goal that an answer depends on."""
        numbers, seen = list(answer.goals), set(answer.goals)
        for number in numbers:
            for other in self._below(self.goals[number]):
                if other not in seen:
                    seen.add(other)
                    numbers.append(other)
        return [self.goals[number] for number in numbers]

    @staticmethod
    def _below(goal: Goal) -> Iterator[int]:
        for rule in (*goal.team, *goal.attackers):
            for condition in rule.body:
                yield from condition.goals
        if goal.duty is not None:
            yield goal.duty


def _condition(data: Any) -> Condition:
    return Condition(from_json(data["term"]), truth(data["value"]), tuple(data["goals"]))


def _instances(rules: Any) -> tuple[Instance, ...]:
    return tuple(
        Instance(show(from_json(r["id"])), r["kind"], r["mode"], tuple(map(_condition, r["body"])))
        for r in rules
    )


def _goal(data: Any) -> Goal:
    decoded = {key: truth(data[key]) for key in ("value", "definite", "blocked", "opposite")}
    rules = {key: _instances(data[key]) for key in ("team", "attackers")}
    return Goal(**data | decoded | rules | {"literal": from_json(data["literal"])})
