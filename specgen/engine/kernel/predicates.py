"""The kernel: the fixed predicates that every plan and component is made of.

The checker and a run call the same functions, so they cannot disagree about a name or a type.
templates/prompts/kernel.md documents them for people and for models.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel import joins, knowledge, tables
from specgen.engine.kernel.anomaly import anomaly
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.interfaces import conformed
from specgen.engine.kernel.literals import as_relation
from specgen.engine.kernel.relation import Relation, Unknown, as_list, shown
from specgen.engine.norm_calls import with_verdicts
from specgen.spec.components import Controller
from specgen.spec.value_types import NUMERIC
from specgen.spec.views import CHART_ROLES


@dataclass(frozen=True)
class Operation:
    name: str
    function: Callable[..., Any]
    tables: int
    """How many of its first inputs are tables."""
    terms: int
    """How many other inputs follow them."""
    outputs: int = 1

    @property
    def inputs(self) -> int:
        return self.tables + self.terms

    def apply(self, context: Context, inputs: Sequence[Any]) -> list[Any]:
        relations = [as_relation(context, table) for table in inputs[: self.tables]]
        return [self.function(context, *relations, *inputs[self.tables :])][: self.outputs]


def _column(context: Context, table: Relation, name: Any) -> Any:
    return context.values(tables.project(context, table, [name]))


def _scalar(context: Context, table: Relation, name: Any) -> Any:
    different = tables.distinct(context, tables.project(context, table, [name]))
    values = context.values(tables.limit(context, different, 2))
    if isinstance(values, Unknown):
        return values
    if len(values) > 1:
        hint = "Use column/3 for a list, or narrow the table to one row."
        raise PlanError("not-one-value", f"{name} has more than one value.", hint=hint)
    return values[0] if values else None


def _show(context: Context, table: Relation, chart: Any, columns: Any) -> None:
    roles = CHART_ROLES.get(chart) if isinstance(chart, str) else None
    if roles is None or len(as_list(columns, "the columns")) != len(roles):
        message = f"there is no chart {shown(chart)} of {shown(columns)}."
        raise PlanError("type", message, hint=suggest(chart, CHART_ROLES))
    for role, name in zip(roles, columns, strict=True):
        if table.field(name).type not in (*NUMERIC, "any") and role == "value":
            raise PlanError("type", f"a chart's value must be a number, and {name} is not one.")
    context.show(chart, table, columns or table.names)


def _visualize_map(context: Context, table: Relation) -> None:
    context.show("map", table, table.names)


def _python_tool(context: Context, name: Any, arguments: Any) -> Any:
    tool = context.components.get(name) if isinstance(name, str) else None
    if not isinstance(tool, Controller) or tool.clause:
        raise PlanError("unknown-predicate", f"there is no Python tool {shown(name)}.")
    match conformed(context, tool, as_list(arguments, "the arguments")):
        case [Relation() as table] if tool.norm:
            return with_verdicts(context, tool, table)
        case given:
            return context.call_tool(tool, given)


KERNEL = {
    (operation.name, operation.inputs + operation.outputs): operation
    for operation in (
        Operation("query_data", tables.query_data, tables=0, terms=3),
        Operation("filter", tables.filter_rows, tables=1, terms=1),
        Operation("project", tables.project, tables=1, terms=1),
        Operation("count", tables.count, tables=1, terms=0),
        Operation("anomaly", anomaly, tables=1, terms=0),
        Operation("anomaly", anomaly, tables=1, terms=1),
        Operation("visualize_map", _visualize_map, tables=1, terms=0, outputs=0),
        Operation("derive", tables.derive, tables=1, terms=1),
        Operation("summarize", tables.summarize, tables=1, terms=2),
        Operation("distinct", tables.distinct, tables=1, terms=0),
        Operation("order", tables.order, tables=1, terms=1),
        Operation("top", tables.top, tables=1, terms=2),
        Operation("top", tables.top, tables=1, terms=3),
        Operation("limit", tables.limit, tables=1, terms=1),
        Operation("unnest", tables.unnest, tables=1, terms=1),
        Operation("exists", tables.exists, tables=1, terms=0),
        Operation("join", joins.join, tables=2, terms=1),
        Operation("left_join", joins.left_join, tables=2, terms=1),
        Operation("semi_join", joins.semi_join, tables=2, terms=1),
        Operation("anti_join", joins.anti_join, tables=2, terms=1),
        Operation("union", joins.union, tables=2, terms=0),
        Operation("scalar", _scalar, tables=1, terms=1),
        Operation("column", _column, tables=1, terms=1),
        Operation("calendar", knowledge.calendar, tables=1, terms=2),
        Operation("search_docs", knowledge.search_docs, tables=0, terms=2),
        Operation("known_facts", knowledge.known_facts, tables=0, terms=0),
        Operation("show", _show, tables=1, terms=2, outputs=0),
        Operation("python_tool", _python_tool, tables=0, terms=2),
    )
}
