"""The kernel's predicates that attach a chart to the answer."""

from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, as_list, shown
from specgen.spec.english.phrases import describe_list
from specgen.spec.terms import write
from specgen.spec.value_types import NUMERIC
from specgen.spec.views import CHART_ROLES
from specgen.text.names import spoken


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


def _show_in_english(table: Any, chart: Any, columns: Any) -> str:
    of = f" chart of {describe_list(columns)}" if columns else ""
    return (
        f"Show {write(table)} as a {spoken(chart) if isinstance(chart, str) else write(chart)}{of}"
    )


PREDICATES = (
    Predicate("show", _show, _show_in_english, terms=2, outputs=0),
    Predicate("visualize_map", _visualize_map, "Show {0} on a map", outputs=0),
)
