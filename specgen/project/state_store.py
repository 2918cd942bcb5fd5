"""What a running agent keeps: proposals and the journal. It is a record, and never a cache.

Statements are written in the SQL that SQLite and PostgreSQL share, with `?` for each value. A
change of state is an UPDATE that names the state it expects, and its row count says who won.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import writing
from specgen.project.folder import Folder
from specgen.project.state_schema import MIGRATIONS
from specgen.project.storage import require_format

_SECONDS_TO_WAIT = 30


class Transaction:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    def rows(self, statement: str, *values: Any) -> list[dict[str, Any]]:
        cursor = self._connection.execute(statement, values)
        names = [column[0] for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor]

    def change(self, statement: str, *values: Any) -> int:
        """Returns the number of rows that it changed."""
        return self._connection.execute(statement, values).rowcount


class StateStore:
    """One domain's state, in SQLite. Threads and processes may share it."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._home = folder, os.environ.get("SPECGEN_STATE_DIR")
        self._file = Path(self._home or folder.state).absolute() / "state.sqlite"

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """It is on disk when the block ends, and undone if the block raises."""
        try:
            with closing(self._connect()) as connection:
                connection.execute("BEGIN IMMEDIATE")
                transaction = Transaction(connection)
                self._migrate(transaction)
                yield transaction
                connection.execute("COMMIT")
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self.damaged(str(error)) from None

    def damaged(self, reason: str) -> SpecgenError:
        message = f"the proposals and the journal cannot be used ({reason})."
        hint = "If the file is damaged, restore it from a backup. Without it, the journal is lost."
        return SpecgenError("bad-state", message, str(self._file), hint)

    def _connect(self) -> sqlite3.Connection:
        if not self._file.exists():
            if not self._home:
                self._folder.make_state()
            with writing(self._file):
                self._file.parent.mkdir(parents=True, exist_ok=True)
                self._file.touch(mode=0o600)  # It holds every caller's arguments.
        return sqlite3.connect(self._file, timeout=_SECONDS_TO_WAIT, isolation_level=None)

    def _migrate(self, transaction: Transaction) -> None:
        transaction.change("CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)")
        (found,) = transaction.rows("SELECT count(*) AS version FROM migrations")
        require_format(found["version"], len(MIGRATIONS), str(self._file))
        for version in range(found["version"], len(MIGRATIONS)):
            for statement in MIGRATIONS[version]:
                transaction.change(statement)
            transaction.change("INSERT INTO migrations (version) VALUES (?)", version + 1)
