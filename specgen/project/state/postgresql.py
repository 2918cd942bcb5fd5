"""The state in PostgreSQL, for replicas on several hosts.

Nothing is left in a session, neither a setting, a lock nor a prepared statement, so the address may
be that of a PgBouncer that pools transactions.
"""

import weakref
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import psycopg
from psycopg_pool import ConnectionPool

from specgen.diagnostics import StateError
from specgen.project.state.database import SECONDS_TO_WAIT, Tables, unusable
from specgen.project.state.schema import migrate
from specgen.text.names import digest

_MOST_CONNECTIONS = 8
_CONNECT_SECONDS = 5
_OPTIONS: dict[str, Any] = {
    "autocommit": True,
    "prepare_threshold": None,
    "client_encoding": "utf8",
    "connect_timeout": _CONNECT_SECONDS,
    "tcp_user_timeout": SECONDS_TO_WAIT * 1000,
}
_CLOCK = "CAST(extract(epoch FROM clock_timestamp()) AS DOUBLE PRECISION)"
# Each statement after the lock sees all that the lock's last holder wrote. A replica that freezes
# while it holds one is cut off before the others stop waiting.
_BEGIN = f"""
BEGIN ISOLATION LEVEL READ COMMITTED;
SET LOCAL lock_timeout = '{SECONDS_TO_WAIT}s';
SET LOCAL idle_in_transaction_session_timeout = '{SECONDS_TO_WAIT // 2}s';
SELECT pg_advisory_xact_lock({{}})"""


class PostgreSQL:
    where = "SPECGEN_STATE_URL"

    def __init__(self, url: str) -> None:
        self._secrets = _secrets_in(url)
        # A pool would only time out, where a connection of our own says what is wrong.
        with self._reporting(), psycopg.connect(url, **_OPTIONS) as connection:
            connection.execute(_begin("migrations"))
            migrate(Tables(partial(_execute, connection)), self.where)
        self._pool = ConnectionPool(
            url,
            kwargs=_OPTIONS,
            min_size=1,
            max_size=_MOST_CONNECTIONS,
            timeout=2 * _CONNECT_SECONDS,
            reconnect_timeout=_CONNECT_SECONDS,  # Longer, and its pauses would outlast an outage.
            open=True,
        )
        weakref.finalize(self, self._pool.close)

    @contextmanager
    def tables(self, lock: str | None) -> Iterator[Tables]:
        opening = "" if lock is None else _begin(lock)
        with self._reporting(), ExitStack() as stack:
            connection = stack.enter_context(self._pool.connection())
            try:
                connection.execute(opening)
            except psycopg.Error:
                if not connection.closed:
                    raise
                # Nothing has been done yet. Whatever dropped this one has dropped the others too.
                stack.close()
                self._pool.check()
                connection = stack.enter_context(self._pool.connection())
                connection.execute(opening)
            yield Tables(partial(_execute, connection))
            connection.commit()  # Unlike leaving the block, this fails if the connection is lost.

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            reason = str(error).partition("\n")[0]
            for secret in self._secrets:
                reason = reason.replace(secret, "***")
            hint = "Check that PostgreSQL is running there, and that this user may create tables."
            raise unusable(self.where, reason, hint) from None


def _begin(lock: str) -> str:
    return _BEGIN.format(int(digest("specgen", lock), 16) >> 1)


def _execute(connection: psycopg.Connection[Any], statement: str, values: Sequence[Any]) -> Any:
    return connection.execute(statement.replace("?", "%s").replace("clock()", _CLOCK), values)


def _secrets_in(url: str) -> list[str]:
    try:
        parts = psycopg.conninfo.conninfo_to_dict(url)
    except (psycopg.Error, UnicodeError):  # Its message would quote part of the URL.
        parts = {}
    # After an unescaped @ or /, the rest of a password is taken for the host or the database.
    if not parts or any("@" in str(parts.get(key)) for key in ("host", "port", "dbname")):
        message = "this is not a URL such as postgresql://user:password@host/database."
        raise StateError("bad-state", message, PostgreSQL.where)
    return [str(parts[key]) for key in ("password", "sslpassword") if parts.get(key)]
