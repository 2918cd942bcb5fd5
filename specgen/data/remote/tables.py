"""What a source says of one of its tables."""

from specgen.records import Record
from specgen.spec.value_types import ValueType


class RemoteColumn(Record):
    label: str
    type: ValueType
    read: str
    """The source's SQL for its value, as that type is in a table from a file."""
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
        """What plans may rely on, and the source no longer promises."""
        columns = {column.label: column for column in now.columns.values()}
        changed = [
            f"the column {old.label}"
            for old in self.columns.values()
            if columns.get(old.label) not in (old, old.but(required=True))
        ]
        return changed + [f"the key {', '.join(key)}" for key in self.keys if key not in now.keys]
