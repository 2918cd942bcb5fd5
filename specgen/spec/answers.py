"""Whether a result equals a known answer."""

import itertools
import math
import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from specgen.text.spellings import iso_date

Rows = Sequence[Sequence[Any]]
Cell = tuple[int, float, str]
NUMBER = 1
_HALF_A_CENT = 0.005


def as_rows(answer: Any) -> list[list[Any]]:
    """A known answer is one value, a list of values, or a list of rows."""
    items = answer if isinstance(answer, list) else [answer]
    return [item if isinstance(item, list) else [item] for item in items]


def matches(answer: Any, rows: Rows, ordered: bool = False) -> bool:
    """Compare as sets of rows, on some choice of the result's columns.

    Case is ignored, and a known number with two or more decimals counts as rounded to them.
    A cent is never noise, however large the sum. Dates may be spelled as in a table, and if all
    of them fit both orders of day and month, either order will do.

    >>> matches([["a", 0.33]], [[1 / 3, "A", "spare"]]), matches(3, [[3], [4]])
    (True, False)
    """
    known = as_rows(answer)
    if _matches(known, rows, ordered):
        return True
    dated = (with_iso_dates(known, day_first) for day_first in (True, False))
    return any(reading != known and _matches(reading, rows, ordered) for reading in dated)


def with_iso_dates(known: Rows, day_first: bool) -> Rows:
    return [[(isinstance(c, str) and iso_date(c, day_first)) or c for c in row] for row in known]


def _matches(known: Rows, rows: Rows, ordered: bool) -> bool:
    if not known or not rows:
        return not known and not rows
    if len({len(row) for row in known}) > 1:
        return False
    columns = list(zip(*rows, strict=True))
    fitting = [
        [
            index
            for index, column in enumerate(columns)
            if _same_set([[cell] for cell in wanted], [[cell] for cell in column])
        ]
        for wanted in zip(*known, strict=True)
    ]
    choices = (choice for choice in itertools.product(*fitting) if len(set(choice)) == len(choice))
    return any(
        _same_set(known, given) and (not ordered or _same_order(known, given))
        for given in ([[row[index] for index in choice] for row in rows] for choice in choices)
    )


def _same_order(known: Rows, given: Rows) -> bool:
    """Rows that tie in a column by which the known answer is sorted may change places."""
    if len(known) != len(given):
        return False
    left, right = ([[*map(as_cell, c)] for c in zip(*rows, strict=True)] for rows in (known, given))
    same = [_same_row(a, b) for a, b in zip(left, right, strict=True)]
    is_sorted = [len(set(c)) > 1 and sorted(c) in (c, c[::-1]) for c in left]
    return all(same) or any(map(all, zip(same, is_sorted, strict=True)))


def _same_set(known: Rows, given: Rows) -> bool:
    left, right = ({tuple(map(as_cell, row)) for row in rows} for rows in (known, given))
    unmatched_left, unmatched_right = left - right, right - left
    return all(any(_same_row(a, b) for b in right) for a in unmatched_left) and all(
        any(_same_row(a, b) for a in left) for b in unmatched_right
    )


def as_cell(value: Any) -> Cell:
    if value is None:
        return 0, 0.0, ""
    text = str(value).casefold()
    if text in ("yes", "no", "true", "false"):
        return 2, 0.0, str(text in ("yes", "true"))
    if isinstance(value, int | float) or text.replace(".", "", 1).isdecimal():
        return NUMBER, float(value), ""
    return 2, 0.0, re.sub(r"(?<=\d)t(?=\d\d:)", " ", text).removesuffix(" 00:00:00")


def _same_row(known: Sequence[Cell], given: Sequence[Cell]) -> bool:
    return all(map(same_cell, known, given))


def same_cell(known: Cell, given: Cell) -> bool:
    if not known[0] == given[0] == NUMBER:
        return known == given
    decimals = min(len(f"{Decimal(repr(known[1])):f}".rstrip("0").partition(".")[2]), 9)
    rounding = 0.501 * 10**-decimals if decimals >= 2 else 1e-9
    # So many decimals come from a computation, which may have been in single precision.
    noise = 1e-6 if decimals >= 7 else 1e-12
    tolerance = max(rounding, min(noise * abs(known[1]), _HALF_A_CENT))
    return math.isclose(known[1], given[1], rel_tol=1e-15, abs_tol=tolerance)
