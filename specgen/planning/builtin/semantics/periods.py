"""Periods that are relative to today. A plan keeps them relative, so it holds on any day."""

from dataclasses import dataclass
from datetime import date, timedelta

from specgen.spec.terms import Term, call
from specgen.text.periods import span

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAYS = {"day": 1, "week": 7}
UNITS = (*_DAYS, *_MONTHS)


@dataclass(frozen=True)
class Period:
    first: Term
    last: Term
    words: str
    unit: str = ""
    """Set if the period is one whole day, week, month, quarter or year."""


def calendar_period(unit: str, ahead: int, words: str) -> Period:
    """The period of the calendar that holds today, or one that many later.

    >>> from specgen.spec.terms import write
    >>> period = calendar_period("month", -1, "last month")
    >>> write(period.first), write(period.last)
    ('add_months(month_start(today), -1)', 'month_start(today) - 1')
    """
    if unit == "day":
        day = _plus_days("today", ahead)
        return Period(day, day, words, unit)
    start = _start(unit)
    return Period(_shifted(start, unit, ahead), _shifted(start, unit, ahead + 1, -1), words, unit)


def recent_period(unit: str, number: int, words: str) -> Period:
    """It ends today: the last 7 days are today and the six before it."""
    return Period(_shifted("today", unit, -number, 1), "today", words)


def period_to_date(unit: str, words: str) -> Period:
    return Period(_start(unit), "today", words)


def unit_of_period(value: object) -> str:
    """
    >>> [unit_of_period(p) for p in ("2024", "2024-Q2", "2024-05", "2024-05-03", 5)]
    ['year', 'quarter', 'month', 'day', '']
    """
    if isinstance(value, Period):
        return value.unit
    if not (isinstance(value, str) and span(value)):
        return ""
    return "quarter" if "Q" in value else ("year", "month", "day")[value.count("-")]


def first_day(period: object) -> Term:
    return period.first if isinstance(period, Period) else str(_days(period)[0])


def last_day(period: object) -> Term:
    if isinstance(period, Period):
        return period.last
    return str(_days(period)[1] - timedelta(days=1))


def _days(period: object) -> tuple[date, date]:
    days = span(str(period))
    assert days is not None
    return days


def _start(unit: str) -> Term:
    if unit == "year":
        return call("date", call("year", "today"), 1, 1)
    return call(f"{unit}_start", "today")


def _shifted(day: Term, unit: str, units: int, days: int = 0) -> Term:
    if unit in _DAYS:
        return _plus_days(day, units * _DAYS[unit] + days)
    return _plus_days(call("add_months", day, units * _MONTHS[unit]) if units else day, days)


def _plus_days(day: Term, days: int) -> Term:
    return call("+" if days > 0 else "-", day, abs(days)) if days else day
