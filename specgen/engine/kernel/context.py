"""What the kernel asks of its surroundings. The checker answers without data, a run with it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from specgen.data.documents import Passage
from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.relation import Relation, shown
from specgen.engine.outcome import Fact
from specgen.spec.columns import Column
from specgen.spec.components import Component, Controller, Model


@dataclass
class Context(ABC):
    components: Mapping[str, Component]
    today: date
    findings: list[str] = field(default_factory=list, init=False)
    compared: dict[tuple[str, str, str], None] = field(default_factory=dict, init=False)

    def note(self, finding: str) -> None:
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
        if model.is_skeleton:
            rows: Relation = self.call_tool(model, [])
            return rows
        # A remote table's categories are a sample's, and say nothing of what no row has.
        columns = [c.but(values=[]) for c in model.columns] if model.is_remote else model.columns
        table = Relation.of_table(model.table, model.table, columns)
        if len(model.key) > 1 and not model.is_remote:
            table = table.but(keys=(*table.keys, frozenset(model.key)))
        return table.untyped({c.name for c in model.columns if c.empty and c.type == "text"})

    def passages(self, query: str, most: int) -> Sequence[Passage]:
        return []

    def facts(self) -> Sequence[Fact]:
        """What is remembered for the person who asks."""
        return []

    @abstractmethod
    def call_tool(self, tool: Model | Controller, arguments: Sequence[Any]) -> Any:
        """The result of a Python tool: a relation or a value."""

    @abstractmethod
    def store(
        self, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
    ) -> Relation:
        """Make a table of rows that a plan or a tool gave."""

    @abstractmethod
    def values(self, table: Relation) -> Any:
        """The cells of a table of one column, as a list."""

    @abstractmethod
    def count_missing(self, table: Relation, column_name: str) -> None:
        """Have the answer say how many rows a negation left out for want of a value."""

    @abstractmethod
    def show(self, chart: str, table: Relation, columns: list[str]) -> None:
        """Attach a chart to the answer."""
