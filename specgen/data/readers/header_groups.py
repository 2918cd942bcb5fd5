"""Headers of several rows, in which `Budget` stands over `Staff` and `Rent`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeAlias

from specgen.data.readers.headers import figure_columns
from specgen.files.delimited import Row
from specgen.text.spellings import is_figure

Spans: TypeAlias = Callable[[int], Sequence[range]]
"""The columns that each merged cell of a line spans. A CSV file has none."""


@dataclass(frozen=True)
class Header:
    first: int
    last: int
    """The indices of its first and last rows."""
    labels: list[str]


def whole_header(top: Sequence[Row], place: int, spans: Spans) -> Header:
    """The header that includes the row at `place`, with each group's name before its columns'."""
    header = Header(place, place, top[place][1])
    if _continues_below(top, place) and (labels := _grouped(top[place], top[place + 1][1], spans)):
        header = Header(place, place + 1, labels)
    while header.first and top[header.first - 1][0] + 1 == top[header.first][0]:
        if not (labels := _grouped(top[header.first - 1], header.labels, spans)):
            break
        header = Header(header.first - 1, header.last, labels)
    return header


def _continues_below(top: Sequence[Row], place: int) -> bool:
    """Whether the next row names columns of figures that this one does not tell apart."""
    if place + 2 >= len(top) or top[place + 1][0] != top[place][0] + 1:
        return False
    upper, lower = (dict(enumerate(cells)) for _, cells in top[place : place + 2])
    figures = figure_columns(top[place + 2 :])
    names = [upper.get(i, "") for i in figures]
    is_unclear = "" in names or len(set(names)) < len(names)
    below = [lower.get(i, "") for i in figures]
    return is_unclear and sum(map(bool, below)) > 1 and all(map(_is_label, below))


def _grouped(upper: Row, lower: list[str], spans: Spans) -> list[str] | None:
    """The labels of two rows together, if the upper one names groups of the lower one's columns."""
    line, groups = upper[0], [*upper[1], *[""] * (len(lower) - len(upper[1]))]
    named = [i for i, label in enumerate(lower) if label]
    is_title = len({*groups} - {""}) < 2 and any(groups[: min(named, default=0) + 1])
    if is_title or not all(map(_is_label, groups)):
        return None
    is_repeated = len({*lower} - {""}) < len(named)
    if merged := spans(line):
        for span in merged:
            for i in (i for i in span if i < len(groups)):
                groups[i] = groups[span.start]
    elif is_repeated:
        for i in (i for i in named if i and not groups[i]):
            groups[i] = groups[i - 1]
    else:
        return None
    pairs = zip_longest(groups, lower, fillvalue="")
    # Labels that are distinct words need no group in front, and `order_id` still joins without one.
    if not is_repeated and not any(char.isdigit() for char in "".join(lower)):
        return [label or group for group, label in pairs]
    labels = [" ".join(dict.fromkeys(filter(None, pair))) for pair in pairs]
    # With no merged cell to go by, the groups must at least tell some labels apart.
    return labels if merged or len({*labels} - {""}) > len({*lower} - {""}) else None


def _is_label(cell: str) -> bool:
    return not is_figure(cell) or bool(re.fullmatch(r"(19|20)\d\d", cell))
