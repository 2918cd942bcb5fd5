"""What a kind of chart provides."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from specgen.diagnostics import SpecgenError

Rows: TypeAlias = Sequence[Sequence[Any]]
Picture: TypeAlias = dict[str, Any]
"""A Vega-Lite specification, or a part of one."""
Drawing: TypeAlias = tuple[Picture, list[str]]
"""A picture, and notes on what it leaves out."""


@dataclass(frozen=True)
class Shape:
    """A table's columns, sorted into labels and the number to plot."""

    rows: Rows
    labels: list[int]
    """The positions of the label columns, with ids last."""
    value: int | None
    """The position of the last numeric column that is not an id."""

    columns: Sequence[str] = ()

    @property
    def groupings(self) -> list[int]:
        """The first labels that together tell the rows apart, or the first alone if none do."""
        for count in range(1, len(self.labels) + 1):
            keys = {repr([row[place] for place in self.labels[:count]]) for row in self.rows}
            if len(keys) == len(self.rows):
                return self.labels[:count]
        return self.labels[:1]

    def is_grouped_by(self, count: int) -> bool:
        return self.value is not None and len(self.groupings) == count

    @property
    def is_one_number_by_label(self) -> bool:
        return self.value is not None and len(self.labels) == 1

    def column(self, position: int) -> list[Any]:
        return [row[position] for row in self.rows]


@dataclass(frozen=True)
class ChartKind:
    name: str
    definition: str
    """The definition of the view `display_NAME`. Rewording it reopens that view's approvals."""
    roles: Sequence[str]
    """What each column is for: the labels, then `value`. With no roles, it takes any columns."""
    draw: Callable[[Sequence[str], Rows], Drawing]
    """Takes the names of the columns and the rows. It raises `refusal` rather than mislead."""
    suits: Callable[[Shape], bool] = lambda _: False
    """Whether to choose this kind for a table when none is asked for."""
    fits: Callable[[Shape], bool] = lambda _: True
    """Whether to offer this kind for a table that it can draw."""
    finds_columns: bool = False
    """Whether `draw` takes a whole table and picks its own columns."""


def refusal(reason: str) -> SpecgenError:
    return SpecgenError("no-chart", f"This cannot be drawn: {reason}.")
