"""The state in one SQLite file, for the processes of one host."""

import sqlite3
import threading
import time
import weakref
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from specgen.project.folder import keeping_state
from specgen.project.state.database import SECONDS_TO_WAIT, Tables, unusable
from specgen.project.state.schema import migrate

_RESTORE = "If the file is damaged, restore it from a backup. Without it, the journal is lost."


class SQLite:
    """Threads take turns on one connection, since SQLite has one writer at a time anyway."""

    def __init__(self, file: Path) -> None:
        self._file, self.where = file, str(file)
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None
        self._inode: int | None = None

    @contextmanager
    def tables(self, lock: str | None) -> Iterator[Tables]:
        with self._lock:
            try:
                connection = self._connected()
                with connection:
                    if lock is not None:
                        connection.execute("BEGIN IMMEDIATE")
                    yield Tables(connection.execute)
            except (sqlite3.Error, UnicodeDecodeError) as error:
                self._inode = None
                raise unusable(self.where, str(error), _RESTORE) from None

    def _connected(self) -> sqlite3.Connection:
        """A file that has been deleted or replaced is opened again, or writes would be lost."""
        if self._connection:
            with suppress(OSError):
                if self._file.stat().st_ino == self._inode:
                    return self._connection
            self._close()
        self._connection = None
        with keeping_state(self._file.parent):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            # SQLite does not wait for another process that is also turning WAL on.
            with FileLock(self._file.with_suffix(".lock")):
                if not self._file.exists():
                    self._file.touch(mode=0o600)  # It holds every caller's words.
                self._connection = self._connect()
            self._inode = self._file.stat().st_ino
        return self._connection

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            self._file, SECONDS_TO_WAIT, isolation_level=None, check_same_thread=False
        )
        self._close = weakref.finalize(self, connection.close)
        try:
            connection.create_function("clock", 0, lambda: time.time())
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA secure_delete = ON"
            )
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                migrate(Tables(connection.execute), self.where)
        except BaseException:
            self._close()
            raise
        return connection
