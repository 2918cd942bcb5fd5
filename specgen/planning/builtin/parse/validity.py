"""`Currently`, `on 31 May` and `in 2022` ask for the rows that were valid then."""

from collections.abc import Iterator, Sequence

from specgen.diagnostics import Note
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.dates import (
    holds_versions,
    is_own_date,
    is_state,
    moments,
    records_events,
    snapshot_date,
    status_date,
    validity_dates,
)
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.periods import Period, first_day, last_day, unit_of_period
from specgen.planning.builtin.semantics.query import (
    Attribute,
    Condition,
    Test,
    Unreadable,
    one_test,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems
from specgen.text.names import spoken

Settled = tuple[list[Item], tuple[Note, ...]]
_TODAY = Period("today", "today", "today", "day")


def in_force(items: Sequence[Item], path: Sequence[Item], schema: Schema) -> Iterator[Settled]:
    """Each reading of the phrases that say when, but not of what."""
    implied = [item for item in items if item.is_implied]
    is_event = _has_event_verb(path)
    tables = [item.home for item in items if item.home and not item.is_implied]
    now = next((item for item in items if item.tag == "now"), None)
    rest = [item for item in items if item.tag != "now"]
    if now and not implied:
        yield _currently(now, rest, tables, schema)
        return
    if now and now.value != "valid":
        raise Leftover(now)
    if not implied:
        yield rest, ()
        yield from _perhaps_today(rest, path, schema)
        return
    period = implied[0]
    table, date = period.home, period.column
    if table not in tables and _is_borrowed(period, tables, path, schema):
        raise Leftover(period)
    if not date.is_dated and not now and period.form != "asof":
        yield rest, ()
    elif not date.is_dated:
        raise Leftover(period)
    elif validity_dates(table, schema) and not (is_event and not now):
        if implied[1:] or period.tag != "condition":
            raise Unreadable(_one_period(table, schema))
        yield _valid_in(period, rest, schema)
    elif now:
        raise Leftover(now)
    elif date == snapshot_date(table, schema):
        yield [_up_to(period) if _is_a_moment(period) and i is period else i for i in rest], ()
    else:
        is_ours = any(item.value == "we" for item in path)
        is_had = is_ours and not is_own_date(date, schema)
        is_had = is_had and bool(schema.labels(table) or _is_a_moment(period))
        is_lasting = not is_event and (is_had or not records_events(table, schema))
        if is_lasting and is_ours and period.tag != "condition":
            raise Unreadable(f"It may mean the new {table} of each period, or all so far.")
        yield from _began_in(period, rest, is_lasting, schema)


def _has_event_verb(path: Sequence[Item]) -> bool:
    return any((item.tag, item.value) == ("link", "event") for item in path)


def _is_borrowed(period: Item, tables: Sequence[str], path: Sequence[Item], schema: Schema) -> bool:
    """Whether a table that is named has a better date than this one, of a table that is not."""
    nouns = [item.table for item in path if item.tag == "table" and item.start < period.start]
    if nouns and records_events(nouns[-1], schema):
        return True
    if not tables:
        return False
    if schema.reaches(tables[0], period.home):
        return any(date.table == tables[0] for date, _ in moments(schema))
    is_state_asked = period.form == "asof" or bool(validity_dates(tables[0], schema))
    return is_state_asked and not _has_event_verb(path)


def _is_a_moment(period: Item) -> bool:
    test = period.value.tests[0] if period.tag == "condition" else None
    is_day = test and test.operator == "=" and unit_of_period(test.value) == "day"
    return period.form == "asof" or bool(is_day)


def _up_to(period: Item) -> Item:
    test = period.value.tests[0]
    if test.attribute.part:
        raise Unreadable("Name the year too.")
    return period.but(value=one_test(test.attribute, "=<", test.value))


def _states(items: Sequence[Item], table: str, schema: Schema) -> list[Item]:
    conditions = (item for item in items if item.tag == "condition" and item.home == table)
    return [i for i in conditions if any(is_state(t.attribute, schema) for t in i.value.tests)]


def _currently(now: Item, items: list[Item], tables: Sequence[str], schema: Schema) -> Settled:
    """A status is already today's, and a snapshot is read at its latest date."""
    if now.value != "valid" and any(snapshot_date(table, schema) for table in tables):
        return [*items, now.but(tag="current")], ()
    has_state = any(_states(items, table, schema) for table in tables)
    lasting = [table for table in dict.fromkeys(tables) if validity_dates(table, schema)]
    lasting = [table for table in lasting if not _states(items, table, schema)]
    if len(lasting) == 1 and (not has_state or lasting[0] == tables[0]):
        valid = [now.but(tag="condition", value=c) for c in _valid(lasting[0], _TODAY, schema)]
        return [*items, *valid], (_remark(lasting[0], schema),)
    is_condition = any(i.tag == "condition" and _is_flag_or_null(i.value) for i in items)
    counted = [i.home for i in items if i.tag == "table" or (i.measure and i.measure.is_count)]
    is_open = any(records_events(t, schema) for t in tables) or any(
        _may_end(table, schema) for table in counted
    )
    if now.value == "valid" or lasting[1:] or (is_open and not (has_state or is_condition)):
        raise Unreadable(
            f"The data does not say which rows of {tables[0] if tables else 'a table'} are current."
            " Name a status or a period."
        )
    return items, ()


def _is_flag_or_null(condition: Condition) -> bool:
    return any(test.attribute.is_flag or test.value is None for test in condition.tests)


def _may_end(table: str, schema: Schema) -> bool:
    columns = schema.of(table)
    return any(is_state(a, schema) or (a.is_dated and schema.is_nullable(a)) for a in columns)


def _perhaps_today(items: list[Item], path: Sequence[Item], schema: Schema) -> Iterator[Settled]:
    """`How many members do we have?` may leave out those who left, and `the price` earlier ones."""
    is_ours = any(item.value == "we" for item in path) and any(i.value == "has" for i in path)
    counted = [i.home for i in items if is_ours and i.measure and i.measure.function == "count"]
    read = [i.home for i in items if i.tag != "table" and i.home and holds_versions(i.home, schema)]
    table = next((home for home in (*counted, *read) if validity_dates(home, schema)), "")
    if not table:
        return
    tests = [test for item in items if item.tag == "condition" for test in item.value.tests]
    if not (_states(items, table, schema) or any(test.attribute.is_dated for test in tests)):
        valid = [Item("condition", 0, 0, c) for c in _valid(table, _TODAY, schema)]
        yield [*items, *valid], (_remark(table, schema),)


def _valid_in(period: Item, items: list[Item], schema: Schema) -> Settled:
    table, test = period.home, period.value.tests[0]
    if test.operator not in ("=", "between") or test.attribute.part or test.negated:
        raise Unreadable(_one_period(table, schema))
    states = _states(items, table, schema)
    for state in (t for item in states for t in item.value.tests):
        word = stems(state.attribute.plain)[-1] if state.attribute.is_flag else str(state.value)
        if state.denies or word.lower() not in ENGLISH.valid_states:
            raise Unreadable(_known_only_today(state.attribute))
    conditions = _valid(table, test.value, schema, at_its_end=period.form == "asof")
    valid = [Item("condition", period.start, period.end, condition) for condition in conditions]
    kept = [item for item in items if item is not period and item not in states]
    return [*kept, *valid], (_remark(table, schema),)


def _valid(table: str, when: object, schema: Schema, at_its_end: bool = False) -> list[Condition]:
    """A row counts if it was valid on any day of the period."""
    validity = schema.models[table].validity
    assert validity is not None
    start, end = validity_dates(table, schema)
    first, last = when if isinstance(when, tuple) else (when, when)
    since = last_day(last) if at_its_end else first_day(first)
    lasts = Test(end, ">=" if validity.includes_end else ">", since)
    wording = f"only the {spoken(table)} valid {'today' if when == _TODAY else 'then'}"
    sides = (Test(start, "=<", last),), (Test(end, "=", None), lasts)
    return [Condition(table, tests, wording=wording) for tests in sides]


def _began_in(
    period: Item, items: list[Item], is_lasting: bool, schema: Schema
) -> Iterator[Settled]:
    """`customers in 2024` may be those who joined then, or all who had joined by then."""
    table = period.home
    for state in _states(items, table, schema):
        if schema.is_nullable(period.column) and status_date(state.value, schema) != period.column:
            raise Leftover(period)  # the rows with that status may be those that lack this date
        is_said_of_then = 0 <= period.start - state.end <= 1 or period.form == "asof"
        has_history = schema.models[table].status_dates or not records_events(table, schema)
        if (is_said_of_then and has_history) or period.form == "asof":
            raise Unreadable(_known_only_today(state.value.tests[0].attribute))
    if period.form == "asof":
        yield [_up_to(period) if item is period else item for item in items], ()
        return
    yield items, ()
    test = period.value.tests[0] if period.tag == "condition" else None
    if is_lasting and test and test.operator == "=" and not test.attribute.part:
        yield [_up_to(period) if item is period else item for item in items], ()


def _remark(table: str, schema: Schema) -> Note:
    start, end = (date.name for date in validity_dates(table, schema))
    wording = "Only the rows of {table} that were valid then, by {start} and {end}, were read."
    return Note.of("valid-rows", wording, table=table, start=start, end=end)


def _one_period(table: str, schema: Schema) -> str:
    start, end = (date.name for date in validity_dates(table, schema))
    return (
        f"A row of {table} is valid from its {start} to its {end}. Name one day, or one period"
        " with its year, or say which of those dates is meant."
    )


def _known_only_today(state: Attribute) -> str:
    return f"{state.table}.{state.name} is known only as it is today, and not for an earlier date."
