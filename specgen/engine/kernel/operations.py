"""Calling an operation of a team's service: once, or for each row of a table."""

import json
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from specgen.apis.arguments import (
    BAD_ARGUMENT,
    Arguments,
    Pending,
    checked_arguments,
    known_argument,
    named_values,
)
from specgen.apis.replies import Row
from specgen.diagnostics import Note, PlanError, suggest
from specgen.engine.kernel import joins, ownership, tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.each_row import call_skeleton_for_each
from specgen.engine.kernel.literals import is_table
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, Unknown, shown
from specgen.spec.columns import Column
from specgen.spec.components import Component, Controller, Implemented
from specgen.spec.english.phrases import describe_arguments, describe_value
from specgen.spec.implementations import Operation
from specgen.spec.terms import Compound, call, write
from specgen.text.names import spoken, unused


def call_once(context: Context, component: Implemented, pairs: Any) -> Relation:
    arguments = arguments_of(context, component, pairs)
    (rows,) = read_owned(context, component, [arguments])
    return _stored(context, component, [], [[*row.values()] for row in rows])


def arguments_of(context: Context, component: Implemented, pairs: Any) -> Arguments:
    """A plan's `[Name = Value, ...]` as checked JSON, with the caller's scope where it belongs."""
    if isinstance(pairs, Unknown) or (isinstance(pairs, list) and _has_unknown(pairs)):
        return {}
    given = named_values(component.name, pairs)
    return _checked(
        context, component, {n: _plain(context, component, n, v) for n, v in given.items()}
    )


def read_owned(
    context: Context, component: Implemented, calls: Sequence[Arguments]
) -> list[list[Row]]:
    """The rows of each call, as far as they are the caller's."""
    ownership.require_own_arguments(context, component, calls)
    return ownership.own_rows(context, component, context.read(component, calls))


def call_for_each(context: Context, table: Relation, goal: Any) -> Relation:
    """Each row, joined with what the operation gives for that row's arguments."""
    called = context.components.get(goal.name) if isinstance(goal, Compound) else None
    if isinstance(called, Controller) and called.is_skeleton and not called.is_action:
        return call_skeleton_for_each(context, table, called, goal.args)
    component, given = _called(context, goal)
    operation = _operation(component)
    varying = {name: term for name, term in given.items() if _is_expression(term)}
    if not varying:
        hint = "Name a column as col(name), since an atom is a value."
        raise PlanError(BAD_ARGUMENT, f"no argument of {component.name} is a column.", hint=hint)
    fixed = {n: _plain(context, component, n, v) for n, v in given.items() if n not in varying}
    table, sources = _with_arguments(context, table, varying)
    different = tables.distinct(
        context, tables.project(context, table, [*dict.fromkeys(sources.values())])
    )
    pending = {name: Pending(table.field(source).type) for name, source in sources.items()}
    _checked(context, component, fixed | pending)

    found = context.rows(different)
    sets = [] if isinstance(found, Unknown) else [r for r in found if None not in r.values()]
    calls = [
        _checked(context, component, fixed | {n: r[s] for n, s in sources.items()}) for r in sets
    ]
    replies = read_owned(context, component, calls)
    if not isinstance(found, Unknown) and len(sets) < len(found):
        wording = "{name} was not called for the rows that had no value to give it."
        context.note(Note.of("missing-values", wording, name=component.name))

    keys = [Column(name=f"?call{i}", type=f.stored_type) for i, f in enumerate(different.fields)]
    rows = [[*s.values(), *row.values()] for s, r in zip(sets, replies, strict=True) for row in r]
    result = _stored(context, component, keys, rows)
    if not operation.is_list:
        result = result.but(keys=(frozenset(key.name for key in keys),))
        result = _without_echoes(context, component, result, sources, sets, replies)
    # Only the rows can say whether two of them share their arguments, so a run judges that.
    if isinstance(found, Unknown) or context.rows(tables.count(context, table)) == [
        {"count": len(found)}
    ]:
        table = table.but(keys=(*table.keys, frozenset(different.names)))
    pairs = [call("=", name, key.name) for name, key in zip(different.names, keys, strict=True)]
    joined = joins.join(context, table, result, pairs)
    return tables.project(context, joined, [n for n in joined.names if not _is_hidden(n)])


def _called(context: Context, goal: Any) -> tuple[Implemented, dict[str, Any]]:
    known = {name: c for name, c in context.components.items() if c.operation}
    match goal:
        case Compound(name, (pairs,)) if name in known:
            component: Any = known[name]
            return component, named_values(name, pairs)
        case Compound(name, _) if name not in known:
            message = f"{shown(name)} is not an operation that a plan may call."
            raise PlanError("unknown-predicate", message, hint=suggest(name, known))
    hint = "Write it with no result, as in get_order([id = col(order_id)])."
    raise PlanError(BAD_ARGUMENT, f"{shown(goal)} is not a call of an operation.", hint=hint)


