"""Rows that a plan, a tool or a service gave, before any query has needed them in a table."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from specgen.spec.columns import Column
from specgen.spec.value_types import TYPES


@dataclass(frozen=True)
class GivenRows:
    columns: Sequence[Column]
    rows: Sequence[Sequence[Any]]

    def as_selected(self, most: int) -> list[list[Any]] | None:
        """The first rows as a query would give them, or None if only the database can say."""
        types = [column.type for column in self.columns]
        with suppress(ValueError):
            return [list(map(_as_selected, row, types)) for row in self.rows[:most]]
        return None


def _as_selected(cell: Any, value_type: str) -> Any:
    if cell is None:
        return None
    if type(cell) not in TYPES[value_type].plan:
        raise ValueError
    if isinstance(cell, list):
        return [_as_selected(item, value_type.removeprefix("list[")[:-1]) for item in cell]
    if isinstance(cell, int | float) and not abs(cell) < 2**63:
        raise ValueError
    if read := TYPES[value_type].from_text:
        cell = read(cell)
    if getattr(cell, "tzinfo", None):
        raise ValueError
    return float(cell) if value_type == "number" else cell
