"""The readings of a column as dates, timestamps or times of day."""

import re
from dataclasses import replace
from datetime import date

from specgen.data.sql import literal
from specgen.data.types.cells import Cells, Reading
from specgen.project.table_settings import ColumnSettings, DateOrder
from specgen.spec.value_types import ValueType
from specgen.text.spellings import CLOCK, DATE, HALF_DAY

_ISO_DATE = r"\d{4}-\d\d-\d\d"
_ISO_TIMESTAMP = rf"{_ISO_DATE}([ T]{CLOCK}(Z|[-+]\d\d(:?\d\d)?)?)?"
_ORDERS: dict[DateOrder, list[str]] = {
    "day_first": ["%d %m %y", "%d %m %Y"],
    "month_first": ["%m %d %y", "%m %d %Y"],
    "year_first": ["%y %m %d"],
}
_MONTH_NAMED = ["%d %b %y", "%d %b %Y", "%b %d %y", "%b %d %Y"]
_USUAL_LATEST_YEAR = 2068
_YEARS_AHEAD = 10
_NAMES_THE_PAST = re.compile(r"birth|(^|_)(born|dob|died|death|founded|hired?|built|joined)(_|$)")


def with_century(settings: ColumnSettings, name: str) -> ColumnSettings:
    """A date of birth is not in the future, so its year of two digits has one reading."""
    if settings.latest_year or not _NAMES_THE_PAST.search(name):
        return settings
    # Someone can be hired for next year.
    return settings.but(latest_year=date.today().year + bool(re.search("hire|join", name)))


def readable_dates(cells: Cells) -> list[str]:
    """SQL for whether a cell holds a date, under each way of writing them."""
    spelled = [f"{cells.matches(DATE)} AND {_day(cells.value, order)} NOTNULL" for order in _ORDERS]
    counted = (r"[2-5]\d{4}(\.\d+)?", r"(19|20)\d{6}", r"(9|1\d)\d{8}(\d{3})?")
    return [*spelled, *map(cells.matches, counted)]


def date_readings(cells: Cells, settings: ColumnSettings) -> list[Reading]:
    """The date readings that fit. There are several if orders of day and month disagree."""
    value = cells.value
    plain = (
        (_ISO_DATE, Reading("date", f"TRY_CAST({value} AS DATE)")),
        (_ISO_TIMESTAMP, Reading("timestamp", _on_local_clocks(value))),
        (CLOCK, Reading("time", f"TRY_CAST({value} AS TIME)")),
        (f"(?i){CLOCK}{HALF_DAY}", Reading("time", f"CAST({_clock(value)} AS TIME)", "", "times")),
    )
    for pattern, reading in plain:
        if cells.all_match(pattern, reading.sql):
            return [reading]
    if not cells.all_match(DATE):
        return []
    clock = f"regexp_extract({value}, {literal(DATE)}, 2)"
    has_time = cells.find(f"{clock} <> ''") is not None
    latest = settings.latest_year or _USUAL_LATEST_YEAR
    has_short_years = cells.find(f"NOT {_has_full_year(value)}") is not None
    century = f" (years from {latest - 99} to {latest})" * has_short_years
    readings = []
    for order in _possible_orders(cells, settings.dates):
        sql, doubtful = _day(value, order), None
        if has_short_years and settings.latest_year:
            shift = f"to_years(CAST(floor(({latest} - year({sql})) / 100) AS INTEGER) * 100)"
            sql = f"if({_has_full_year(value)}, {sql}, CAST({sql} + {shift} AS DATE))"
        elif has_short_years:
            far = date.today().year + _YEARS_AHEAD
            doubtful = cells.find(f"NOT {_has_full_year(value)} AND year({sql}) > {far}")
        if has_time:
            time = f"CASE WHEN {clock} = '' THEN '00:00' ELSE {_clock(clock)} END"
            sql = _on_local_clocks(f"CAST({sql} AS VARCHAR) || ' ' || {time}")
        if cells.find(f"({sql}) ISNULL") is None:
            note = f"dates with the {order.replace('_', ' ')}{century}"
            kind: ValueType = "timestamp" if has_time else "date"
            readings.append(Reading(kind, sql, f"dates: {order}", note, doubtful or ""))
    if len(readings) > 1 and not any(
        cells.find(f"{readings[0].sql} <> {r.sql}") for r in readings[1:]
    ):
        return [replace(readings[0], convention="", note=f"dates{century}")]
    return readings


