"""Helpers for DuckDB: quoting, creating a table from rows, and opening a file read-only."""

import json
import math
import secrets
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from specgen.spec.columns import Column
from specgen.spec.value_types import TYPES

# DuckDB gives its spill files fixed names, so processes that share a file must not share a folder.
_PROCESS = secrets.token_hex(4)

Connection = duckdb.DuckDBPyConnection


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def one_row(connection: Connection, sql: str) -> tuple[Any, ...]:
    return connection.execute(sql).fetchall()[0]


def create_table(
    connection: Connection,
    name: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[Any]],
    temporary: bool = False,
) -> None:
    # Passing each column as one JSON text is far faster than binding Python values.
    unpacked = ", ".join(
        f"unnest(from_json_strict(?, '[\"{TYPES[c.type].sql}\"]')) AS {quoted(c.name)}"
        for c in columns
    )
    cells = [json.dumps([as_json(plain(row[i])) for row in rows]) for i in range(len(columns))]
    connection.execute(
        f"CREATE {'TEMP' * temporary} TABLE {quoted(name)} AS SELECT {unpacked}", cells
    )


def plain(cell: Any) -> Any:
    if isinstance(cell, Decimal):
        cell = float(cell)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def as_json(cell: Any) -> Any:
    return cell.isoformat() if isinstance(cell, date | time) else cell


def open_sealed(database: Path, timezone: str = "", **options: str) -> Connection:
    """Open a read-only connection that cannot access any other file."""
    sealed: dict[str, Any] = {"enable_external_access": False, "lock_configuration": not timezone}
    sealed["temp_directory"] = f"{database}.{_PROCESS}.tmp"
    connection = duckdb.connect(database, read_only=True, config=options | sealed)
    if timezone:  # it cannot be set until the connection is open
        connection.execute(f"SET TimeZone = {literal(timezone)}; SET lock_configuration = true")
    return connection


def first_line(error: Exception) -> str:
    return str(error).strip().split("\n")[0]
