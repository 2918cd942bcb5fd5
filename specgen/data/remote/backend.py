"""What specgen asks of a remote database: to answer a query, changing nothing, in limited time."""

import os
from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any, ClassVar

from sqlglot import exp

from specgen.data.remote.translation import Dialect, translated
from specgen.diagnostics import PlanError, SpecgenError
from specgen.spec.source_settings import SourceSettings
from specgen.spec.types import Column

Rows = list[tuple[Any, ...]]
_WRITES = (exp.DML, exp.DDL, exp.Command, exp.Into, exp.Lock)


class Backend(ABC):
    dialect: ClassVar[Dialect]

    def __init__(self, name: str, settings: SourceSettings, seconds: float) -> None:
        self.name, self.settings, self.seconds = name, settings, seconds
        self._url = os.environ.get(settings.url_env, "")
        self._secrets: Iterable[str] = ()
        if settings.url_env and not self._url:
            raise self._unreachable(f"{settings.url_env} is not set.")

    def table(self, name: str) -> exp.Table:
        return exp.table_(name, db=self.settings.namespace or None, quoted=True)

    def rows(self, query: exp.Expr) -> Rows:
        """Run a query that is written as for DuckDB. Only its result is transferred."""
        if not isinstance(query, exp.Query) or query.find(*_WRITES):
            raise PlanError("not-allowed", f"{self.name} is only read, and this is not a query.")
        return self._run(translated(query, self.dialect))

    def sample(self, name: str, about: int) -> Rows:
        """Rows from all over a table: the same ones each time, and at most twice `about`."""
        table = self.table(name)
        if (estimate := self.estimated_rows(name)) > 2 * about:
            percent = exp.Literal.number(f"{100 * about / estimate:.12f}")
            method, seed = exp.var("SYSTEM"), exp.Literal.number(1)  # reads only the chosen pages
            table.set("sample", exp.TableSample(method=method, percent=percent, seed=seed))
        return self.rows(exp.select("*").from_(table).limit(2 * about))

    @abstractmethod
    def columns(self, name: str) -> list[Column]:
        """A table's columns, under the source's own names."""

    @abstractmethod
    def estimated_rows(self, name: str) -> int:
        """How large a table is, or 0 if it cannot be sampled."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _run(self, sql: str) -> Rows: ...

    def _unreachable(self, problem: str) -> SpecgenError:
        return SpecgenError("unreachable", f"The source {self.name} cannot be reached: {problem}")

    def _not_installed(self) -> SpecgenError:
        hint = f"Install it with: pip install 'specgen[{self.settings.kind}]'"
        return SpecgenError("missing-program", f"The source {self.name} needs a driver.", "", hint)

    def _too_slow(self) -> PlanError:
        return PlanError("time-limit", f"{self.name} did not answer in {self.seconds:g} seconds.")

    def _failed(self, error: Exception) -> PlanError:
        return PlanError("query-failed", f"The query failed in {self.name}: {self._told(error)}")

    def _told(self, error: Exception) -> str:
        """A driver's complaint, without the credentials that it may quote."""
        text = str(error)
        for secret in sorted(filter(None, [self._url, *self._secrets]), key=len, reverse=True):
            text = text.replace(secret, "***")
        return text.strip().partition("\n")[0]
