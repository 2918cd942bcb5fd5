"""Testing a chart's cells, and writing them as text."""

import re
from collections.abc import Sequence
from typing import Any

from specgen.charts.kind import Rows, Shape, refusal
from specgen.text.calendar_words import MONTHS, WEEKDAYS
from specgen.text.english import counted, listed, readable
from specgen.text.names import snake_case, spoken

_LONGEST_CELL = 40
_ADDED = {"total", "sum", "count"}
_NOT_ADDED = {
    *("rate", "ratio", "per", "average", "avg", "mean", "median", "percentile", "stddev"),
    *("min", "max", "minimum", "maximum", "lowest", "highest"),
}
_DATE = re.compile(r"\d{4}-\d\d-\d\d(T[\d:.]+)?")


def is_numeric(cells: Sequence[Any]) -> bool:
    return {type(cell) for cell in cells} - {type(None)} in ({int}, {float}, {int, float})


def is_time(cells: Sequence[Any]) -> bool:
    return all(isinstance(cell, str) and _DATE.fullmatch(cell) for cell in cells)


def is_a_ratio(column: str) -> bool:
    """Whether a column's name says that its values cannot be added up.

    >>> is_a_ratio("cancellation_rate"), is_a_ratio("total_revenue")
    (True, False)
    """
    return not _NOT_ADDED.isdisjoint(snake_case(column).split("_"))


def adds_up(shape: Shape) -> bool:
    """Whether the plotted numbers are parts of a whole: counts, totals, or shares of one."""
    if shape.value is None or is_a_ratio(name := shape.columns[shape.value]):
        return False
    cells = [cell for cell in shape.column(shape.value) if cell is not None]
    is_total = not _ADDED.isdisjoint(snake_case(name).split("_"))
    return is_total or all(isinstance(cell, int) for cell in cells) or abs(sum(cells) - 1) < 1e-6


def require_parts(column: str) -> None:
    if is_a_ratio(column):
        raise refusal(f"the values of {column} are not parts of a whole")


def in_calendar_order(rows: Rows, place: int) -> Rows:
    """The rows by weekday or month, if that column holds the names of those."""
    for names in (WEEKDAYS, MONTHS):
        order = {n.lower(): at for at, name in enumerate(names) for n in (name, name[:3])}
        if all(row[place] is None or str(row[place]).lower() in order for row in rows):
            return sorted(rows, key=lambda row: order.get(str(row[place]).lower(), len(order)))
    return rows


def label(cell: Any) -> str:
    """Write a cell as text, without the control characters that SVG cannot hold."""
    text = "(missing)" if cell is None else readable(cell)
    return "".join(c if c.isprintable() else " " for c in text)


def title(column: str) -> str:
    name = label(spoken(column))
    return name[:1].upper() + name[1:]


def figure(cell: Any) -> str:
    """
    >>> [figure(cell) for cell in (1234567, 1234.5, 0.01234, 7.0, None)]
    ['1,234,567', '1,234.50', '0.01234', '7', 'undefined']
    """
    if type(cell) not in (int, float) or abs(cell) < 1:
        return label(readable(cell))
    return f"{cell:,.2f}".removesuffix(".00")


def with_values(columns: Sequence[str], rows: Rows) -> tuple[Rows, list[str]]:
    """The rows whose last cell is a number. An undefined value is never drawn as 0."""
    if not is_numeric([row[-1] for row in rows]):
        raise refusal(f"{columns[-1]} holds no numbers")
    kept = [row for row in rows if row[-1] is not None]
    undefined = len(rows) - len(kept)
    return kept, [f"Not drawn: {counted(undefined, 'row')} with no value."] * bool(undefined)


def require_distinct(columns: Sequence[str], keys: Sequence[Any]) -> None:
    if len(set(keys)) < len(keys):
        raise refusal(f"several rows have the same {listed(columns)}. Summarize them first")


def shortened(text: str) -> str:
    return text if len(text) <= _LONGEST_CELL else f"{text[: _LONGEST_CELL - 1]}…"
