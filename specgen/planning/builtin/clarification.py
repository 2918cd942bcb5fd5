"""The wording of a question back: what sets each rival reading apart."""

from collections.abc import Iterator, Sequence

from specgen.planning.builtin.semantics.periods import Period
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure, Query, Test
from specgen.spec.operators import in_words
from specgen.spec.terms import Compound, write
from specgen.text.calendar_words import date_in_words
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
    queries = [query for query, _ in readings]
    for names_tables in (True,) if len(_disputed_tables(queries)) > 1 else (False, True):
        wording = _Wording(queries, names_tables)
        brief = _unshared([list(wording.phrases(query)) for query in queries], ", ")
        if len(set(brief)) == len(brief):
            return brief
    return _unshared([steps for _, steps in readings], " ")


def _disputed_tables(queries: Sequence[Query]) -> set[str]:
    """The tables of the conditions, columns and measures that not all of the queries have."""
    parts = [(*q.conditions, *q.shown, *q.measures, *(q.order or ())[:1]) for q in queries]
    disputed = (p for own in parts for p in own if not all(p in other for other in parts))
    return {p.table for p in disputed if isinstance(p, Condition | Attribute | Measure)}


def _unshared(readings: list[list[str]], separator: str) -> list[str]:
    shared = set.intersection(*map(set, readings))
    return [separator.join([p for p in parts if p not in shared] or parts) for parts in readings]


def _is_at_one_time(query: Query) -> bool:
    """Whether it keeps only the latest rows, or those that are valid at some time."""
    return any(c.wording or any(t.operator == "latest" for t in c.tests) for c in query.conditions)


class _Wording:
    """A column is given with its table only where the rivals need that to be told apart."""

    def __init__(self, rivals: Sequence[Query], names_tables: bool) -> None:
        self._rivals, self._names_tables = rivals, names_tables

    def phrases(self, query: Query) -> Iterator[str]:
        is_nested = query.then in ("avg", "median", "min", "max")
        for measure in query.measures:
            outer = f"the {_FUNCTIONS.get(query.then, query.then)} of " * is_nested
            yield outer + self._measure(measure)
        for attribute in query.shown:
            yield f"{'for each' if query.measures else 'showing'} {self._column(attribute)}"
        conditions = (c.wording or f"where {self._condition(c)}" for c in query.conditions)
        yield from dict.fromkeys(conditions)
        if any(map(_is_at_one_time, self._rivals)) and not _is_at_one_time(query):
            yield "over all dates"
        for _, operator, value in query.having:
            yield f"where that {in_words(operator)} {self._value(value)}"
        if query.order and isinstance(query.order[0], Attribute):
            yield f"by {self._column(query.order[0])}"
        if query.divisor:
            yield f"divided by {self._measure(query.divisor.measures[0])}"
        yield from (f"with {table}" for table in query.related if table != query.subject)
        yield from (f"with no {table}" for table in query.unrelated)
        if any(rival.every or rival.every_period for rival in self._rivals):
            keeps_empty = query.every or query.every_period
            yield f"{'counting' if keeps_empty else 'leaving out'} those with none"

    def _measure(self, measure: Measure) -> str:
        if measure.function == "count":
            return f"the number of {measure.table}"
        name = f"the {_FUNCTIONS.get(measure.function, spoken(measure.function))}"
        return f"{name} {self._column(measure.attribute)}" if measure.attribute else name

    def _column(self, attribute: Attribute) -> str:
        name = attribute.name
        stored = f"{attribute.table}.{name}" if self._names_tables else spoken(name)
        if attribute.conversion:
            operator, number = attribute.conversion
            return f"{stored} {'times' if operator == '*' else 'divided by'} {number}"
        part = spoken(attribute.part.removesuffix("_start"))
        return f"{part} of " * bool(part) + stored

    def _condition(self, condition: Condition) -> str:
        return " or ".join(map(self._test, condition.tests)) or spoken(condition.controller)

    def _test(self, test: Test) -> str:
        column = self._column(test.attribute)
        if test.operator == "latest":
            return f"{column} is the latest"
        if test.value is None:
            return f"{column} is {'not ' * test.negated}missing"
        value = self._value(test.value)
        value = date_in_words(value) if test.attribute.is_dated else value
        return f"{'not ' * test.negated}{column} {in_words(test.operator)} {value}"

    def _value(self, value: object) -> str:
        if isinstance(value, Query):
            inner = _Wording((), self._names_tables).phrases(value)
            return f"the {value.subject} ({', '.join(inner)})"
        if isinstance(value, Measure):
            return self._measure(value)
        if isinstance(value, Period):
            return value.words
        if isinstance(value, Compound):
            return write(value)
        return " and ".join(map(self._value, value)) if type(value) is tuple else readable(value)
