"""Which parts of some goals may become parameters: the groupings, and what a question supplies.

A measured column never does, nor a constant that no question states. Those are what a controller
knows, and a parameter for them would be a switch between two meanings.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from specgen.engine.checker.analysis import formulas
from specgen.planning.tokens import tokenize
from specgen.spec.columns import Parameter
from specgen.spec.components import Controller
from specgen.spec.questions import Question
from specgen.spec.terms import Compound, Term, Var, call, walk
from specgen.spec.value_types import ParameterType
from specgen.text.english import stems
from specgen.text.names import identifier
from specgen.workflow.minimize.goals import (
    Components,
    rebuilt,
    substituted,
    with_filters,
    with_groupings,
    with_values,
)

_TYPES: dict[type, ParameterType] = {bool: "boolean", int: "number", float: "number", str: "text"}


@dataclass(frozen=True)
class Hole:
    variable: Var
    value: Term
    parameter: Parameter


def with_holes(
    goals: Sequence[Term], questions: Sequence[Question], components: Components
) -> tuple[list[Term], list[Hole]]:
    """The goals with a variable in each such place, and what stood there."""
    holes: list[Hole] = []

    def hole(value: Term, name: str, kind: ParameterType) -> Var:
        for known in holes:
            if (known.value, type(known.value), known.parameter.type) == (value, type(value), kind):
                return known.variable
        holes.append(Hole(Var(f"#{len(holes)}"), value, Parameter(name=name, type=kind)))
        return holes[-1].variable

    def stated(value: Any, name: str) -> Term:
        if type(value) in _TYPES and any(_states(q.text, value) for q in questions):
            return hole(value, name, _TYPES[type(value)])
        same: Term = value
        return same

    def in_filter(condition: Any) -> Any:
        return with_values(condition, lambda v: stated(v, _compared_with(condition, v)))

    def in_call(goal: Compound) -> Term:
        if isinstance(called := components.get(goal.name), Controller):
            given = (
                hole(a, p.name, p.type)
                if p.type == "columns" and not isinstance(a, Var)
                else stated(a, p.name)
                for p, a in zip(called.inputs, goal.args, strict=False)
            )
            return call(goal.name, *given, goal.args[-1])
        if goal.name in "+-*/" and formulas([call("is", None, goal)]):
            parts = (a if isinstance(a, str) else stated(a, "amount") for a in goal.args)
            return call(goal.name, *parts)
        return goal

    def in_grouping(groups: Any) -> Term:
        if not isinstance(groups, list) or not all(isinstance(group, str) for group in groups):
            same: Term = groups
            return same
        if not any(name in elsewhere for name in groups):
            return hole(groups, "group_by", "columns")
        # A column that is also sorted by or kept is a parameter in all those places.
        columns.update(
            {name: hole(name, "group", "column") for name in groups if name not in measured}
        )
        return groups

    ungrouped = with_groupings(list(goals), lambda _: [])
    elsewhere = [part for part in walk(ungrouped) if isinstance(part, str)]
    measured = [part for term in walk(ungrouped) if _is_expression(term) for part in walk(term)]
    columns: dict[str, Term] = {}
    general = with_groupings(rebuilt(with_filters(list(goals), in_filter), in_call), in_grouping)
    return substituted(general, columns), holes


def _is_expression(term: Term) -> bool:
    return isinstance(term, Compound) and term.name == "="


def _states(question: str, value: Any) -> bool:
    tokens = tokenize(question)
    if isinstance(value, str):
        words = f" {' '.join(stems(question))} "
        return f" {' '.join(stems(value))} " in words or any(
            value in (t.period, t.text) for t in tokens
        )
    return not isinstance(value, bool) and any(value in (t.number, t.month) for t in tokens)


def _compared_with(condition: Any, value: Any) -> str:
    """The column that a constant is compared with, as a name for its parameter."""
    for test in walk(condition):
        if isinstance(test, list) and value in test[1:]:
            subject = walk(test[0 if len(test) == 2 else 1])
            names = [part for part in subject if isinstance(part, str) and re.match(r"\w", part)]
            return identifier(names[0]) if names else "value"
    return "value"
