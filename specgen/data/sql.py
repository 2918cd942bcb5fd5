"""The little that every user of DuckDB here shares."""

from pathlib import Path
from typing import Any

import duckdb

from specgen.spec.types import ValueType

Connection = duckdb.DuckDBPyConnection

SQL_TYPES: dict[ValueType, str] = {
    "text": "VARCHAR",
    "integer": "BIGINT",
    "number": "DOUBLE",
    "boolean": "BOOLEAN",
    "date": "DATE",
    "timestamp": "TIMESTAMP",
    "time": "TIME",
    "list[text]": "VARCHAR[]",
    "list[integer]": "BIGINT[]",
    "list[number]": "DOUBLE[]",
}


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def one_row(connection: Connection, sql: str) -> tuple[Any, ...]:
    return connection.execute(sql).fetchall()[0]


def open_sealed(database: Path, **options: str) -> Connection:
    """A connection that can change no table, and reach no other file."""
    sealed: dict[str, Any] = {"enable_external_access": False, "lock_configuration": True}
    return duckdb.connect(database, read_only=True, config=options | sealed)


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0]
