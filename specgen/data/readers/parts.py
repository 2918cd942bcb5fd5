"""What a reader returns: the tables of a file, each with a function that stages its rows."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import ClassVar, TypeAlias

import duckdb

from specgen.data.notices import Notice, Warn
from specgen.data.readers.raw_rows import Stage
from specgen.data.sql import first_line, quoted
from specgen.data.target import Target
from specgen.diagnostics import SpecgenError
from specgen.project.table_settings import TableSettings

ROW_ID = "row_id"
"""The column of row numbers that a table gets if it has child tables and no key."""


@dataclass(frozen=True)
class Parent:
    """A loaded table, as its child tables see it."""

    ROW_NUMBER: ClassVar[str] = "parent_row"

    table: str
    columns: dict[str, str]
    """Its key, and then any scope column, each by the name that a child table gives it."""
    scope: str

    @property
    def numbered_rows(self) -> str:
        kept = [quoted(name) for name in self.columns.values() if name != self.ROW_NUMBER]
        selected = ", ".join([f"row_number() OVER () AS {self.ROW_NUMBER}", *kept])
        return f"(SELECT {selected} FROM {quoted(self.table)})"


@dataclass(frozen=True)
class Child:
    """A table of the records that are nested in one field of another table."""

    label: str
    stage: Callable[[Stage, Parent | None], "Staged"]


@dataclass(frozen=True)
class Staged:
    """A table whose rows are now in the view `raw`."""

    labels: list[str]
    notes: list[Notice] = field(default_factory=list)
    separator: str = ""
    children: list[Child] = field(default_factory=list)
    """With no labels, the file only wraps these, and each is a table in its own right."""
    moved: frozenset[str] = frozenset()
    """The labels of columns that are left out, since child tables hold their values."""
    inherited: dict[str, str] = field(default_factory=dict)
    """In a child table, the columns that come from its parent, with their names there."""
    place: str = ""
    """The label of each entry's position in its list, or of its key in its object."""
    is_keyed: bool = False
    percents: frozenset[int] = frozenset()
    """The columns of a sheet whose fractions are staged as the percentages that it shows."""


@dataclass(frozen=True)
class Part:
    """One table of a file."""

    path: Path
    name: str
    """Its name inside the file. Without one it is named after the file."""
    stage: Callable[[Stage, Target], Staged]
    declared: TableSettings = field(default_factory=TableSettings)
    """The keys and types that a database file declares for the table."""


Reader: TypeAlias = Callable[[Path, Stage, Warn], AbstractContextManager[list[Part]]]


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, sqlite3.Error, UnicodeDecodeError) as error:
        problem = first_line(error)
        if re.search("Could not write|No space left|File too large", problem):
            raise SpecgenError("unwritable", f"cannot be loaded: {problem}", str(path)) from None
        raise SpecgenError("bad-table", f"cannot be read: {problem}", str(path)) from None
