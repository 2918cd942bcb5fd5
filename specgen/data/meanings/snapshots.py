"""Proposing that a table is a snapshot: the same things, measured again on each date."""

from collections.abc import Iterator

from specgen.data.meanings.evidence import Evidence, has_word, says, vocabulary
from specgen.data.schema.profiling import is_identifier
from specgen.data.sql import one_row, quoted
from specgen.spec.columns import Column
from specgen.spec.meanings import Snapshot
from specgen.text.names import spoken

_SNAPSHOT = r"snapshots?|snap|as ?of|as at|point.in.time"
_HOLDINGS = r"balances?|inventory|inventories|stocks?|holdings|positions|levels|headcounts?"
_BALANCE = (
    r"balances?|mrr|arr|aum|head ?count|fte|on hand|stock|inventory|outstanding|backlog|population"
    r"|subscribers|followers|closing|opening|ending|cumulative|to date|ytd|market (?:value|cap)"
    r"|assets|liabilities|debt|occupied|enrolled|active"
)
_DESCRIBED_BALANCE = rf"{_SNAPSHOT}|balance (?:on|at)|at the (?:end|start|close) of"
_FLOWS = vocabulary(
    "new added lost churned change delta movement sold sales received shipped issued paid payment"
    " revenue spend deposit withdrawal inflow outflow expansion contraction hires leavers"
)
_PERIODS = vocabulary("year quarter month week period")
# The share of all pairs of a thing and a date that have a row. Events fill far fewer.
_LEAST_FILLED = 0.4


def propose_snapshot(table: Evidence) -> Iterator[Snapshot]:
    model = table.model
    dates = sorted(_dating_columns(table), key=lambda c: not says(spoken(c.name), _SNAPSHOT))
    about = f"{spoken(model.table)} {model.definition}"
    for date in dates[:3]:
        is_called_one = says(f"{about} {spoken(date.name)} {date.description}", _SNAPSHOT)
        holds_levels = is_called_one or says(spoken(model.table), _HOLDINGS)
        holds_levels &= not has_word(model.table, _FLOWS)
        balances = [c.name for c in table.measures if _is_balance(c, holds_levels)]
        is_plain = says(spoken(date.name), "snapshot") or (is_called_one and not table.rows)
        if balances and (is_plain or (table.rows and _is_panel(table, date))):
            yield Snapshot(date=date.name, balances=balances, daily=is_daily(table, date))
            return


def _dating_columns(table: Evidence) -> list[Column]:
    """Dates, or else one column such as `year`. A month beside a year dates nothing by itself."""
    periods = [
        column
        for column in table.model.columns
        if column.type in ("integer", "text") and has_word(column.name.split("_")[-1], _PERIODS)
    ]
    if table.dates or len(periods) != 1 or not table.rows:
        return table.dates
    starts_with_year = "bool_and(regexp_matches({period}::TEXT, '^[12][0-9][0-9][0-9]'))"
    return periods if table.ask(starts_with_year, period=periods[0].name)[0] else []


def _is_balance(column: Column, holds_levels: bool) -> bool:
    if says(column.description, _DESCRIBED_BALANCE):
        return True
    is_level = holds_levels or says(spoken(column.name), _BALANCE)
    return is_level and not has_word(column.name, _FLOWS)


def is_daily(table: Evidence, date: Column) -> bool:
    """Whether no thing has two timestamps on one day. A job may write a snapshot row by row."""
    if date.type != "timestamp" or not table.rows:
        return date.type == "timestamp"
    things = [quoted(c.name) for c in _naming_columns(table, date) if not c.unique]
    day = f"{quoted(date.name)}::DATE"
    query = (
        f"SELECT count(DISTINCT row({', '.join([*things, day])})) FROM {quoted(table.model.table)}"
    )
    return bool(one_row(table.connection, query)[0] == table.rows)


def _naming_columns(table: Evidence, date: Column) -> list[Column]:
    references = {join.column for join in table.model.all_joins}
    return [
        column
        for column in table.model.columns
        if column != date
        if column.type == "text" or column.name in references or is_identifier(column.name)
    ]


def _is_panel(table: Evidence, date: Column) -> bool:
    """Whether each thing has at most one row on a date, and most have one on most dates."""
    references, naming = (
        {join.column for join in table.model.all_joins},
        _naming_columns(table, date),
    )
    things = [c for c in naming if not c.unique]
    identifiers = [c for c in things if c.name in references or is_identifier(c.name)]
    if not things:
        # One series, unless each row has a name of its own and is a thing itself.
        return date.unique and table.rows > 1 and all(c.type != "text" for c in naming)
    return any(_fills_grid(table, date, columns) for columns in (identifiers, things) if columns)


def _fills_grid(table: Evidence, date: Column, things: list[Column]) -> bool:
    thing, day = ", ".join(quoted(column.name) for column in things), quoted(date.name)
    day += "::DATE" if is_daily(table, date) else ""
    dates, count, pairs = one_row(
        table.connection,
        f"SELECT count(DISTINCT {day}), count(DISTINCT row({thing})),"
        f" count(DISTINCT row({thing}, {day})) FROM {quoted(table.model.table)}",
    )
    recurs = dates > 1 and pairs > count and (count == 1 or pairs > dates)
    return bool(recurs and pairs == table.rows and pairs >= _LEAST_FILLED * dates * count)
