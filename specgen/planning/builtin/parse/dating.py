"""Which date a period is about, where the question does not name one.

A verb or a status gives its own date. Otherwise a period asks for the rows that were valid then.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from specgen.diagnostics import Note
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.parse.validity import in_force
from specgen.planning.builtin.semantics.dates import (
    is_own_date,
    moments,
    snapshot_date,
    status_date,
    validity_dates,
)
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import (
    Attribute,
    Condition,
    Test,
    Unreadable,
    one_test,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import singular

_WITHIN_A_YEAR = ("month", "quarter")
Dated = tuple[list[Item], tuple[Note, ...]]
"""A sentence's phrases with their dates settled, and what was assumed."""


@dataclass(frozen=True)
class _Event:
    """A phrase that says that something happened, such as `paid`, `hired` or `refunded`."""

    item: Item
    date: Attribute | None
    is_adjective: bool


def dated(phrases: Sequence[Item], path: Sequence[Item], schema: Schema) -> Iterator[Dated]:
    implied = [item for item in phrases if item.is_implied]
    for item in implied:
        if any(other.home == item.home and other.column != item.column for other in implied):
            raise Leftover(item)
    events = [event for item in phrases if (event := _event(item, path, schema))]
    bound = {item: e for item in implied if (e := _event_of(item, events, path))}
    for items in _at_their_events(phrases, bound, schema):
        unbound = [_happened(i, schema) if i.tag == "event" else i for i in items]
        for settled, remarks in in_force(unbound, path, schema):
            yield from _in_which_year(settled, (*remarks, *_undated_statuses(bound)), schema)


def _undated_statuses(bound: dict[Item, _Event]) -> Iterator[Note]:
    for period, event in bound.items():
        if event.item.tag == "condition" and not (event.date or event.is_adjective):
            yield Note.of(
                "status-has-no-date",
                "The data does not say when {column} changed, so the period is about {date}.",
                column=event.item.value.tests[0].attribute.name,
                date=period.column.name,
            )


def _event(item: Item, path: Sequence[Item], schema: Schema) -> _Event | None:
    following = next((i for i in path if i.start >= item.end and i.tag != "value"), None)
    is_adjective = bool(following and following.tag in ("table", "attribute"))
    if item.tag == "event":
        return _Event(item, item.attribute, False)
    if item.tag == "table" and item.form == "verb":
        has_dates = any(date.table == item.table for date, _ in moments(schema))
        return _Event(item, None, False) if has_dates else None
    if item.tag != "condition" or len(item.value.tests) != 1 or item.is_implied:
        return None
    test = item.value.tests[0]
    if replace(test.attribute, part="").is_dated and test.attribute.part != "day_name":
        return _Event(item, item.column, False)
    word = test.attribute.plain if test.attribute.is_flag else str(test.value)
    is_verb = any(map(ENGLISH.is_participle, word.lower().replace("_", " ").split()))
    return _Event(item, status_date(item.value, schema), is_adjective) if is_verb else None


def _event_of(period: Item, events: Sequence[_Event], path: Sequence[Item]) -> _Event | None:
    """The nearest event before a period, unless another noun or verb has come between."""
    before = [event for event in events if event.item.start <= period.start]
    for event in before[::-1] or events[:1]:
        between = [item for item in path if event.item.end <= item.start < period.start]
        is_cut = any(i.tag == "table" or (i.tag, i.value) == ("link", "event") for i in between)
        is_named = any(i.owner == period.home for i in path if i.tag == "table")
        is_own = event.item.home == period.home
        is_period = event.item.tag == "condition" and event.date == event.item.column
        if is_period and not (is_own and period.tag != "condition"):
            continue
        if is_own or (not (is_cut and is_named) and (event.date or before or not is_named)):
            return event
    return None


