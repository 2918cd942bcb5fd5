"""A snapshot is read at one date: the latest, or the latest within the period that is asked."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from specgen.diagnostics import Note
from specgen.planning.builtin.semantics.dates import snapshot_date
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Measure, Query, one_test
from specgen.planning.builtin.semantics.schema import Schema


def at_one_date(query: Query, items: Sequence[Item], schema: Schema) -> Iterator[Query]:
    measured = [a for measure in query.measures for a in _read_by(measure, schema)]
    key = [query.order[0]] if query.order and isinstance(query.order[0], Attribute) else []
    read = [*measured, *query.shown, *key, *(test.attribute for test in query.tests)]
    read += [
        a for computed in read if computed.controller for a in schema.needs(computed.controller)
    ]
    tables = dict.fromkeys(attribute.table for attribute in read if attribute.is_balance)
    is_now = any(item.tag == "current" for item in items)
    if is_now:
        mentioned = (query.subject, *query.related, *(c.table for c in query.conditions))
        tables |= dict.fromkeys(table for table in mentioned if snapshot_date(table, schema))
    latest = query
    for date in filter(None, (snapshot_date(table, schema) for table in tables)):
        latest = _at_latest(latest, date, is_by_date=date in (*query.shown, *key) and not is_now)
    is_dated = any(
        t.attribute.table in tables and _is_time(t.attribute, schema) for t in query.tests
    )
    functions = {measure.function for measure in query.measures}
    is_counted = query.subject in tables and functions == {"count"}
    # The highest balance may be today's or the highest ever, and an average may be over a period.
    may_span = (
        functions & {"min", "max"} or is_counted or (is_dated and functions & {"avg", "median"})
    )
    yield latest
    if may_span and "sum" not in functions and latest != query and not is_now:
        yield query


def _read_by(measure: Measure, schema: Schema) -> list[Attribute]:
    return schema.needs(measure.function) if measure.is_controller else measure.reads


def _is_time(attribute: Attribute, schema: Schema) -> bool:
    return replace(attribute, part="") == snapshot_date(attribute.table, schema)


def _at_latest(query: Query, date: Attribute, is_by_date: bool) -> Query:
    if is_by_date:
        return query
    parts = tuple(a for a in query.shown if a.part and replace(a, part="") == date)
    is_dated = any(replace(test.attribute, part="") == date for test in query.tests)
    within = " of each period" if parts else " of that period" if is_dated else ""
    remark = Note.of(
        "latest-snapshot",
        "{table} is a snapshot, so only its latest {date}{within} was read.",
        table=date.table,
        date=date.name,
        within=within,
    )
    conditions = (*query.conditions, one_test(date, "latest", parts))
    return query.but(conditions=conditions, remarks=(*query.remarks, remark))
