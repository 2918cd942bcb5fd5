"""The keys and columns that tie a table of nested records to its parent."""

from dataclasses import dataclass
from pathlib import Path

from specgen.data.readers.parts import ROW_ID, Child, Parent, Staged
from specgen.data.schema.profiling import is_key
from specgen.data.sql import Connection, quoted
from specgen.data.target import Target
from specgen.project.table_settings import ColumnSettings, TableSettings
from specgen.spec.columns import Column, Join
from specgen.spec.value_types import DATED
from specgen.text.english import singular
from specgen.text.names import snake_case, unused

_BARE_KEYS = ("id", "key", "code", "number", "no", "name", "date", "month", "year", ROW_ID)


@dataclass(frozen=True)
class PendingChild:
    """A child table whose parent is loaded."""

    child: Child
    path: Path
    parent: Parent | None
    """None if the file only wraps several tables."""
    parent_columns: dict[str, Column]

    @property
    def name(self) -> str:
        field = snake_case(self.child.label) or "entries"
        return f"{self.parent.table}_{field}" if self.parent else field

    def settings(self, staged: Staged) -> TableSettings:
        """The parent's columns keep their types and spellings, and its scope holds here too."""
        columns = {
            name: ColumnSettings(type=column.type, verbatim=True)
            for name, source in staged.inherited.items()
            if (column := self.parent_columns.get(source))
        }
        names = {source: name for name, source in staged.inherited.items()}
        scope = names.get(self.parent.scope, "") if self.parent else ""
        return TableSettings(columns=columns, scope=scope)

    def join(self, staged: Staged) -> Join | None:
        name, source = next(iter(staged.inherited.items()))
        if not self.parent or source not in self.parent_columns:
            return None
        return Join(column=name, table=self.parent.table, to=source)


def with_row_ids(
    connection: Connection, target: Target, columns: list[Column], key: list[str]
) -> tuple[list[Column], str]:
    """The columns of a table that has children, and the one by which they refer to its rows.

    A table with no key of one column gets row numbers, unless it was approved without them.
    """
    name = unused(ROW_ID, [column.name for column in columns])
    is_fixed = target.approved and target.settings.nested != "tables"
    if name not in target.approved_columns and (len(key) == 1 or is_fixed):
        return columns, key[0] if len(key) == 1 else ""
    table = quoted(target.table)
    connection.execute(
        f"CREATE OR REPLACE TABLE {table} AS SELECT row_number() OVER () AS {name}, * FROM {table}"
    )
    return [Column(name=name, type="integer", unique=True), *columns], name


def as_parent(table: str, key: str, scope: str) -> Parent:
    source = key or Parent.ROW_NUMBER
    name = key or ROW_ID
    columns = {f"{singular(table)}_{name}" if name in _BARE_KEYS else name: source}
    return Parent(table, columns | ({scope: scope} if scope not in ("", key) else {}), scope)


def entry_key(
    connection: Connection, target: Target, staged: Staged, columns: list[Column]
) -> list[str]:
    """What identifies an entry: its own key or `id`, or else its parent's key and its place."""
    place = next(c for c in columns if (c.label or c.name) == staged.place)
    # Several parents can have an entry for the same date, even if none do so far.
    is_period = place.type in DATED or place.name in ("year", "month")
    is_own = staged.is_keyed and not (staged.inherited and is_period)
    own = [*([place] if is_own else []), *(c for c in columns if c.name == "id")]
    if found := next((column for column in own if column.unique), None):
        return [found.name]
    key = [*list(staged.inherited)[:1], place.name]
    return key if is_key(connection, target.table, key, target.settings.scope, columns) else []
