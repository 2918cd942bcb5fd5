"""Holding a component's arguments and results to its typed interface."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.axes import with_axes_restored
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.literals import as_relation
from specgen.engine.kernel.relation import UNKNOWN, Relation, Unknown, new_source, shown
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Component, Implemented
from specgen.spec.value_types import TYPES

_ALSO_SERVES = {("integer", "number"), ("date", "timestamp")}


def conformed(context: Context, component: Component, arguments: Sequence[Any]) -> list[Any]:
    """The arguments, with every table as a relation that has the columns that it must."""
    if len(arguments) != len(component.inputs):
        raise PlanError("arity", f"{component.name} takes {len(component.inputs)} inputs.")
    checked = []
    for parameter, argument in zip(component.inputs, arguments, strict=True):
        if parameter.type == "table" and not isinstance(argument, Unknown):
            argument = as_relation(context, argument)
            require_columns(argument, parameter.columns, f"{component.name} needs")
        elif not _is_a(argument, parameter.type):
            message = (
                f"{parameter.name} of {component.name} is {parameter.type}, not {shown(argument)}."
            )
            raise PlanError("type", message)
        checked.append(argument)
    return checked


def _is_a(value: Any, wanted: str) -> bool:
    if value is None or isinstance(value, Unknown):
        return True
    return type(value) in TYPES[wanted].plan


def require_columns(table: Relation, columns: Sequence[Column], subject: str) -> None:
    for column in columns:
        if column.name not in table.names:
            message = f"{subject} a column {column.name}, and the table has none."
            raise PlanError("unknown-column", message, hint=suggest(column.name, table.names))
        found = table.field(column.name).type
        if found not in (column.type, "any") and (found, column.type) not in _ALSO_SERVES:
            raise PlanError("type", f"{subject} {column.name} as {column.type}, and it is {found}.")


def example_argument(parameter: Parameter) -> Any:
    """An argument with only the declared columns, to check a definition on its own."""
    if parameter.type == "table" and parameter.columns:
        return Relation.of_table(parameter.name, parameter.table, parameter.columns)
    return [] if parameter.type == "columns" else UNKNOWN


def result_columns(tool: Implemented, arguments: Sequence[Any]) -> list[Column]:
    """The columns of the table that a provider returns for these arguments."""
    declared = {column.name: column for column in tool.output.columns}
    first = arguments[0] if arguments else None
    if not isinstance(first, Relation):
        return list(declared.values())
    passed = zip(tool.inputs, arguments, strict=True)
    grouped = [n for p, a in passed if p.type == "columns" and isinstance(a, list) for n in a]
    fields = first.fields if tool.output.extends else [first.field(name) for name in grouped]
    kept = [Column(name=f.name, type=f.stored_type) for f in fields]
    return [*(column for column in kept if column.name not in declared), *declared.values()]


def with_lineage(result: Relation, arguments: Sequence[Any]) -> Relation:
    """A column that a join had repeated is still repeated when a tool hands it back."""
    first = arguments[0] if arguments else None
    if not isinstance(first, Relation):
        return result
    repeated = new_source()
    given = {field.name: field for field in first.fields}
    fields = [
        replace(
            field,
            table=old.table,
            sources=repeated if first.repeats(old.sources) else field.sources,
        )
        if (old := given.get(field.name))
        else field
        for field in result.fields
    ]
    return with_axes_restored(result.but(fields=tuple(fields), omissions=first.omissions), first)
