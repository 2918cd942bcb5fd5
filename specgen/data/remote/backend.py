"""The base class of SQL back ends, which run read-only queries under a time limit."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

import sqlglot
from sqlglot import exp

from specgen.data.remote.tables import RemoteColumn, RemoteTable
from specgen.data.remote.translation import Dialect
from specgen.diagnostics import PlanError
from specgen.project.source_settings import SourceSettings
from specgen.text.names import distinct_names

Rows = list[tuple[Any, ...]]
_WRITES = (exp.DML, exp.DDL, exp.Command, exp.Into, exp.Lock)


class _CommonSettings(SourceSettings, extra="forbid"):
    """The settings of a back end that has none of its own."""


class Backend(ABC):
    """A connection to one source. A subclass names its `kind`, as domain.yaml spells it."""

    kinds: ClassVar[dict[str, type["Backend"]]] = {}
    dialect: ClassVar[Dialect]
    settings_type: ClassVar[type[SourceSettings]] = _CommonSettings
    timezone = "UTC"
    """The domain's, in which a query cuts moments into days and months."""

    def __init_subclass__(cls, kind: str) -> None:
        Backend.kinds[kind] = cls

    def __init__(self, name: str, settings: SourceSettings, seconds: float) -> None:
        self.name, self.settings, self.seconds = name, settings, seconds
        self._url = os.environ.get(settings.url_env, "")
        self._secrets: Iterable[str] = ()
        if settings.url_env and not self._url:
            raise self._unreachable(f"{settings.url_env} is not set.")

    def use_timezone(self, name: str) -> None:
        self.timezone = name

    def table(self, name: str) -> exp.Table:
        return exp.table_(name, db=self.settings.namespace or None, quoted=True)

    def rows(self, query: exp.Expr) -> Rows:
        """Run a query that is written in DuckDB's dialect. Only its result is transferred."""
        if not isinstance(query, exp.Query) or query.find(*_WRITES):
            raise PlanError("not-allowed", f"{self.name} is only read, and this is not a query.")
        return self._run(self.dialect.translate(query))

    def scan(self, table: RemoteTable) -> exp.Select:
        """A query for the table's rows, with the column names and types that plans use."""
        reads = (exp.alias_(exp.Var(this=c.read), n, quoted=True) for n, c in table.columns.items())
        return exp.select(*reads).from_(self.table(table.name))

    def values(self, rows: Rows) -> exp.Var:
        """A VALUES table of texts and lists of texts, with the columns c0, c1 and so on."""
        writer = sqlglot.Dialect.get_or_raise(self.dialect.name).generator()

        def written(cell: Any) -> str:
            if isinstance(cell, list):
                return self.dialect.text_list.format(", ".join(map(written, cell)))
            return "NULL" if cell is None else writer.sql(exp.Literal.string(cell))

        listing = ", ".join(f"({', '.join(map(written, row))})" for row in rows)
        names = ", ".join(f"c{position}" for position in range(len(rows[0])))
        return exp.Var(this=f"(VALUES {listing}) AS sent({names})")

    def sample(self, table: RemoteTable, about: int) -> Rows:
        """A repeatable sample from across the table, of at most twice `about` rows."""
        query = self.scan(table)
        if (estimate := self.estimated_rows(table.name)) > 2 * about:
            percent = exp.Literal.number(f"{100 * about / estimate:.12f}")
            method, seed = exp.var("SYSTEM"), exp.Literal.number(1)  # reads only the chosen pages
            sample = exp.TableSample(method=method, percent=percent, seed=seed)
            query.args["from_"].this.set("sample", sample)
        return self.rows(query.limit(2 * about))

    def describe(self, name: str) -> RemoteTable:
        columns = self._columns(name)
        names = distinct_names([column.label for column in columns])
        return RemoteTable(
            source=self.name, name=name, columns=dict(zip(names, columns, strict=True))
        )

    def interrupt(self) -> None:  # noqa: B027
        """From another thread, end the query that is running, if the source has a way to."""

    @abstractmethod
    def estimated_rows(self, name: str) -> int:
        """The table's approximate number of rows, or 0 if it cannot be sampled."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _columns(self, name: str) -> list[RemoteColumn]: ...

    @abstractmethod
    def _run(self, sql: str) -> Rows: ...

    def _unreachable(self, problem: str) -> PlanError:
        return PlanError("unreachable", f"The source {self.name} cannot be reached: {problem}")

    def _not_installed(self) -> PlanError:
        hint = f"Install it with: pip install 'specgen[{self.settings.kind}]'"
        return PlanError("missing-program", f"The source {self.name} needs a driver.", "", hint)

    def _too_slow(self) -> PlanError:
        hint = "limits.seconds in domain.yaml sets that."
        return PlanError("time-limit", f"{self.name} did not answer in the time given.", hint=hint)

    def _failed(self, error: Exception) -> PlanError:
        return PlanError(
            "query-failed", f"The query failed in {self.name}: {self._redacted(error)}"
        )

    def _redacted(self, error: Exception) -> str:
        """A driver's error message, without any credentials that it quotes."""
        text = str(error)
        for secret in sorted(filter(None, [self._url, *self._secrets]), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text.strip().partition("\n")[0]
