"""A question as words, numbers and dates, each with its place in the text."""

import re
from dataclasses import dataclass
from decimal import Decimal

from specgen.text.periods import span

MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July"),
    *("August", "September", "October", "November", "December"),
)
_MONTH = "|".join(f"{name[:3]}(?:{name[3:]})?" for name in (*MONTHS, "Sept"))
ORDINALS = ("first", "second", "third", "fourth", "1st", "2nd", "3rd", "4th")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_YEAR = r",?\s+(?:of\s+)?(?P<year>\d{4})"
_PERIODS = [
    re.compile(rf"{pattern}(?![\w:-])", re.IGNORECASE)
    for pattern in (
        r"(?P<year>\d{4})-(?P<month>\d\d)(?:-(?P<day>\d\d))?",
        rf"(?P<month>{_MONTH})\.?\s+{_DAY}{_YEAR}",
        rf"{_DAY}\s+(?:of\s+)?(?P<month>{_MONTH})\.?{_YEAR}",
        rf"(?P<month>{_MONTH})\.?{_YEAR}",
        rf"Q(?P<quarter>[1-4]){_YEAR}",
        rf"(?P<ordinal>{'|'.join(ORDINALS)})\s+quarter{_YEAR}",
    )
]
_NUMBER = re.compile(
    r"(?:(?<![\w)])-)?(?:[1-9]\d{0,2}(?:,\d{3})+|[1-9]\d*|0)(?:\.\d+)?(?![^\W_]|[.,]\d)"
)
_SIZES = {"k": 10**3, "thousand": 10**3, "m": 10**6, "million": 10**6}
_SIZES |= {"bn": 10**9, "billion": 10**9}
_SHORT_NUMBER = re.compile(
    r"(?P<digits>(?:(?<![\w)])-)?\d{1,6}(?:\.\d\d?)?)"
    r"(?P<size>k|m|bn|\s(?:thousand|million|billion))\b",
    re.IGNORECASE,
)
_WORD = re.compile(r"n['\u2019]t\b|['\u2019]s\b|\w+?(?=n['\u2019]t\b)|[^\W_]+|[<>!=]=|<>|\S")
_SILENT = frozenset("?.!:;_()'\"`\u2018\u2019\u201c\u201d")


@dataclass(frozen=True)
class Token:
    text: str
    start: int
    end: int
    number: int | float | None = None
    period: str = ""
    """A day, month or quarter, in ISO 8601."""
    rival_numbers: tuple[int | float, ...] = ()
    """In place of `number`, where a point may mark thousands or decimals, as in `1.500`."""

    @property
    def word(self) -> str:
        return self.text.lower().replace("\u2019", "'")

    @property
    def is_year(self) -> bool:
        return bool(re.fullmatch(r"(18|19|20)\d\d", self.text))

    @property
    def month(self) -> int | None:
        """The number of the month that it names in full, with no year."""
        name = self.text.capitalize()
        return MONTHS.index(name) + 1 if name in MONTHS else None


def tokenize(text: str) -> list[Token]:
    """Split a question into tokens, dropping only punctuation that cannot change its meaning.

    >>> [(t.text, t.number or t.period) for t in tokenize("Over 1,500.5 on 3 May 2024?")]
    [('Over', ''), ('1,500.5', 1500.5), ('on', ''), ('3 May 2024', '2024-05-03')]
    >>> [t.number for t in tokenize("100k 2.5 million $1.2m 5m")]
    [100000, 2500000, None, 1200000, None]
    """
    tokens: list[Token] = []
    position = 0
    while found := _WORD.search(text, position):
        token = _period(text, found.start()) or _number(text, found.start())
        token = token or Token(found[0], *found.span())
        joins_words = token.text == "-" and text[max(token.start - 1, 0)].isalpha()
        if token.text not in _SILENT and not joins_words:
            tokens.append(token)
        position = token.end
    return tokens


def _number(text: str, start: int) -> Token | None:
    if (short := _SHORT_NUMBER.match(text, start)) and text[start - 1 : start] != ".":
        size = short["size"].strip().lower()
        # Without a currency sign, `5m` may be metres or minutes.
        if size != "m" or text[start - 1 : start] in tuple("$€£¥"):
            amount = Decimal(short["digits"]) * _SIZES[size]
            number = int(amount) if amount == int(amount) else float(amount)
            return Token(short[0], *short.span(), number=number)
    found = _NUMBER.match(text, start)
    if not found or text[start - 1 : start] == ".":
        return None
    if re.fullmatch(r"-?[1-9]\d{0,2}\.\d{3}", found[0]):
        rivals = int(found[0].replace(".", "")), float(found[0])
        return Token(found[0], *found.span(), rival_numbers=rivals)
    digits = found[0].replace(",", "")
    return Token(found[0], *found.span(), number=float(digits) if "." in digits else int(digits))


def _period(text: str, start: int) -> Token | None:
    for found in filter(None, (pattern.match(text, start) for pattern in _PERIODS)):
        parts = found.groupdict()
        month = parts.get("month") or ""
        if month.isalpha():
            month = f"{[name[:3] for name in MONTHS].index(month[:3].capitalize()) + 1:02}"
        if ordinal := parts.get("ordinal"):
            parts["quarter"] = ORDINALS.index(ordinal.lower()) % 4 + 1
        day = f"-{int(parts['day']):02}" if parts.get("day") else ""
        period = (
            f"{parts['year']}-{month}{day}" if month else f"{parts['year']}-Q{parts['quarter']}"
        )
        if span(period):
            return Token(found[0], *found.span(), period=period)
    return None


def spoken_period(period: str) -> str:
    """
    >>> [spoken_period(p) for p in ["2024", "2024-Q2", "2024-05", "2024-05-03"]]
    ['2024', 'Q2 2024', 'May 2024', '3 May 2024']
    """
    year, *rest = period.split("-")
    if not rest or rest[0].startswith("Q"):
        return " ".join([*rest, year])
    return " ".join([*(str(int(day)) for day in rest[1:]), MONTHS[int(rest[0]) - 1], year])
