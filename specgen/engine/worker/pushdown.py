"""Running a query that reads a remote table: whole, in that table's source."""

import time
from collections.abc import Mapping
from contextlib import suppress
from functools import cache

from duckdb.sqltypes import DuckDBPyType
from sqlglot import exp

from specgen.data.remote.backend import Backend, Rows
from specgen.data.remote.connecting import connect
from specgen.data.remote.tables import RemoteTable
from specgen.data.sql import Connection, quoted
from specgen.data.types.column_types import stored_type
from specgen.diagnostics import PlanError
from specgen.engine.kernel.relation import Sql, in_code_point_order, named
from specgen.engine.worker.sql_text import sql_text, sql_tree
from specgen.project.settings import Settings
from specgen.spec.value_types import TYPES
from specgen.text.english import listed


class Pushdown:
    def __init__(
        self, local: Connection, tables: Mapping[str, RemoteTable], settings: Settings
    ) -> None:
        self._local, self._tables, self._settings = local, tables, settings
        self._backends: dict[str, Backend] = {}
        self._confirmed: set[str] = set()
        self._deadline = 0.0
        # A Spark in this process takes too long to start for any plan's time limit.
        for source in {t.source for t in tables.values() if not settings.sources[t.source].url_env}:
            with suppress(PlanError):  # the first plan that needs it says why
                self._backends[source] = connect(source, settings)

    def begin_plan(self) -> None:
        self._confirmed.clear()
        self._deadline = time.monotonic() + self._settings.limits.seconds

    def interrupt(self) -> None:
        for backend in [*self._backends.values()]:
            with suppress(Exception):  # The source's own time limit still ends the query.
                backend.interrupt()

    def rows(self, query: exp.Query, exact: exp.Query) -> Rows | None:
        """None if the query reads no remote table. `exact` is the same query, in decimals."""
        found: dict[int, set[str]] = {}
        read = self._remote_tables(query, found)
        if not read:
            return None
        source, *others = sorted({self._tables[table].source for table in read})
        if others:
            message = f"One query cannot read both {listed([source, *others])}."
            hint = "Take the values of one with column/3, and filter the other by them."
            raise PlanError("two-sources", message, hint=hint)
        for table in sorted(read - self._confirmed):
            self._confirm(table)
        if self._backend(source).dialect.has_exact_decimals:
            self._remote_tables(query := exact, found)

        def in_the_source(node: Sql) -> Sql | None:
            if isinstance(node, exp.Table) and node.name in read:
                rows = self._backends[source].scan(self._tables[node.name])
            elif isinstance(node, exp.Table | exp.Subquery) and not found[id(node)]:
                rows = self._sent(node, self._backends[source])
            else:
                return None
            return exp.Subquery(this=rows, alias=node.args["alias"].copy())

        tree = sql_tree(query, in_the_source)
        return self._backend(source).rows(tree)

    def _remote_tables(self, node: Sql, found: dict[int, set[str]]) -> set[str]:
        """`found` gets those under each node, by its identity."""
        if id(node) not in found:
            own = {node.name} & self._tables.keys() if isinstance(node, exp.Table) else set()
            found[id(node)] = own.union(
                *[self._remote_tables(n, found) for n in node.iter_expressions()]
            )
        return found[id(node)]

    def _backend(self, source: str) -> Backend:
        """The query gets only the time that the plan has left."""
        if source not in self._backends:
            self._backends[source] = connect(source, self._settings)
        self._backends[source].seconds = max(self._deadline - time.monotonic(), 0.001)
        return self._backends[source]

    def _confirm(self, table: str) -> None:
        """A key that has been dropped since the build would let a sum count rows twice."""
        built = self._tables[table]
        if lost := built.lost_in(self._backend(built.source).describe(built.name)):
            message = f"{table} has changed in {built.source} since the build: {listed(lost)}."
            raise PlanError("source-changed", message, hint="Run specgen build again.")
        self._confirmed.add(table)

    def _sent(self, local: Sql, backend: Backend) -> exp.Select:
        """A part of the query that reads only local rows, run here and written out as values."""
        most = self._settings.limits.sent_rows
        part = self._local.sql(
            sql_text(exp.Select(expressions=[exp.Star()], from_=exp.From(this=local)))
        )
        columns = list(zip(part.columns, part.types, strict=True))
        as_text = (f"CAST({quoted(n)} AS TEXT{'[]' * (t.id == 'list')})" for n, t in columns)
        rows = part.limit(most + 1).project(", ".join(as_text)).fetchall()
        if len(rows) > most:
            message = f"A local table of over {most:,} rows would be sent to {backend.name}."
            hint = "Filter or summarize it first, or raise limits.sent_rows in domain.yaml."
            raise PlanError("row-limit", message, hint=hint)
        selected = [named(_typed(n, name, kind), name) for n, (name, kind) in enumerate(columns)]
        values = backend.values(rows or [(None,) * len(columns)])
        return exp.select(*selected).from_(values).where(exp.Boolean(this=bool(rows)))


def _typed(position: int, name: str, stored: DuckDBPyType) -> Sql:
    if stored.id == "null":
        return exp.Null()
    kind = str(stored) if stored.id == "decimal" else TYPES[stored_type(stored)].sql
    cell = exp.Cast(this=exp.column(f"c{position}"), to=_data_type(kind).copy())
    carries_order = name.startswith("#") and stored.id == "varchar"
    return in_code_point_order(cell) if carries_order else cell


@cache
def _data_type(name: str) -> exp.DataType:
    return exp.DataType.build(name, dialect="duckdb")
