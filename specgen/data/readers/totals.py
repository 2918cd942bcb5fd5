"""Telling a row that sums up other rows from a row of data, by its label and its figures."""

import re
import statistics
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import TypeAlias

from specgen.files.delimited import Row
from specgen.text.spellings import numbers_in

_WORD = r"(?:grand |sub-? ?)?(?:totals?|sum|summe|gesamt|totaal|totale)"
TOTAL = re.compile(rf"{_WORD}\b.{{0,30}}|.{{1,40}} total:?", re.IGNORECASE)
BARE_TOTAL = re.compile(rf"{_WORD}:?", re.IGNORECASE)
# These are also names and categories, so a row that has one must add up in every column.
_ALL = (
    r"\(?(?:all|alle|tous|todos|overall|combined|consolidated|aggregate|whole|entire|insgesamt"
    r"|ensemble|summary|ytd|year to date|full year|world|global|national"
    r"|(?:company|nation)-? ?wide)"
)
_STATISTICS = {
    "mean": "average|avg|mean|durchschnitt|mittelwert|moyenne|promedio",
    "median": "median",
    "least": "min|minimum|lowest",
    "greatest": "max|maximum|highest",
    "count": "count",
}
_NAMED = "|".join(f"(?P<{name}>{words})" for name, words in _STATISTICS.items())
_STATISTIC = re.compile(rf"(?:\w+ )?(?:{_NAMED})\b.{{0,30}}", re.IGNORECASE)
PERIOD = re.compile(r"(?:\d{4}[ -]?)?(?:Q[1-4]|H[12])(?:[ -]?\d{4})?|FY ?\d{2,4}", re.IGNORECASE)
SUMMARY = re.compile(
    rf"{TOTAL.pattern}|{_ALL}\b.{{0,30}}|.{{1,40}} \(?(?:all|overall|sub-?total|total)\)?"
    rf"|{_STATISTIC.pattern}|{PERIOD.pattern}",
    re.IGNORECASE,
)
BARE_SUMMARY = re.compile(rf"{_WORD}:?|\(?all\)?( \w+s)?|overall|mean|average:|avg", re.IGNORECASE)
_MOST_KEPT = 100_000

_Numbers: TypeAlias = dict[tuple[int, str], Decimal]
"""A row's numbers, by column and decimal mark."""


@dataclass
class _Column:
    count: int = 0
    terms: int = 0
    """How many of its numbers are not zero."""
    total: Decimal = Decimal(0)
    numbers: list[Decimal] = field(default_factory=list)

    def add(self, number: Decimal) -> None:
        self.count, self.terms = self.count + 1, self.terms + bool(number)
        self.total += number
        if self.count <= _MOST_KEPT:
            self.numbers.append(number)


_COMPUTED: dict[str, Callable[[_Column], Decimal]] = {
    "sum": lambda column: column.total,
    "mean": lambda column: column.total / column.count,
    "median": lambda column: statistics.median(column.numbers),
    "least": lambda column: min(column.numbers),
    "greatest": lambda column: max(column.numbers),
    "count": lambda column: Decimal(column.count),
}


class _Block:
    """Some rows' figures."""

    def __init__(self) -> None:
        self.rows = 0
        self._columns: dict[tuple[int, str], _Column] = defaultdict(_Column)

    def add(self, numbers: _Numbers) -> None:
        self.rows += 1
        for key, number in numbers.items():
            self._columns[key].add(number)

    def equal(self, numbers: _Numbers, statistic: str, fewest_terms: int) -> set[int]:
        """The columns whose statistic is the given number, to the last decimal that it shows."""
        return {
            key[0]
            for key, number in numbers.items()
            if number and (column := self._columns[key]).terms >= fewest_terms
            if abs(_COMPUTED[statistic](column) - number) * 2 <= Decimal(10) ** _last_place(number)
        }

    def is_summed_up_by(self, numbers: _Numbers, statistic: str, fewest_terms: int) -> bool:
        """Whether some columns have the statistic, and the rest could be averages."""
        within = {
            key[0]
            for key, number in numbers.items()
            if (given := self._columns[key].numbers) and min(given) <= number <= max(given)
        }
        equal = self.equal(numbers, statistic, fewest_terms)
        others = {column for column, _ in numbers} - equal
        return bool(equal) and others <= (within if statistic == "sum" else set())


