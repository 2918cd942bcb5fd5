"""Scope for operations: a caller reaches only the arguments and the rows that are their own."""

import re
from collections.abc import Sequence
from typing import Any

from specgen.apis.arguments import Arguments, Pending, checked_arguments
from specgen.apis.replies import Row
from specgen.apis.service import NOT_FOUND
from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel import tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.relation import Unknown, shown
from specgen.engine.outcome import NOT_OWNED, no_scope
from specgen.spec.components import Implemented
from specgen.spec.implementations import Operation
from specgen.spec.operations import Ownership
from specgen.text.english import listed


def scope_arguments(context: Context, operation: Operation) -> Arguments:
    """The arguments that must equal the caller's scope. A plan can leave them out."""
    scope, filled = context.scope, dict[str, Any]()
    for rule in (rule for rule in operation.ownership if rule.argument and not rule.row_of):
        argument = operation.argument(rule.argument)
        kind = argument.accepts.get("type") if argument else None
        if not isinstance(scope, str):
            filled[rule.argument] = Pending()
        elif kind in ("integer", "number") and re.fullmatch(r"0|-?[1-9][0-9]{0,18}", scope):
            filled[rule.argument] = int(scope)
        else:
            filled[rule.argument] = [scope] if kind == "array" else scope
    return filled


def require_own_arguments(
    context: Context, component: Implemented, calls: Sequence[Arguments]
) -> None:
    """Refuse, before it is made, a call whose argument is not the caller's own or is left out."""
    if component.is_scoped and context.scope is None:
        raise no_scope(component)
    for rule in (rule for rule in _rules(component) if rule.argument):
        given = [value for arguments in calls for value in _each(arguments.get(rule.argument))]
        own = _own_values(context, component, rule, given)
        for value in (v for v in given if own is not None and (v is None or str(v) not in own)):
            message = f"{rule.argument} {shown(value)} of {component.name} is not the caller's own."
            raise PlanError(NOT_OWNED, message)


def own_rows(context: Context, component: Implemented, replies: list[list[Row]]) -> list[list[Row]]:
    """A list loses the rows of others. Another's record is refused as one that is not there."""
    assert component.operation is not None
    for rule in (rule for rule in _rules(component) if rule.field):
        found = [row[rule.field] for rows in replies for row in rows]
        own = (_own_values(context, component, rule, found) or set()) - {str(None)}
        kept = [[row for row in rows if str(row[rule.field]) in own] for rows in replies]
        if not component.operation.is_list and kept != replies:
            raise no_own_record(component)
        replies = kept
    return replies


def no_own_record(component: Implemented) -> PlanError:
    return PlanError(NOT_FOUND, f"{component.name} has no such record that is the caller's own.")


def _own_values(
    context: Context, component: Implemented, rule: Ownership, wanted: list[Any]
) -> set[str] | None:
    """Values of the caller's own, as text, with any of `wanted` that are. None to the checker."""
    is_run = not isinstance(context.scope, Unknown)
    if not rule.row_of:
        return {str(context.scope)} if is_run else None
    source: Any = context.components.get(rule.source)
    source = source if source and source.operation else context.model(rule.source)
    if not source.is_scoped:
        message = f"{component.name} is owned through {rule.source}, which has no scope itself."
        raise PlanError("bad-ownership", message, hint="Give it one in domain.yaml.")
    if source.operation:
        values = _read_from(context, source, rule.column, wanted if is_run else [])
    else:
        values = context.values(tables.project(context, context.scan(source), [rule.column]))
    return {str(each) for value in values for each in _each(value)} if is_run else None


def _read_from(context: Context, source: Implemented, column: str, wanted: list[Any]) -> list[Any]:
    """A lookup is asked about each value, and any other read is made once."""
    operation = source.operation
    assert operation is not None
    if column not in (names := [slot.name for slot in operation.slots]):
        message = f"{source.name} has no column {column}."
        raise PlanError("bad-ownership", message, hint=suggest(column, names))
    scoped = scope_arguments(context, operation)
    asked: list[Arguments] = [{}]
    if key := _lookup_key(source.name, operation, column, scoped):
        asked = [{key: value} for value in dict.fromkeys(wanted) if value is not None]
    values = []
    context.read(source, [])  # The checker learns from this that the plan needs the source.
    for arguments in (checked_arguments(source.name, operation, scoped | a) for a in asked):
        try:
            require_own_arguments(context, source, [arguments])
            (rows,) = own_rows(context, source, context.read(source, [arguments]))
        except PlanError as error:
            if error.diagnostic.code not in (NOT_FOUND, NOT_OWNED):
                raise
        else:
            values += [row[column] for row in rows]
    return values


def _lookup_key(name: str, operation: Operation, column: str, scoped: Arguments) -> str:
    """The argument that takes a value of the column: the one that is required, or its namesake."""
    free = [a for a in operation.offered_arguments if a.name not in scoped]
    keys = [a.name for a in free if a.required] or [a.name for a in free if a.name == column]
    if len(keys) > 1:
        message = f"{name} cannot say whose a value is, since it needs {listed(keys)}."
        hint = "Name in `row_of` a list of the caller's rows, or a lookup by one key."
        raise PlanError("bad-ownership", message, hint=hint)
    return keys[0] if keys else ""


def _rules(component: Implemented) -> list[Ownership]:
    return component.operation.ownership if component.operation else []


def _each(value: Any) -> list[Any]:
    """An empty list names no row, and a service may take it for no filter at all."""
    return (value or [None]) if isinstance(value, list) else [value]
