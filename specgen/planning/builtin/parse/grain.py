"""Which rows a measure is taken over: a join could count a row twice, or not at all."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.attachment import require_same_attachment
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.semantics.query import PERIOD_PARTS, Measure, Query, Unreadable
from specgen.planning.builtin.semantics.schema import Schema

_HOLDS: dict[str, Callable[[Any, Any], bool]] = {
    ">": operator.gt,
    ">=": operator.ge,
    "<": operator.lt,
    "=<": operator.le,
    "=": operator.eq,
    "\\=": operator.ne,
    "between": lambda value, ends: ends[0] <= value <= ends[1],
}


def at_sound_grain(
    query: Query, sentence: Sentence, entity: str, is_each: bool = False
) -> Iterator[Query]:
    """The sound readings of a query with measures.

    `entity` is the table that it groups by, and `is_each` says that the question wants every row.
    """
    schema, nouns = sentence.schema, {noun.table for noun in sentence.nouns}
    verbs = {item.table for item in sentence.all("table")} - nouns
    involved = [
        *query.related,
        *(c.table for c in query.conditions),
        *(a.table for a in query.shown),
    ]
    many = [table for table in involved if not schema.reaches(query.subject, table)]
    crossed = [hop.target for table in many for hop in schema.path(query.subject, table, involved)]
    ledger = next(
        (t for t in crossed if schema.quantity(t) and schema.reaches(t, query.subject)), ""
    )
    measure = query.measures[0]
    is_grouped_by_many = any(attribute.table in many for attribute in query.shown)
    if not many or all(m.function in ("min", "max") for m in query.measures):
        readings = [_over_shown_rows(query, schema)]
    elif len(query.measures) == 1 and measure.is_count:
        readings = list(_counts(query, schema, ledger, is_traded=bool(verbs)))
    elif link := _link_to(entity, query, schema):
        shared = _with_measure(query, replace(measure, is_shared=True))
        readings = [shared.but(subject=link)]
    elif query.subject not in nouns or ledger or verbs & set(many) or is_grouped_by_many:
        raise Unreadable(
            f"A row of {query.subject} goes with many of {many[0]}, so it could count once or many"
            " times. Define the measure in the glossary."
        )
    else:
        readings = [query]
    tally = schema.attribute(query.subject, "count")
    if tally and tally.is_numeric and measure.function == "count":
        # Each row may stand for several.
        readings.append(_with_measure(query, Measure(query.subject, "sum", tally)))
    names = schema.labels(query.subject)
    is_given = any(test.attribute in names for test in sentence.tests)
    if measure.function == "count" and not (is_given or set(names) & set(query.shown)):
        # Rows with one name may be one thing.
        by_name = [Measure(query.subject, "count_distinct", name) for name in names[:1]]
        is_doubtful = schema.may_span_rows(query.subject) and len(names) == len(query.measures) == 1
        readings += [_with_measure(query, m) for m in by_name if is_doubtful and query in readings]
    for reading in readings:
        require_same_attachment(query, reading, schema)
        yield from _with_empty_groups(reading, entity, is_each)


def _link_to(entity: str, query: Query, schema: Schema) -> str:
    """The table of pairs by which each group has its own set of the measured rows."""
    measure, *others = query.measures
    if not entity or others or not measure.attribute or schema.reaches(query.subject, entity):
        return ""
    hops = schema.path(query.subject, entity)
    return hops[0].target if len(hops) == 2 and schema.is_link(hops[0].target) else ""


def _counts(query: Query, schema: Schema, ledger: str, is_traded: bool) -> Iterator[Query]:
    """Goods can be counted as distinct rows, or by adding up their quantities."""
    measure = query.measures[0]
    is_priced = any(ENGLISH.says(a.plain, "money") for a in schema.of(query.subject))
    is_stock = is_priced and not any(a.is_dated for a in schema.of(query.subject))
    could_be_pieces = ledger and measure.function == "count" and not measure.distinct
    if could_be_pieces and (is_stock or is_traded):
        pieces = Measure(ledger, "sum", schema.quantity(ledger))
        yield _with_measure(
            query.but(subject=ledger, related=(*query.related, query.subject)), pieces
        )
    if not (could_be_pieces and is_stock and is_traded):
        yield _over_shown_rows(query, schema)


def _over_shown_rows(query: Query, schema: Schema) -> Query:
    """Move to the table that links the measured rows with their groups, if one is needed."""
    tables = [query.subject, *(attribute.table for attribute in query.shown)]
    if all(schema.reaches(query.subject, table) for table in tables):
        return query
    bridges = {
        bridge: sum(len(schema.path(bridge, table)) for table in tables)
        for bridge in schema.models
        if all(schema.reaches(bridge, table) for table in tables)
    }
    nearest = [bridge for bridge, hops in bridges.items() if hops == min(bridges.values())]
    if len(nearest) != 1:
        raise Unreadable(f"No one table links {' with '.join(dict.fromkeys(tables))}.")
    if query.measures[0].function != "count":
        return query.but(subject=nearest[0])
    key = schema.key(query.subject)
    if key is None:
        raise Unreadable(f"No column tells the rows of {query.subject} apart.")
    return _with_measure(
        query.but(subject=nearest[0]), Measure(query.subject, "count_distinct", key)
    )


def _with_measure(query: Query, measure: Measure) -> Query:
    old = query.measures[0]
    order = (measure, query.order[1]) if query.order and query.order[0] == old else query.order
    having = tuple((measure, *rest) for _, *rest in query.having)
    return query.but(measures=(measure,), order=order, having=having)


def _with_empty_groups(query: Query, entity: str, is_each: bool) -> Iterator[Query]:
    """The customer with the fewest orders may have none, and so be in no group."""
    is_count = all(m.is_count for m in query.measures)
    is_whole = not (query.top or query.having or query.then)
    by = query.shown[0] if len(query.shown) == 1 else None
    if by and (by.is_dated or by.part in PERIOD_PARTS) and query.then in ("avg", "median"):
        is_flow = not any(a.is_balance for measure in query.measures for a in measure.reads)
        yield from (query, query.but(every_period=True))[: 1 + is_flow]
        return
    if not entity or entity == query.subject:
        yield query
        return
    if is_whole:
        yield query.but(every=entity) if is_each and is_count else query
        return
    if not all(m.is_count or m.function == "sum" for m in query.measures):
        yield query
        return
    from_below = bool(query.top and query.order and query.order[1] == "asc")
    admits_none = bool(query.having) and all(_HOLDS[op](0, value) for _, op, value in query.having)
    if not (is_count and (from_below or admits_none)):
        yield query
    if from_below or admits_none or (is_count and query.then in ("avg", "median")):
        yield query.but(every=entity)
