"""Running relations: on DuckDB, or in the source of the remote tables that they read."""

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any

import duckdb
from sqlglot import exp

from specgen.data.catalog import Catalog
from specgen.data.sql import create_table, first_line, open_sealed, plain, quoted
from specgen.diagnostics import PlanError
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.relation import Relation
from specgen.engine.worker.exact_numbers import with_decimals, without_noise
from specgen.engine.worker.given_rows import GivenRows
from specgen.engine.worker.sql_templates import SqlTemplates
from specgen.engine.worker.sql_text import sql_text
from specgen.project.settings import Settings
from specgen.spec.columns import Column
from specgen.telemetry.timings import timed

if TYPE_CHECKING:
    from specgen.engine.worker.pushdown import Pushdown

_QUERIES_KEPT = 20
_EXACT_FLOATS = 2**53
"""A whole number above this would lose digits as a float."""


class Database:
    def __init__(self, catalog: Catalog, settings: Settings) -> None:
        memory = f"{settings.limits.memory_mb // 2}MB"
        self._connection = open_sealed(catalog.database, settings.timezone, memory_limit=memory)
        self.zone = settings.zone
        self._pushdown: Pushdown | None = None
        if catalog.remote:
            from specgen.engine.worker import pushdown  # a domain of files need not wait for this

            self._pushdown = pushdown.Pushdown(self._connection, catalog.remote, settings)
        self._templates = SqlTemplates()
        self._stored: list[str] = []
        self._given: dict[str, GivenRows] = {}
        """Making a table costs more than a call to a service, so it waits for the first query."""
        self.queries: list[str] = []
        """The first few of this plan's, in DuckDB's dialect wherever they ran."""

    def begin_plan(self) -> None:
        self.queries = []
        if self._pushdown:
            self._pushdown.begin_plan()

    def interrupt(self) -> None:
        self._connection.interrupt()
        if self._pushdown:
            self._pushdown.interrupt()

    def rows(self, table: Relation, most: int) -> list[list[Any]]:
        """Up to `most` rows, with numbers as int or float and dates as Python's own."""
        given = self._given.get(table.query.name) if isinstance(table.query, exp.Table) else None
        is_unchanged = given and table.names == [column.name for column in given.columns]
        if given and is_unchanged and (selected := given.as_selected(most)) is not None:
            return selected
        # Given a bare number, SQLGlot would start its parser.
        query = table.final_query().limit(exp.Literal.number(most), copy=False)
        rows = self._select(query, [f.type for f in table.fields])
        cells = [[plain(cell) for cell in row] for row in rows]
        for place, field in enumerate(table.fields):
            for row in cells if field.type == "number" and not field.stored_as else ():
                row[place] = without_noise(row[place])
        return cells

    def count(self, table: Relation) -> int:
        return int(self._select(table.select([sql("COUNT(*)")]), ["integer"])[0][0])

    def store(self, columns: Sequence[Column], rows: Sequence[Sequence[Any]]) -> str:
        """Put rows in a table that lasts until `drop_stored`, and return its name."""
        name = f"#{len(self._stored) + len(self._given)}"
        self._given[name] = GivenRows(columns, rows)
        return name

    def drop_stored(self) -> None:
        self._given = {}
        with _as_plan_errors():
            while self._stored:
                with suppress(duckdb.InterruptException):  # It must not outlive a stopped plan.
                    self._connection.execute(
                        f"DROP TABLE IF EXISTS temp.{quoted(self._stored[-1])}"
                    )
                    self._stored.pop()

    def _select(self, query: exp.Query, types: Sequence[str]) -> Sequence[Sequence[Any]]:
        text = self._templates.exact_text(query)
        if len(self.queries) < _QUERIES_KEPT:
            self.queries.append(text)
        with timed("query"), _as_plan_errors():
            for name, given in [*self._given.items()]:
                self._stored.append(name)
                del self._given[name]
                create_table(self._connection, name, given.columns, given.rows, temporary=True)
            rows = self._pushdown.rows(query, with_decimals(query)) if self._pushdown else None
            if rows is None:
                return self._locally(text, query)
        return [list(map(self._as_local, row, types)) for row in rows]

    def _locally(self, exact: str, query: exp.Query) -> Sequence[Sequence[Any]]:
        """A product that has too many digits for a decimal is computed in floating point."""
        try:
            return self._connection.execute(exact).fetchall()
        except (duckdb.OutOfRangeException, duckdb.ConversionException):
            if (inexact := sql_text(query)) == exact:
                raise
            self.queries = [inexact if text == exact else text for text in self.queries]
            return self._connection.execute(inexact).fetchall()

    def _as_local(self, cell: Any, field_type: str) -> Any:
        """PostgreSQL gives sums of integers as decimals, and moments with their zone."""
        if isinstance(cell, datetime) and cell.tzinfo:
            return cell.astimezone(self.zone).replace(tzinfo=None)
        if isinstance(cell, Decimal | float) and not math.isfinite(cell):
            return None
        if isinstance(cell, Decimal) and abs(cell) > _EXACT_FLOATS and cell == int(cell):
            return int(cell)
        return int(cell) if field_type == "integer" and isinstance(cell, Decimal | float) else cell


@contextmanager
def _as_plan_errors() -> Iterator[None]:
    try:
        yield
    except duckdb.OutOfMemoryException:
        raise PlanError("memory-limit", "The plan ran out of memory in the database.") from None
    except duckdb.Error as error:
        raise PlanError("query-failed", f"The query failed: {first_line(error)}") from None
