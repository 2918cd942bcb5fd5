"""What a reader returns: the tables of a file, each with a function that stages its rows."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeAlias

import duckdb

from specgen.data.notices import Notice, Warn
from specgen.data.readers.raw_rows import Stage
from specgen.data.sql import first_line
from specgen.diagnostics import SpecgenError
from specgen.project.table_settings import TableSettings


@dataclass(frozen=True)
class Staged:
    """A table whose rows are now in the view `raw`."""

    labels: list[str]
    notes: list[Notice] = field(default_factory=list)
    separator: str = ""


@dataclass(frozen=True)
class Part:
    """One table of a file."""

    path: Path
    name: str
    """Its name inside the file. Without one it is named after the file."""
    stage: Callable[[Stage, str, TableSettings], Staged]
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