def _with_arguments(
    context: Context, table: Relation, varying: dict[str, Any]
) -> tuple[Relation, dict[str, str]]:
    """The table with a column for each argument, and those columns' names."""
    sources = {}
    for name, term in varying.items():
        if term.name == "col" and len(term.args) == 1:
            sources[name] = table.field(term.args[0]).name
        else:
            sources[name] = unused("?argument", table.names)
            table = tables.derive(context, table, [call("=", sources[name], term)])
    return table, sources


def _without_echoes(
    context: Context,
    component: Implemented,
    result: Relation,
    sources: dict[str, str],
    sets: Sequence[Row],
    replies: Sequence[list[Row]],
) -> Relation:
    """A record that repeats the column by which it was looked up does not add it a second time."""
    echoes = [name for name, source in sources.items() if name == source and name in result.names]
    for given, rows in zip(sets, replies, strict=True):
        for name in (n for n in echoes for row in rows if str(row[n]) != str(given[n])):
            message = f"{component.name} gives another {name} than it was called with."
            raise PlanError("twin-column", message, hint=f"Give {name} another name first.")
    kept = [field for field in result.fields if field.name not in echoes]
    return result.but(fields=tuple(kept))


def _checked(context: Context, component: Implemented, given: dict[str, Any]) -> Arguments:
    operation = _operation(component)
    named = {known_argument(component.name, operation, key).name for key in given}
    if operation.paging.size in named and operation.paging.positions:
        wording = "{size} sets only the size of a page: every page of {name} was read."
        context.note(Note.of("page-size", wording, size=operation.paging.size, name=component.name))
    scoped = {
        n: v for n, v in ownership.scope_arguments(context, operation).items() if n not in named
    }
    return checked_arguments(component.name, operation, given | scoped)


def _plain(context: Context, component: Implemented, name: str, value: Any) -> Any:
    """A table gives a list: of its values if it has one column, and otherwise of its records."""
    accepts = known_argument(component.name, _operation(component), name).accepts
    wants_records = accepts.get("items", {}).get("type") == "object"
    if wants_records and is_table(value):
        value = [dict(zip(value[0], row, strict=True)) for row in value[1:]]
    if not isinstance(value, Relation):
        return _with_pending(value)
    if accepts.get("type", "array") != "array":
        hint = "Take one value with scalar/3, or make a call for each row with call_for_each/3."
        raise PlanError(BAD_ARGUMENT, f"{name} of {component.name} is given a table.", hint=hint)
    rows = context.rows(value)
    if isinstance(rows, Unknown):
        return Pending()
    return rows if wants_records or len(value.names) > 1 else [r[value.names[0]] for r in rows]


def _with_pending(value: Any) -> Any:
    match value:
        case Unknown():
            return Pending()
        case list():
            return [_with_pending(item) for item in value]
        case dict():
            return {key: _with_pending(item) for key, item in value.items()}
        case Compound(name, arguments):
            return Compound(name, tuple(map(_with_pending, arguments)))
    return value


def _stored(
    context: Context, component: Implemented, keys: Sequence[Column], rows: list[list[Any]]
) -> Relation:
    operation = _operation(component)
    slots = operation.slots
    for place, slot in enumerate(slots, len(keys)):
        for row in rows if slot.children else ():
            row[place] = None if row[place] is None else json.dumps(row[place], ensure_ascii=False)
    table = context.store(component.name, [*keys, *operation.columns], rows)
    nested = {slot.name: slot.children for slot in slots if slot.children}
    fields = (
        # A service's values are in no table, so none is looked up in the index of the tables.
        replace(
            f,
            stored_as="",
            type="records" if f.name in nested else f.type,
            nested=nested.get(f.name, ()),
        )
        for f in table.fields
    )
    # However few rows a list has today, it may have several for one call tomorrow.
    is_listed = bool(keys) and operation.is_list
    return table.but(fields=tuple(fields), keys=() if is_listed else table.keys)


def _operation(component: Component) -> Operation:
    assert component.operation is not None
    return component.operation


def _has_unknown(items: list[Any]) -> bool:
    return any(isinstance(item, Unknown) for item in items)


def _is_expression(term: Any) -> bool:
    return isinstance(term, Compound)


def _is_hidden(name: str) -> bool:
    return name.startswith(("?call", "?argument"))


def _in_english(table: Any, goal: Any) -> str:
    match goal:
        case Compound(name, (list(pairs),)):
            return (
                f'For each row of {write(table)}, call "{spoken(name)}"{describe_arguments(pairs)}'
            )
    return f"For each row of {write(table)}, work out {describe_value(goal)}"


PREDICATES = (Predicate("call_for_each", call_for_each, _in_english, terms=1),)
