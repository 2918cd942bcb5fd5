"""The kernel's predicates that fetch values from a table."""

from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.kernel import tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, Unknown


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


PREDICATES = (
    Predicate("scalar", _scalar, "Take the value of {1} in {0}", terms=1),
    Predicate("column", _column, "Take the values of {1} in {0}", terms=1),
)
