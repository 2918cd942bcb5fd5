"""One domain's state. It is a record, and never a cache."""

import hashlib
import json
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from specgen.diagnostics import SpecgenError, StateError
from specgen.project.folder import Folder
from specgen.project.state.database import Database, Tables, unusable
from specgen.project.state.sqlite import SQLite
from specgen.project.storage import read_spec

Stored = TypeVar("Stored", bound=BaseModel)
_OPENING = threading.Lock()


class StateStore:
    """It is cheap to make: those of one process share their connections."""

    def __init__(self, folder: Folder) -> None:
        self._folder = folder

    @contextmanager
    def transaction(self, lock: str) -> Iterator[Tables]:
        """Transactions that name one lock run in turn on all hosts, so each may read, then write.

        It is on disk when the block ends, and undone if the block raises. They cannot be nested.
        """
        with self._database().tables(lock) as tables:
            yield tables

    def rows(self, statement: str, *values: Any) -> list[dict[str, Any]]:
        with self._database().tables(None) as tables:
            return tables.rows(statement, *values)

    def now(self) -> float:
        with self._database().tables(None) as tables:
            return tables.now()

    def read(self, shape: type[Stored], content: Any) -> Stored:
        try:
            return shape.model_validate_json(content)
        except ValidationError:
            raise self.damaged("a record cannot be read") from None

    def damaged(self, reason: str) -> StateError:
        return unusable(self.where, reason, "Restore it from a backup.")

    @property
    def where(self) -> str:
        return "SPECGEN_STATE_URL" if self._folder.state_url else str(self._file)

    @property
    def _file(self) -> Path:
        return (self._folder.state_dir or self._folder.state).absolute() / "state.sqlite"

    def _database(self) -> Database:
        folder = self._folder
        is_outside = not folder.keeps_its_own_state
        if not is_outside and not self._file.exists():
            folder.make_state()
        spec_file = folder.spec_file if is_outside and folder.spec_file.exists() else None
        with _OPENING:
            return _open(folder.state_url or self._file, spec_file, os.getpid())


def owner_of(user: str, scope: str | None) -> str:
    """The key of one user in one scope, whatever the length and the characters of their names."""
    return hashlib.sha256(json.dumps([user, scope]).encode()).hexdigest()


def as_content(record: BaseModel, **options: Any) -> str:
    """JSON, in which a NUL is escaped, as PostgreSQL needs."""
    try:
        return record.model_dump_json(**options)
    except ValueError:
        message = "A text has half of a character (a lone surrogate), and cannot be stored."
        raise SpecgenError("bad-value", message) from None


@lru_cache(maxsize=32)
def _open(place: str | Path, spec_file: Path | None, _process: int) -> Database:
    """A forked process opens its own, since it must not use its parent's connections."""
    database = SQLite(place) if isinstance(place, Path) else _postgresql(place)
    if spec_file:
        _require_domain(database, read_spec(spec_file).name)
    return database


def _postgresql(url: str) -> Database:
    try:
        from specgen.project.state.postgresql import PostgreSQL
    except ImportError:
        message, hint = "PostgreSQL needs psycopg.", "Run: pip install 'specgen[postgresql]'"
        raise StateError("bad-state", message, "SPECGEN_STATE_URL", hint) from None
    return PostgreSQL(url)


def _require_domain(database: Database, name: str) -> None:
    """A store outside a folder belongs to the first domain that uses it, and to its copies."""
    with database.tables("domain") as tables:
        found = [row["name"] for row in tables.rows("SELECT name FROM specgen_domain")]
        if not found:
            tables.change("INSERT INTO specgen_domain (name) VALUES (?)", json.dumps(name))
    if found and found[0] != json.dumps(name):
        message = f"this is the state of the domain {found[0]}, and not of {json.dumps(name)}."
        hint = (
            "Give each domain a SPECGEN_STATE_DIR or a database of its own. If the two are one"
            f" domain, write `name: {found[0]}` in domain.yaml, and build again."
        )
        raise StateError("other-domain", message, database.where, hint)
