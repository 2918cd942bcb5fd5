"""Running relations on DuckDB."""

import json
import math
from collections.abc import Sequence
from datetime import date, time
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb

from specgen.data.sql import SQL_TYPES, first_line, open_sealed, quoted
from specgen.diagnostics import PlanError
from specgen.engine.functions import sql
from specgen.engine.relation import Relation
from specgen.engine.sql_text import sql_text
from specgen.spec.types import Column

_QUERIES_KEPT = 20


class Database:
    def __init__(self, path: Path, memory_mb: int) -> None:
        self._connection = open_sealed(path, memory_limit=f"{memory_mb}MB")
        self._stored: list[str] = []
        self.queries: list[str] = []
        """The first few that were run since `drop_stored`."""

    def rows(self, table: Relation, most: int) -> list[list[Any]]:
        """Up to `most` rows, with numbers as int or float and dates as Python's own."""
        rows = self._select(sql_text(table.final_query().limit(most, copy=False)))
        return [[_plain(cell) for cell in row] for row in rows]

    def count(self, table: Relation) -> int:
        return int(self._select(sql_text(table.select([sql("COUNT(*)")])))[0][0])

    def store(self, columns: Sequence[Column], rows: Sequence[Sequence[Any]]) -> str:
        """Put rows in a table that lasts until `drop_stored`, and return its name."""
        name = f"#{len(self._stored)}"
        # One JSON text a column crosses far faster than bound Python values do.
        unpacked = ", ".join(
            f"unnest(from_json_strict(?, '[\"{SQL_TYPES[c.type]}\"]')) AS {quoted(c.name)}"
            for c in columns
        )
        cells = [json.dumps([as_json(_plain(row[i])) for row in rows]) for i in range(len(columns))]
        self._execute(f"CREATE TEMP TABLE {quoted(name)} AS SELECT {unpacked}", cells)
        self._stored.append(name)
        return name

    def drop_stored(self) -> None:
        self.queries = []
        while self._stored:
            self._execute(f"DROP TABLE temp.{quoted(self._stored.pop())}")

    def _select(self, query: str) -> list[tuple[Any, ...]]:
        if len(self.queries) < _QUERIES_KEPT:
            self.queries.append(query)
        return self._execute(query)

    def _execute(self, query: str, parameters: Sequence[str] = ()) -> list[tuple[Any, ...]]:
        try:
            return self._connection.execute(query, parameters).fetchall()
        except duckdb.OutOfMemoryException:
            raise PlanError("memory-limit", "The plan ran out of memory in the database.") from None
        except duckdb.Error as error:
            raise PlanError("query-failed", f"The query failed: {first_line(error)}") from None


def _plain(cell: Any) -> Any:
    if isinstance(cell, Decimal):
        return float(cell)
    return None if isinstance(cell, float) and not math.isfinite(cell) else cell


def as_json(cell: Any) -> Any:
    return cell.isoformat() if isinstance(cell, date | time) else cell
