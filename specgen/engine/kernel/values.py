"""The kernel's predicates that fetch values from a table."""

from dataclasses import dataclass
from typing import Any

from specgen.diagnostics import Diagnostic, PlanError
from specgen.engine.kernel import tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, Unknown
from specgen.engine.outcome import ACROSS_DATES, ACROSS_UNITS
from specgen.spec.value_types import NUMERIC


@dataclass(frozen=True)
class Cells(Unknown):
    """To the checker, the values of a column."""

    problem_of_adding: Diagnostic | None


def _column(context: Context, table: Relation, name: Any) -> Any:
    values = context.values(tables.project(context, table, [name]))
    return (
        Cells(_problem_of_adding(context, table, name)) if isinstance(values, Unknown) else values
    )


def _problem_of_adding(context: Context, table: Relation, name: Any) -> Diagnostic | None:
    """No run sees Prolog add a list up, so only a date or unit that the plan has fixed will do."""
    field = table.field(name)
    if field.type not in NUMERIC or table.is_identified_by([]):
        return None
    if table.repeats(field.sources):
        message = f"a join can repeat the values of {name}, so some would count more than once."
        return Diagnostic(
            "grain", message, hint="Take the column before the join, or use semi_join."
        )
    for axis in (axis for axis in field.axes if not axis.is_fixed):
        message = f"the values of {name} may differ in their {axis.column}."
        code = ACROSS_DATES if axis.kind == "date" else ACROSS_UNITS
        return Diagnostic(code, message, hint=f"Use summarize with sum({name}) instead.")
    return None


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