def _possible_orders(cells: Cells, stated: DateOrder | None) -> list[DateOrder]:
    """Dots are written with the day first, and a short year comes first only with dashes."""
    if stated:
        return list(_ORDERS)
    if cells.all_match(r"\d\d?\. ?\d\d?\..*"):
        return ["day_first"]
    year_may_lead = cells.all_match(r"\d\d-\d\d-\d\d(\D.*)?")
    return [order for order in _ORDERS if order != "year_first" or year_may_lead]


def _has_full_year(value: str) -> str:
    return rf"regexp_matches(regexp_extract({value}, {literal(DATE)}, 1), '\d{{4}}')"


def _day(value: str, order: DateOrder) -> str:
    written = f"lower(regexp_extract({value}, {literal(DATE)}, 1))"
    short = rf"regexp_replace({written}, '(\d)(st|nd|rd|th)|([a-z]{{3}})[a-z]*', '\1\3', 'g')"
    words = f"regexp_replace({short}, '[-/., ]+', ' ', 'g')"
    return (
        rf"CAST(CASE WHEN regexp_matches({written}, '^\d{{4}}')"
        f" THEN try_strptime({words}, '%Y %m %d')"
        f" ELSE try_strptime({words}, {_ORDERS[order] + _MONTH_NAMED}) END AS DATE)"
    )


def _clock(value: str) -> str:
    """A time of day with its seconds, on the 24-hour clock."""
    bare = f"regexp_replace(regexp_replace(upper({value}), '[^!-~]', '', 'g'), 'UTC|GMT', 'Z')"
    full = rf"regexp_replace({bare}, '^(\d+:\d\d)([^:]|$)', '\1:00\2')"
    half_day = f"try_strptime({full}, ['%I:%M:%S%p', '%I:%M:%S.%f%p'])"
    return f"CASE WHEN {bare} LIKE '%M' THEN strftime({half_day}, '%H:%M:%S.%f') ELSE {full} END"


def _on_local_clocks(text: str) -> str:
    """A time with an offset moves to the connection's zone, which is the domain's. Others stay."""
    return (
        f"CASE WHEN regexp_matches({text}, ':.*[Z+-]')"
        f" THEN CAST(TRY_CAST({text} AS TIMESTAMPTZ) AS TIMESTAMP)"
        f" ELSE TRY_CAST({text} AS TIMESTAMP) END"
    )


def _since_1970(milliseconds: str) -> str:
    return f"CAST(epoch_ms(CAST({milliseconds} AS BIGINT)) AT TIME ZONE 'UTC' AS TIMESTAMP)"


def numeric_date(cells: Cells, is_declared: bool) -> Reading | None:
    """Dates that are written as numbers. Unless declared, they must fall in recent decades."""
    number = f"TRY_CAST({cells.value} AS DOUBLE)"
    # Before March 1900, spreadsheets count a leap day that never was.
    serial = r"(6[1-9]|[7-9]\d|[1-9]\d{2,4})" if is_declared else r"[2-5]\d{4}"
    days = f"TIMESTAMP '1899-12-30' + to_seconds(round({number} * 86400))"
    compact = f"CAST(try_strptime({cells.value}, '%Y%m%d') AS DATE)"
    spreadsheet = "a spreadsheet's days since 1900"
    readings = {
        r"(19|20)\d{6}": Reading("date", compact, "", "dates"),
        rf"{serial}(\.0+)?": Reading("date", f"CAST({days} AS DATE)", "", spreadsheet),
        rf"{serial}(\.\d+)?": Reading("timestamp", days, "", spreadsheet),
        r"(9|1\d)\d{8}(\.\d+)?": Reading(
            "timestamp", _since_1970(f"{number} * 1000"), "", "seconds since 1970"
        ),
        r"(9|1\d)\d{11}": Reading("timestamp", _since_1970(number), "", "milliseconds since 1970"),
    }
    for pattern, reading in readings.items():
        if cells.all_match(pattern) and cells.all_match(pattern, reading.sql):
            return reading
    return None
