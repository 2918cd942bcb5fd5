"""The wording of a question back: what sets each rival reading apart."""

from collections.abc import Iterator, Sequence

from specgen.planning.builtin.semantics.periods import Period
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure, Query, Test
from specgen.spec.operators import in_words
from specgen.spec.terms import Compound, write
from specgen.text.english import readable
from specgen.text.names import spoken

_FUNCTIONS = {
    "sum": "total",
    "avg": "average",
    "min": "lowest",
    "max": "highest",
    "count_distinct": "number of different",
}


def contrasted(readings: Sequence[tuple[Query, list[str]]]) -> list[str]:
    """Each reading is a query and its plan's steps. The steps are used if no phrase differs."""
    some_keep_empty = any(query.every or query.every_period for query, _ in readings)
    some_take_latest = any(t.operator == "latest" for query, _ in readings for t in query.tests)
    phrases = [list(_phrases(query, some_keep_empty, some_take_latest)) for query, _ in readings]
    brief = _unshared(phrases, ", ")
    is_clear = len(set(brief)) == len(brief)
    return brief if is_clear else _unshared([steps for _, steps in readings], " ")


def _unshared(readings: list[list[str]], separator: str) -> list[str]:
    shared = set.intersection(*map(set, readings))
    return [separator.join([p for p in parts if p not in shared] or parts) for parts in readings]


def _phrases(query: Query, some_keep_empty: bool, some_take_latest: bool = False) -> Iterator[str]:
    is_nested = query.then in ("avg", "median", "min", "max")
    for measure in query.measures:
        outer = f"the {_FUNCTIONS.get(query.then, query.then)} of " * is_nested
        yield outer + _measure(measure)
    for attribute in query.shown:
        yield f"{'for each' if query.measures else 'showing'} {_column(attribute)}"
    yield from dict.fromkeys(c.wording or f"where {_condition(c)}" for c in query.conditions)
    if some_take_latest and not any(test.operator == "latest" for test in query.tests):
        yield "over all dates"
    for _, operator, value in query.having:
        yield f"where that {in_words(operator)} {_value(value)}"
    if query.order and isinstance(query.order[0], Attribute):
        yield f"by {_column(query.order[0])}"
    if query.divisor:
        yield f"divided by {_measure(query.divisor.measures[0])}"
    yield from (f"with {table}" for table in query.related if table != query.subject)
    yield from (f"with no {table}" for table in query.unrelated)
    if some_keep_empty:
        yield (
            "counting those with none"
            if query.every or query.every_period
            else "leaving out those with none"
        )


def _measure(measure: Measure) -> str:
    if measure.function == "count":
        return f"the number of {measure.table}"
    name = f"the {_FUNCTIONS.get(measure.function, spoken(measure.function))}"
    return f"{name} {_column(measure.attribute)}" if measure.attribute else name


def _column(attribute: Attribute) -> str:
    if attribute.conversion:
        operator, number = attribute.conversion
        stored = f"{attribute.table}.{attribute.name}"
        return f"{stored} {'times' if operator == '*' else 'divided by'} {number}"
    part = spoken(attribute.part.removesuffix("_start"))
    return f"{part} of " * bool(part) + f"{attribute.table}.{attribute.name}"


def _condition(condition: Condition) -> str:
    return " or ".join(map(_test, condition.tests)) or spoken(condition.controller)


def _test(test: Test) -> str:
    if test.operator == "latest":
        return f"{_column(test.attribute)} is the latest"
    if test.value is None:
        return f"{_column(test.attribute)} is {'not ' * test.negated}missing"
    operator = in_words(test.operator)
    return f"{'not ' * test.negated}{_column(test.attribute)} {operator} {_value(test.value)}"


def _value(value: object) -> str:
    if isinstance(value, Query):
        return f"the {value.subject} ({', '.join(_phrases(value, False))})"
    if isinstance(value, Measure):
        return _measure(value)
    if isinstance(value, Period):
        return value.words
    if isinstance(value, Compound):
        return write(value)
    return " and ".join(map(_value, value)) if type(value) is tuple else readable(value)
