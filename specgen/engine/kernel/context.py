"""The kernel's access to tables and providers. The checker's context has no data behind it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from specgen.apis.arguments import Arguments
from specgen.apis.replies import Row
from specgen.data.documents import Passage
from specgen.diagnostics import Note, PlanError, suggest
from specgen.engine.caller import Fact
from specgen.engine.kernel.relation import Field, Relation, Unknown, shown
from specgen.spec.columns import Column
from specgen.spec.components import Component, Controller, Implemented, Model
from specgen.spec.steps import Step


@dataclass
class Context(ABC):
    components: Mapping[str, Component]
    today: date
    findings: list[Note] = field(default_factory=list, init=False)
    compared: dict[tuple[str, str, str], None] = field(default_factory=dict, init=False)
    steps: list[Step] = field(default_factory=list, init=False)
    """Each call of an action so far, on any branch of the plan."""

    def note(self, finding: Note) -> None:
        """Add a finding to the answer, once."""
        if finding not in self.findings:
            self.findings.append(finding)

    def model(self, table: object) -> Model:
        models = {c.table: c for c in self.components.values() if isinstance(c, Model)}
        if isinstance(table, Relation | list):
            hint = "For rows that you already have, use filter and project."
            raise PlanError("type", "query_data takes the name of a table.", hint=hint)
        if not isinstance(table, str) or table not in models:
            hint = suggest(table, models)
            raise PlanError("unknown-table", f"there is no table {shown(table)}.", hint=hint)
        return models[table]

    def scan(self, model: Model) -> Relation:
        rows: Relation = self.apply(model, [])
        return rows

    def as_read(self, field: Field, text: str) -> str | None:
        """The value that a cell with this text has in a column: `NULL` may be read as missing."""
        return text

    def passages(self, query: str, most: int) -> Sequence[Passage]:
        return []

    def facts(self) -> Sequence[Fact]:
        """What is remembered for the person who asks."""
        return []

    @abstractmethod
    def apply(self, component: Implemented, arguments: Sequence[Any]) -> Any:
        """The result of a component that Prolog does not compute itself."""

    @abstractmethod
    def call_provider(self, tool: Implemented, arguments: Sequence[Any]) -> Any:
        """What `Provider.call` returns for these arguments, as a relation or a value."""

    @abstractmethod
    def call_many(
        self, skeleton: Controller, calls: Sequence[Sequence[Any]]
    ) -> Sequence[Sequence[Sequence[Any]]]:
        """The rows that a skeleton gives for each set of plain values. A value is one row."""

    @property
    @abstractmethod
    def scope(self) -> str | Unknown | None:
        """The caller's scope."""

    @abstractmethod
    def read(self, component: Implemented, calls: Sequence[Arguments]) -> list[list[Row]]:
        """The rows that an operation gives for each set of arguments, whoever owns them."""

    @abstractmethod
    def rows(self, table: Relation) -> list[Row] | Unknown:
        """A table's rows, with their cells as JSON values."""

    @abstractmethod
    def store(
        self, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
    ) -> Relation:
        """Make a table of rows that a plan or a tool gave."""

    @abstractmethod
    def values(self, table: Relation) -> Any:
        """The cells of a table of one column, as a list."""

    @abstractmethod
    def count(self, table: Relation) -> int:
        """How many rows a table has. To the checker, none."""

    @abstractmethod
    def count_missing(self, table: Relation, column_name: str) -> None:
        """Have the answer say how many rows a negation left out because their value is missing."""

    @abstractmethod
    def show(self, chart: str, table: Relation, columns: list[str]) -> None:
        """Attach a chart to the answer."""
