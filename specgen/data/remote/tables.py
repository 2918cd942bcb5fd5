"""A remote table's columns, keys and foreign keys, as its source reports them."""

from specgen.records import Record
from specgen.spec.value_types import ValueType


class RemoteColumn(Record):
    label: str
    type: ValueType
    read: str
    """The source's SQL that reads the column, so that it behaves as a local one of its type."""
    required: bool = False


class Reference(Record):
    labels: list[str]
    table: str
    to: list[str]


class RemoteTable(Record):
    source: str
    name: str
    columns: dict[str, RemoteColumn]
    """By their names in snake_case."""
    keys: list[list[str]] = []
    """The labels of each set of columns that the source holds unique, its primary key first."""
    references: list[Reference] = []

    def lost_in(self, now: "RemoteTable") -> list[str]:
        """The columns and keys that plans may rely on, and that have since changed or gone."""
        columns = {column.label: column for column in now.columns.values()}
        changed = [
            f"the column {old.label}"
            for old in self.columns.values()
            if columns.get(old.label) not in (old, old.but(required=True))
        ]
        return changed + [f"the key {', '.join(key)}" for key in self.keys if key not in now.keys]
