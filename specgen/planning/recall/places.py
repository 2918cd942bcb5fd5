"""Where a plan's constants stand as values: in a call's arguments, in a filter or as a count."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from specgen.spec.components import Controller
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, walk
from specgen.spec.value_types import TYPES
from specgen.text.names import snake_case

_FILTER_AT = {"filter": 1, "query_data": 1, "where": 1, "if": 0}


@dataclass(frozen=True)
class Place:
    value: str | int | float
    kind: Literal["argument", "filter", "count"]
    name: str
    """The parameter that it is given for, or the column that it is compared with."""
    accepts: Mapping[str, Any] = field(default_factory=dict)
    """An argument's JSON Schema."""
    description: str = ""
    is_key: bool = False
    """It names one record, so that a wrong value gives no figure."""
    operator: str = "="


def places(plan: Plan, spec: Spec) -> list[Place]:
    found: list[Place] = []
    for term in (term for term in walk(plan.goals) if isinstance(term, Compound) and term.args):
        called = spec.component(term.name)
        if isinstance(called, Controller):
            found += _of_operation(called, term) if called.operation else _of_inputs(called, term)
        elif len(term.args) > _FILTER_AT.get(term.name, len(term.args)):
            found += _of_filter(term.args[_FILTER_AT[term.name]])
        elif term.name in ("top", "limit"):
            found += (Place(n, "count", "limit") for n in term.args[1:2] if isinstance(n, int))
    return found


def _of_operation(called: Controller, goal: Compound) -> Iterator[Place]:
    operation = called.operation
    assert operation is not None
    for name, given in _pairs(goal.args[0]):
        if argument := operation.argument(name):
            is_record = not (operation.is_list or operation.has_effect)
            is_key = argument.place == "path" or (argument.required and is_record)
            for inner, value, accepts in _constants(argument.name, given, argument.accepts):
                about = argument.description if inner == argument.name else ""
                yield Place(value, "argument", inner, accepts, about, is_key)


def _of_inputs(called: Controller, goal: Compound) -> Iterator[Place]:
    for parameter, given in zip(called.inputs, goal.args, strict=False):
        if parameter.type not in ("table", "column", "columns"):
            schema, about = TYPES[parameter.type].json_schema, parameter.description
            for name, value, accepts in _constants(parameter.name, given, schema):
                yield Place(value, "argument", name, accepts, about, called.output.one_row)


def _of_filter(test: Term) -> Iterator[Place]:
    match test:
        case ["and" | "or" | "not", *parts] if all(isinstance(part, list) for part in parts):
            for part in parts:
                yield from _of_filter(part)
        case ["between", subject, low, high]:
            yield from _of_filter([">=", subject, low])
            yield from _of_filter(["=<", subject, high])
        case [subject, given]:
            yield from _of_filter(["=", subject, given])
        case [str(operator), subject, given]:
            column = next((part for part in walk(subject) if isinstance(part, str)), "value")
            for name, value, _ in _constants(column, given, {}):
                yield Place(value, "filter", name, operator=operator)


def _constants(name: str, given: Term, schema: Any) -> Iterator[tuple[str, Any, Any]]:
    """Each constant of a value, with the name and the schema of the field that holds it."""
    if pairs := list(_pairs(given)):
        fields = {snake_case(key): its for key, its in schema.get("properties", {}).items()}
        for key, value in pairs:
            yield from _constants(key, value, fields.get(snake_case(key), {}))
    elif isinstance(given, list):
        for item in given:
            yield from _constants(name, item, schema.get("items", {}))
    elif type(given) in (str, int, float):
        yield name, given, schema


def _pairs(term: Term) -> Iterator[tuple[str, Term]]:
    for item in term if isinstance(term, list) else ():
        match item:
            case Compound("=", (str(name), value)):
                yield name, value
