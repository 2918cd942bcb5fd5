"""The first and last days of the weeks, months, quarters and years around today, in English."""

from typing import Any

from specgen.spec.terms import Compound

_MONTHS = {"month": 1, "quarter": 3, "year": 12}
_DAYS_IN_A_WEEK = 7


def relative_day(term: Any) -> str:
    """Nothing, if the term is neither the start nor the end of such a period.

    >>> from specgen.spec.terms import call
    >>> start = call("month_start", "today")
    >>> relative_day(call("add_months", start, -1)), relative_day(call("-", start, 1))
    ('the start of last month', 'the end of last month')
    """
    if period := _period_starting(term):
        return f"the start of {_named(*period)}"
    match term:
        case Compound("-", (next_day, 1)) if period := _period_starting(next_day):
            return f"the end of {_named(period[0], period[1] - 1)}"
    return ""


def _period_starting(term: Any) -> tuple[str, int] | None:
    """Its unit, and how many of those it is after the current one."""
    match term:
        case Compound("week_start" | "month_start" | "quarter_start" as start, ("today",)):
            return start.removesuffix("_start"), 0
        case Compound("date", (Compound("year", ("today",)), 1, 1)):
            return "year", 0
        case Compound("add_months", (day, int(months))) if period := _period_starting(day):
            if (length := _MONTHS.get(period[0])) and not months % length:
                return period[0], period[1] + months // length
        case Compound("+" | "-" as sign, (day, int(days))) if period := _period_starting(day):
            if period[0] == "week" and not days % _DAYS_IN_A_WEEK:
                return "week", period[1] + (days if sign == "+" else -days) // _DAYS_IN_A_WEEK
    return None


def _named(unit: str, ahead: int) -> str:
    if abs(ahead) <= 1:
        return f"{('last', 'this', 'next')[ahead + 1]} {unit}"
    return f"the {unit} {abs(ahead)} {unit}s {'ahead' if ahead > 0 else 'ago'}"