class Totals:
    """Keeps running figures over a second pass of the rows, read only as far as needed."""

    def __init__(self, rows: Callable[[], Iterator[Row]]) -> None:
        self._read, self._rows = rows, rows()
        self._all, self._group, self._last_group = _Block(), _Block(), _Block()
        self._last_summary = -1

    def adds_up(self, line: int, cells: list[str], label: str = "") -> bool:
        """Whether this row sums up all the rows above it, or those since the last summary."""
        self._read_to(line)
        numbers = _numbers(cells)
        if self._is_total(numbers, label) or self._is_other_summary(cells, label):
            self._last_summary = self._all.rows
            if self._group.rows:
                self._last_group, self._group = self._group, _Block()
            return True
        self._all.add(numbers)
        self._group.add(numbers)
        return False

    def happens_to_add_up(self, line: int, cells: list[str]) -> bool:
        """Whether a row with an ordinary label is the sum of all the rows above it."""
        self._read_to(line)
        numbers = _numbers(cells)
        return bool(numbers) and self._all.equal(numbers, "sum", 3) == {i for i, _ in numbers}

    def heads_the_rest(self, line: int, cells: list[str], label: str) -> bool:
        """Whether the first row is the total of those below it."""
        below = _Block()
        for _, later in (row for row in self._read() if row[0] > line):
            if not TOTAL.fullmatch(next(filter(None, later), "")):
                below.add(_numbers(later))
        if is_total := below.is_summed_up_by(_after(label, cells), "sum", 2):
            self._read_to(line)
        return is_total

    def _read_to(self, line: int) -> None:
        for earlier_line, earlier in self._rows:
            if earlier_line >= line:
                break
            numbers = _numbers(earlier)
            self._all.add(numbers)
            self._group.add(numbers)

    def _is_total(self, numbers: _Numbers, label: str) -> bool:
        if label and not TOTAL.fullmatch(label):
            return False
        columns = {column for column, _ in numbers}
        # Beside its sums, a labelled row may hold averages.
        least = max(len(columns) / 2 if label else len(columns), 1)
        fewest_rows = 1 if label and self._all.rows > self._group.rows else 2
        # Without a label, the "sum" of one value is as likely a second row with that value.
        fewest_terms = 1 if label else 2
        return any(
            block.rows >= fewest_rows and len(block.equal(numbers, "sum", fewest_terms)) >= least
            for block in (self._all, self._group)
        )

    def _is_other_summary(self, cells: list[str], label: str) -> bool:
        named = _STATISTIC.fullmatch(label)
        statistic = (named and named.lastgroup) or "sum"
        follows_summary = self._last_summary == self._all.rows
        # Max is also a name, and someone's figure often equals the greatest so far.
        is_doubtful = statistic in ("least", "greatest", "count") and not label.endswith("imum")
        if not label or (is_doubtful and not follows_summary):
            return False
        numbers = _after(label, cells)
        blocks = self._all, self._last_group if follows_summary else self._group
        return any(block.is_summed_up_by(numbers, statistic, 2) for block in blocks)


def _numbers(cells: list[str]) -> _Numbers:
    return {(i, mark): n for i, cell in enumerate(cells) for mark, n in numbers_in(cell).items()}


def _after(label: str, cells: list[str]) -> _Numbers:
    """The numbers to the right of a row's label. Those before it are ids or years."""
    start = cells.index(label)
    return {key: number for key, number in _numbers(cells).items() if key[0] > start}


def _last_place(number: Decimal) -> int:
    return min(int(number.as_tuple().exponent), 0)
