"""Dates as people write them."""

import re

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_ISO = re.compile(r"(\d{4})-(?:Q([1-4])|(\d\d)(?:-(\d\d)(?:[T ](\d\d:\d\d)(:\S*)?)?)?)")


def date_in_words(text: str) -> str:
    """Any other text is returned as it is.

    >>> [date_in_words(t) for t in ("2025-03", "2025-Q1", "2025-03-01T18:30:00", "2025-13")]
    ['March 2025', 'Q1 2025', '1 March 2025 at 18:30', '2025-13']
    """
    found = _ISO.fullmatch(text)
    if not found or not 1 <= int(found[3] or 1) <= len(MONTHS):
        return text
    year, quarter, month, day, minute, second = found.groups(default="")
    period = f"Q{quarter}" if quarter else f"{day.lstrip('0')} {MONTHS[int(month) - 1]}".strip()
    return f"{period} {year}" + f" at {minute}{second.removesuffix(':00')}" * bool(minute)
