"""The table that a reader is to fill, and what the team has said or approved about it."""

from dataclasses import dataclass
from functools import cached_property

from specgen.project.table_settings import ColumnSettings, TableSettings
from specgen.spec.columns import Column
from specgen.spec.components import Model


@dataclass(frozen=True)
class Target:
    table: str
    settings: TableSettings
    approved: Model | None = None
    """Its model in spec.yaml. Plans rely on that, so a file is read to fit it where it can be."""
    hidden: frozenset[str] = frozenset()
    """The columns whose values are private."""

    @cached_property
    def approved_columns(self) -> dict[str, Column]:
        return {column.name: column for column in self.approved.columns} if self.approved else {}

    @cached_property
    def approved_labels(self) -> set[str]:
        return {column.label or name for name, column in self.approved_columns.items()}

    def column_settings(self, name: str) -> ColumnSettings:
        """A column's settings, with the table's where it has none of its own."""
        table, own = self.settings, self.settings.columns.get(name, ColumnSettings())
        return own.but(
            dates=own.dates or table.dates,
            decimal=own.decimal or table.decimal,
            latest_year=own.latest_year or table.latest_year,
        )
