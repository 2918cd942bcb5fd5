"""The kernel's context while a plan is checked."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from specgen.apis.arguments import Arguments
from specgen.apis.replies import Row
from specgen.engine.kernel.interfaces import result_columns, with_lineage
from specgen.engine.kernel.relation import UNKNOWN, Relation, Unknown
from specgen.engine.provided_context import ProvidedContext
from specgen.spec.columns import Column
from specgen.spec.components import Controller, Implemented, Model


@dataclass
class NoData(ProvidedContext):
    """Stands in for the data, and records the components that a plan reaches."""

    used: dict[str, None] = field(default_factory=dict, init=False)

    def scan(self, model: Model) -> Relation:
        self.used[model.name] = None
        return super().scan(model)

    def apply(self, component: Implemented, arguments: Sequence[Any]) -> Any:
        if component.is_action:
            self.used[component.name] = None
        return super().apply(component, arguments)

    def call_provider(self, tool: Implemented, arguments: Sequence[Any]) -> Any:
        self.used[tool.name] = None
        if tool.output.type != "table" or (tool.output.extends and arguments[0] is UNKNOWN):
            return UNKNOWN
        return with_lineage(self.store(tool.name, result_columns(tool, arguments), []), arguments)

    def call_many(self, skeleton: Controller, calls: Sequence[Sequence[Any]]) -> list[list[Any]]:
        self.used[skeleton.name] = None
        return [[] for _ in calls]

    @property
    def scope(self) -> Unknown:
        return UNKNOWN

    def read(self, component: Implemented, calls: Sequence[Arguments]) -> list[list[Row]]:
        self.reader_of(component)
        self.used[component.name] = None
        return [[] for _ in calls]

    def rows(self, table: Relation) -> Unknown:
        return UNKNOWN

    def store(
        self, name: str, columns: Sequence[Column], rows: Sequence[Sequence[Any]]
    ) -> Relation:
        # Only the rows can say what is unique, so the run judges the grain of these.
        return Relation.of_table(name, name, columns).but(keys=(frozenset(),))

    def values(self, table: Relation) -> Any:
        return UNKNOWN

    def count(self, table: Relation) -> int:
        return 0

    def count_missing(self, table: Relation, column_name: str) -> None:
        return

    def show(self, chart: str, table: Relation, columns: list[str]) -> None:
        return
