"""The goal that calls a component, whether the call comes from Python or from another agent."""

from collections.abc import Mapping, Sequence
from datetime import date, time
from typing import Any

from specgen.apis.arguments import as_pairs
from specgen.spec.components import Component
from specgen.spec.plan import Plan
from specgen.spec.terms import Term, Var, call, write

_INTEGER_TYPES = ("integer", "list[integer]")


def component_goal(component: Component, arguments: Sequence[Any], result: Var) -> Term:
    """A table is given as its variable or as rows. The checker reports any wrong argument."""
    integers = {n for n, given in enumerate(component.inputs) if given.type in _INTEGER_TYPES}
    inputs = [_term(value, n in integers) for n, value in enumerate(arguments)]
    return call(component.name, *inputs, *([result] if component.output else []))


def merged(plans: Sequence[Plan]) -> Plan:
    """The goals of several plans in order. A goal that they share is kept once."""
    return Plan({write(goal): goal for plan in plans for goal in plan}.values())


def _term(value: Any, is_integer: bool = False) -> Term:
    if isinstance(value, date | time):
        return value.isoformat()
    # JSON Schema counts 3.0 as an integer, and Prolog does not.
    if is_integer and isinstance(value, float) and value.is_integer():
        return int(value)
    if isinstance(value, Mapping):
        return as_pairs(value)
    if isinstance(value, str) or not isinstance(value, Sequence):
        plain: Term = value
        return plain
    if value and isinstance(value[0], Mapping):
        header = list(value[0])
        return [header, *([_term(row.get(name)) for name in header] for row in value)]
    return [_term(item, is_integer) for item in value]