def _at_their_events(
    phrases: Sequence[Item], bound: dict[Item, _Event], schema: Schema
) -> Iterator[list[Item]]:
    moved: dict[Item, Item | None] = {}
    may_stay = False
    for period, event in bound.items():
        item = event.item
        if event.date is None:
            _require_own_date(period, event, schema)
            moved[period] = period.but(is_implied=False)
            continue
        if item.value == "not" or (item.tag == "condition" and item.value.tests[0].negated):
            raise Unreadable("Put the period right after the verb that is negated.")
        if (item.form == "new" and period.home != item.home) or not period.column.is_dated:
            raise Leftover(period)
        moved[period] = _on(period, event.date, schema)
        is_status = item.tag == "condition" and event.date != item.column
        if item.tag == "event" or (is_status and not event.is_adjective):
            # What was shipped in March may have been delivered since.
            mention = Item("table", item.start, item.end, table=item.home, form="verb")
            moved[item] = mention
            if period.tag != "condition" and schema.is_nullable(event.date):
                is_dated = one_test(event.date, "=", None, negated=True)
                moved[item] = Item("condition", item.start, item.end, is_dated)
        # `cancelled orders in March` may also be March's orders that were cancelled at any time.
        is_start = period.column in validity_dates(period.home, schema)
        is_plain = period.home == item.home and not schema.is_nullable(period.column)
        may_stay |= event.is_adjective and is_plain and not is_start
    yield [new for item in phrases if (new := moved.get(item, item))]
    if may_stay:
        yield [item.but(is_implied=False) for item in phrases]


def _require_own_date(period: Item, event: _Event, schema: Schema) -> None:
    """A status with no date does not say when. Only the row's own date may stand in."""
    item, date = event.item, period.column
    if item.tag == "table":
        if period.home != item.table:
            raise Leftover(period)
        return
    is_its_verb = date.plain.startswith(singular(date.table))
    is_own = date.table == item.home and (is_its_verb or is_own_date(date, schema))
    if not (is_own or event.is_adjective):
        column = item.value.tests[0].attribute
        raise Unreadable(
            f"{column.table}.{column.name} does not say when a row came to be so."
            " Name the date or the year that is meant."
        )


def _on(period: Item, date: Attribute, schema: Schema) -> Item:
    """The same period, or grouping by time, about another date."""
    if period.attribute:
        part = period.attribute.part or "date" * (date.type == "timestamp")
        return period.but(attribute=replace(date, part=part), is_implied=False)
    test = period.value.tests[0]
    test = replace(test, attribute=replace(date, part=test.attribute.part))
    if period.form == "asof":
        test = replace(test, operator="=<")
    return period.but(value=Condition(date.table, (test,)), is_implied=False, form="")


def _happened(event: Item, schema: Schema) -> Item:
    """An event with no period has happened by today."""
    date = event.attribute
    if date is None or event.form == "new":
        raise Unreadable("Say in which period they count as new.")
    tests = [Test(date, "=<", "today")]
    if event.value == "not":
        never = [Test(date, "=", None, is_absence=True)] * schema.is_nullable(date)
        tests = [Test(date, ">", "today", is_absence=True), *never]
    return Item("condition", event.start, event.end, Condition(date.table, tuple(tests)))


def _in_which_year(items: list[Item], remarks: tuple[Note, ...], schema: Schema) -> Iterator[Dated]:
    """`in March` may be every March in the data, or only the latest."""
    yield items, remarks
    tests = [test for item in items if item.tag == "condition" for test in item.value.tests]
    dates = [replace(t.attribute, part="") for t in tests if t.attribute.part in _WITHIN_A_YEAR]
    with_year = [test.attribute for test in tests if test.attribute.is_dated]
    for date in dates[:1]:
        if date not in (*with_year, snapshot_date(date.table, schema)):
            test = Test(replace(date, part="year"), "latest", ())
            latest = Condition(date.table, (test,), wording="only in the latest year")
            yield [*items, Item("condition", items[-1].end, items[-1].end, latest)], remarks
