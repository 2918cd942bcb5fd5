"""A remote table's columns, keys and foreign keys, as its source reports them."""

from collections.abc import Collection

from specgen.records import Record
from specgen.spec.value_types import ValueType

FLOAT_DIGITS = 15
"""A column of whole numbers with more digits than this is read as integers, to keep them all."""


class RemoteColumn(Record):
    label: str
    type: ValueType
    read: str
    """The source's SQL that reads the column, so that it behaves as a local one of its type."""
    required: bool = False
    order: list[str] | None = None
    """As `Column.order`."""
    kind: str = ""
    """The source's name for a type that specgen lacks."""
    caveat: str = ""
    """The code of a notice on how it is read."""
    left_out: str = ""
    """The code of a notice on why it is not read."""

    @classmethod
    def foreign(cls, label: str, kind: str, read: str) -> "RemoteColumn":
        """A type that specgen lacks. Its text can be shown and matched, but not ordered."""
        return cls(label=label, type="text", read=read, order=[], kind=kind, caveat="foreign-type")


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
    left_out: dict[str, str] = {}
    """The columns that are not read, each with the code of a notice unless a setting skips it."""

    def without(self, skipped: Collection[str]) -> "RemoteTable":
        """The table with only the columns that can be read, less those that a setting skips."""
        left_out = {
            name: column.left_out for name, column in self.columns.items() if column.left_out
        }
        left_out |= dict.fromkeys(skipped, "")
        columns = {name: column for name, column in self.columns.items() if name not in left_out}
        return self.but(columns=columns, left_out=left_out)

    def lost_in(self, now: "RemoteTable") -> list[str]:
        """The columns and keys that plans may rely on, and that have since changed or gone."""
        columns = {column.label: column for column in now.columns.values()}
        changed = [
            f"the column {old.label}"
            for old in self.columns.values()
            if columns.get(old.label) not in (old, old.but(required=True))
        ]
        return changed + [f"the key {', '.join(key)}" for key in self.keys if key not in now.keys]
