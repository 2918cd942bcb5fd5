"""What a proposal may look at: a table's names, its descriptions, and a sample of its rows."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from specgen.data.schema.profiling import is_identifier
from specgen.data.sql import Connection, one_row, quoted
from specgen.spec.columns import Column
from specgen.spec.components import Model
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.english import stems

_CALENDAR_PARTS = ("year", "quarter", "month", "week", "day")
_CODED = ("status", "type", "flag", "tier")


def vocabulary(text: str) -> frozenset[str]:
    return frozenset(stems(text))


def has_word(text: str, words: Collection[str]) -> bool:
    return any(word in words for word in stems(text))


def says(description: str, pattern: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", description, re.IGNORECASE))


@dataclass(frozen=True)
class Evidence:
    connection: Connection
    model: Model
    models: Mapping[str, Model]
    rows: int
    """0 for a table that is only declared. Its names are then all that there is to go by."""

    @property
    def dates(self) -> list[Column]:
        return [column for column in self.model.columns if column.type in DATED]

    @property
    def measures(self) -> list[Column]:
        """The numbers that are quantities, and not keys, references or parts of a date."""
        model = self.model
        others = {*model.known_key, model.scope, *(join.column for join in model.all_joins)}
        return [
            column
            for column in self.model.columns
            if column.type in NUMERIC and column.name not in {*others, *_CALENDAR_PARTS}
            if not is_identifier(column.name) and not column.name.endswith(_CODED)
        ]

    def ask(self, selected: str, **columns: str) -> tuple[Any, ...]:
        """One row of aggregates over the table. `{name}` stands for the column given as `name`."""
        filled = selected.format(**{key: quoted(name) for key, name in columns.items()})
        return one_row(self.connection, f"SELECT {filled} FROM {quoted(self.model.table)}")
