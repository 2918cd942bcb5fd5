"""How people write numbers and dates in cells. Python and DuckDB both read these patterns."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal, TypeAlias

DecimalMark: TypeAlias = Literal["point", "comma"]
MARKS: dict[DecimalMark, str] = {"point": ".", "comma": ","}
MISSING = (
    *("NA", "N/A", "n/a", "NULL", "null", "NaN", "nan", "None", "\\N", "-", "\u2013", "\u2014"),
    *("#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?", "#NULL!"),
)
# Among words, the others may be values: NA is also Namibia, and None a kind of discount.
MISSING_IN_TEXT = {*MISSING} - {"NA", "None", "-", "\u2013", "\u2014"}
UNIT = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪%]|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr|zł)"
NEGATIVE = "[-\u2212(]"
EXPONENT = r"[eE][-+]?\d{1,3}"
_SPACES = " \u00a0\u202f\u2009"
# A leading zero marks an identifier, as does a run of 19 digits.
WHOLE = r"(?:0|[1-9]\d{0,17})"


def _number(mark: str, thousands: str) -> str:
    grouped = "|".join(
        rf"[1-9]\d{{0,2}}(?:[{marks}]\d{{3}}){{1,5}}" for marks in (thousands, f"{_SPACES}'\u2019")
    )
    lakhs = rf"[1-9]\d?(?:[{thousands}]\d\d){{1,6}}[{thousands}]\d{{3}}" * (mark == ".")
    whole = "|".join(filter(None, [WHOLE, grouped, lakhs]))
    digits = rf"(?:(?:{whole})(?:[{mark}]\d+)?|[{mark}]\d+)"
    before, after, sign = f"(?:{UNIT}[{_SPACES}]*)?", f"(?:[{_SPACES}]?{UNIT})?", "[-+\u2212]"
    return (
        rf"(?:{sign}?{before}|{before}{sign}){digits}{after}|{before}{digits}-{after}"
        rf"|{before}\({before}{digits}{after}\){after}|[-+]?\d(?:[{mark}]\d+)?{EXPONENT}"
    )


NUMBERS: dict[DecimalMark, str] = {"point": _number(".", ","), "comma": _number(",", ".")}

_MONTH = (
    "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
_DAY, _YEAR = r"\d\d?(?:st|nd|rd|th|\.)?", r"(?:\d{4}|\d\d)"
CLOCK = r"\d\d?:\d\d(?::\d\d(?:\.\d+)?)?"
HALF_DAY = f"[{_SPACES}]?[ap]m"
# Its two groups are the day and the time of day.
DATE = (
    r"(?i)(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    rf"(\d{{4}}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/]\d\d?[-/]{_YEAR}|\d\d?\. ?\d\d?\. ?\d{{4}}"
    rf"|\d\d\.\d\d\.\d\d|{_DAY}[-/ ]{_MONTH},?[-/ ]{_YEAR}|{_MONTH}[-/ ]{_DAY},?[-/ ]{_YEAR})"
    rf"(?:(?:,? +|T)({CLOCK}(?:{HALF_DAY}| ?(?:Z|UTC|GMT|[-+]\d\d(?::?\d\d)?))?))?"
)


def spells(pattern: str, cell: str) -> bool:
    return bool(re.fullmatch(pattern, cell, re.ASCII))


def numbers_in(cell: str) -> dict[DecimalMark, Decimal]:
    """The number that a cell holds, under each decimal mark with which it holds one.

    >>> [[*map(str, numbers_in(cell).values())] for cell in ("(€1.234,50)", "1,234", "007")]
    [['-1234.50'], ['1234', '1.234'], []]
    """
    found = {}
    for name, mark in MARKS.items():
        if spells(NUMBERS[name], cell):
            if re.search(EXPONENT, cell):
                found[name] = Decimal(cell.replace(mark, "."))
            else:
                size = Decimal(re.sub(f"[^0-9{mark}]", "", cell).replace(mark, "."))
                found[name] = -size if re.search(NEGATIVE, cell) else size
    return found


def iso_date(cell: str, day_first: bool) -> str | None:
    """A cell's date or timestamp in ISO 8601, if it has one with its day and month in this order.

    >>> iso_date("January 31st, 2024 9:30 PM", True), iso_date("31.01.2024", True)
    ('2024-01-31 21:30:00', '2024-01-31 00:00:00')
    >>> iso_date("01/02/2024", False), iso_date("31/01/2024", False)
    ('2024-01-02 00:00:00', None)
    """
    if not (found := re.fullmatch(DATE, cell.strip(), re.ASCII)):
        return None
    short = re.sub(r"(\d)(?:st|nd|rd|th)|([a-z]{3})[a-z]*", r"\1\2", found[1].lower())
    day = " ".join(re.findall(r"\w+", short))
    clock = re.sub(r"\s", "", (found[2] or "0:00").upper()).replace("UTC", "Z").replace("GMT", "Z")
    clock = re.sub(r"^(\d+:\d\d)(?!:)", r"\1:00", clock)
    numeric = "%d %m" if day_first or "." in found[1] else "%m %d"
    days = [f"{order} {year}" for order in (numeric, "%d %b", "%b %d") for year in ("%y", "%Y")]
    clocks = ("%H:%M:%S", "%H:%M:%S.%f", "%I:%M:%S%p", "%H:%M:%S%z", "%H:%M:%S.%f%z")
    for form in (f"{a} {b}" for a in ("%Y %m %d", *days) for b in clocks):
        with suppress(ValueError, OverflowError):
            moment = datetime.strptime(f"{day} {clock}", form)
            return str((moment.astimezone(UTC) if moment.tzinfo else moment).replace(tzinfo=None))
    return None


def is_figure(cell: str) -> bool:
    """Whether a cell holds a number, a date or a time, and so is not a label."""
    return cell.isdigit() or any(spells(p, cell) for p in (*NUMBERS.values(), DATE, CLOCK))


def cell_text(value: object) -> str:
    """Write a typed value as text that type inference cannot misread.

    >>> [cell_text(value) for value in (None, True, 1.5, 1.234, " a ")]
    ['', 'true', '1.5', '1.2340', 'a']
    """
    if isinstance(value, str):
        return value.strip()
    if isinstance(value, bytes):
        return f"0x{value.hex()}"
    if isinstance(value, bool):
        return str(value).lower()
    text = "" if value is None else str(value)
    # With three decimals, it could be taken for thousands.
    return f"{text}0" if isinstance(value, float) and text[-4:-3] == "." else text
