"""A year, quarter, month or day, written as in ISO 8601, and the days that it spans."""

import re
from datetime import date, timedelta

_PERIOD = re.compile(r"(\d{4})(?:-Q([1-4])|-(\d\d)(?:-(\d\d))?)?")


def span(period: str) -> tuple[date, date] | None:
    """The first day of a period and the first day after it, or None if this is not one.

    >>> [str(day) for day in span("2024-Q4")]
    ['2024-10-01', '2025-01-01']
    """
    match = _PERIOD.fullmatch(period)
    if not match:
        return None
    year, quarter, month, day = (int(part) if part else None for part in match.groups())
    assert year is not None
    try:
        if month is not None and day is not None:
            return date(year, month, day), date(year, month, day) + timedelta(days=1)
        first, length = (
            (3 * quarter - 2, 3) if quarter else (1, 12) if month is None else (month, 1)
        )
        years, after = divmod(first - 1 + length, 12)
        return date(year, first, 1), date(year + years, after + 1, 1)
    except (ValueError, OverflowError):
        return None
