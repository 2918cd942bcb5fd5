"""What the state store needs of a database.

Statements are written in the SQL that SQLite and PostgreSQL share, with `?` for each value, and
`clock()` for the time at the database, on which every replica agrees.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, Protocol

from specgen.diagnostics import StateError

SECONDS_TO_WAIT = 30


class Tables:
    """The store's tables, as one transaction or one read sees them."""

    def __init__(self, execute: Callable[[str, Sequence[Any]], Any]) -> None:
        self._execute = execute

    def rows(self, statement: str, *values: Any) -> list[dict[str, Any]]:
        cursor = self._execute(statement, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def change(self, statement: str, *values: Any) -> int:
        """Returns the number of rows that it changed."""
        return int(self._execute(statement, values).rowcount)

    def now(self) -> float:
        return float(self.rows("SELECT clock() AS now")[0]["now"])


class Database(Protocol):
    where: str
    """How a message names it."""

    def tables(self, lock: str | None) -> AbstractContextManager[Tables]:
        """A transaction that excludes all others with this lock. With no lock, only to read."""


def unusable(where: str, reason: str, hint: str) -> StateError:
    return StateError("bad-state", f"the stored state cannot be used ({reason}).", where, hint)
