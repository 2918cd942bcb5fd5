"""Models whose rows are in a file or a database."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from specgen.engine.provider import Provider
from specgen.spec.components import Implemented, Model

if TYPE_CHECKING:
    from specgen.engine.kernel.context import Context


class TableProvider(Provider):
    """The catalog declares these. One whose source is gone waits, as a skeleton does."""

    kind = "table"

    def why_not_ready(self, component: Implemented) -> str:
        return f"{component.name} has no rows to read: {component.implementation.origin} is gone."

    def describe(self, component: Implemented) -> list[str]:
        """A review already names the source, with the columns."""
        return []

    def apply(self, context: "Context", model: Implemented, arguments: Sequence[Any]) -> Any:
        from specgen.engine.kernel.relation import Relation

        assert isinstance(model, Model)
        # A remote table's categories come from a sample, so other values may exist.
        columns = [c.but(values=[]) for c in model.columns] if model.is_remote else model.columns
        table = Relation.of_table(model.table, model.table, columns)
        for key in (model.key, *(found.names for found in model.found_keys)):
            if len(key) > 1 and not model.is_remote and frozenset(key) not in table.keys:
                table = table.but(keys=(*table.keys, frozenset(key)))
        return table.untyped({c.name for c in model.columns if c.empty and c.type == "text"})
