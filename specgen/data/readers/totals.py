"""Telling a row of totals from a row of data, by whether it adds up."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from specgen.files.delimited import Row
from specgen.text.spellings import numbers_in

_WORD = r"(?:grand |sub-? ?)?(?:totals?|sum|summe|gesamt|totaal|totale)"
TOTAL = re.compile(rf"{_WORD}\b.{{0,30}}|.{{1,40}} total:?", re.IGNORECASE)
BARE_TOTAL = re.compile(rf"{_WORD}:?", re.IGNORECASE)


class _Sums:
    def __init__(self) -> None:
        self.rows = 0
        self._sums: dict[tuple[int, str], Decimal] = defaultdict(Decimal)
        self._terms: Counter[tuple[int, str]] = Counter()

    def add(self, numbers: dict[tuple[int, str], Decimal]) -> None:
        self.rows += 1
        for key, number in numbers.items():
            self._sums[key] += number
            self._terms[key] += bool(number)

    def columns_equal(self, numbers: dict[tuple[int, str], Decimal], fewest_terms: int) -> set[int]:
        """The columns whose sum is the given number, to the last decimal that it shows."""
        return {
            column
            for (column, mark), number in numbers.items()
            if number
            and self._terms[column, mark] >= fewest_terms
            and abs(self._sums[column, mark] - number) * 2 <= Decimal(10) ** _last_place(number)
        }


class Totals:
    """Keeps running sums over a second pass of the rows, which it reads only as far as needed."""

    def __init__(self, rows: Iterator[Row]) -> None:
        self._rows = rows
        self._all, self._group = _Sums(), _Sums()

    def adds_up(self, line: int, cells: list[str]) -> bool:
        """Whether this row sums all the rows above it, or those since the last total."""
        for earlier_line, earlier in self._rows:
            if earlier_line >= line:
                break
            for sums in (self._all, self._group):
                sums.add(_numbers(earlier))
        numbers = _numbers(cells)
        columns = {column for column, _ in numbers}
        is_labelled = any(map(TOTAL.fullmatch, cells))
        # Beside its sums, a labelled row may hold averages.
        least = max(len(columns) / 2 if is_labelled else len(columns), 1)
        fewest_rows = 1 if is_labelled and self._all.rows > self._group.rows else 2
        # Without a label, the "sum" of one value is as likely a second row with that value.
        fewest_terms = 1 if is_labelled else 2
        if any(
            sums.rows >= fewest_rows and len(sums.columns_equal(numbers, fewest_terms)) >= least
            for sums in (self._all, self._group)
        ):
            self._group = _Sums()
            return True
        self._all.add(numbers)
        self._group.add(numbers)
        return False


def _numbers(cells: list[str]) -> dict[tuple[int, str], Decimal]:
    return {(i, mark): n for i, cell in enumerate(cells) for mark, n in numbers_in(cell).items()}


def _last_place(number: Decimal) -> int:
    return min(int(number.as_tuple().exponent), 0)
