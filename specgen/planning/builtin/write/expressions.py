"""Attributes, conditions and measures as terms of the plan language."""

from collections.abc import Mapping, Sequence
from typing import Any

from specgen.planning.builtin.semantics.periods import Period, first_day, last_day
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure, Test
from specgen.planning.builtin.write.join_tree import whole
from specgen.spec.terms import Term, call
from specgen.text.english import singular

Names = Mapping[Attribute | Measure, str]
"""What each attribute or measure is called in some rows."""


def expression(names: Names, attribute: Attribute) -> Term:
    if attribute.quotient:
        return call("/", *(expression(names, divided) for divided in attribute.quotient))
    name = names[whole(attribute)]
    if attribute.conversion:
        return call(attribute.conversion[0], name, attribute.conversion[1])
    return call(attribute.part, name) if attribute.part else name


def aggregate(names: Names, measure: Measure) -> Term:
    if measure.parts:
        ratio = call("/", *(aggregate(names, part) for part in measure.parts))
        return call("*", ratio, 100) if measure.function == "percentage" else ratio
    value = expression(names, measure.attribute) if measure.attribute else None
    value = call("per_row", value) if measure.is_shared else value
    of_all = call(measure.function, value) if value else "count"
    return call("where", of_all, filter_of(names, measure.where)) if measure.where else of_all


def filter_of(names: Names, conditions: Sequence[Condition]) -> Term:
    return combined("and", [combined("or", [_test(names, t) for t in c.tests]) for c in conditions])


def _test(names: Names, test: Test) -> Term:
    subject = expression(names, test.attribute)
    value = call("col", names[test.value]) if isinstance(test.value, Measure) else test.value
    if test.operator == "=" and test.negated and not isinstance(value, Period):
        return ["\\=", subject, value]
    positive = comparison(subject, test.operator, value)
    return ["not", positive] if test.negated else positive


def named(name: str, term: Term) -> Term:
    return name if name == term and term != "count" else call("=", name, term)


def combined(connective: str, filters: Sequence[Term]) -> Term:
    return filters[0] if len(filters) == 1 else [connective, *filters]


def comparison(subject: Term, operator: str, value: Any) -> Term:
    if any(isinstance(part, Period) for part in (value if type(value) is tuple else [value])):
        return _with_periods(subject, operator, value)
    operand: Term = list(value) if type(value) is tuple else value
    if operator == "between" and isinstance(operand, list):
        return [operator, subject, *operand]
    return [subject, operand] if operator == "=" else [operator, subject, operand]


def _with_periods(subject: Term, operator: str, value: Any) -> Term:
    if operator == "in":
        return combined("or", [comparison(subject, "=", period) for period in value])
    if operator in ("=", "between"):
        start, end = value if operator == "between" else (value, value)
        first, last = first_day(start), last_day(end)
        return [subject, first] if first == last else ["between", subject, first, last]
    return [operator, subject, first_day(value) if operator in ("<", ">=") else last_day(value)]


def measure_name(measure: Measure) -> str:
    if measure.parts:
        return measure.function
    if measure.attribute is None:
        return f"{singular(measure.table)}_count"
    name = measure.attribute.name
    if measure.function == "count_distinct":
        return f"{measure.attribute.part or name.removesuffix('_id')}_count"
    prefix = {"sum": "total", "avg": "average"}.get(measure.function, measure.function)
    return name if name.startswith(prefix) else f"{prefix}_{name}"
