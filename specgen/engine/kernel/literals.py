"""Tables that a plan writes out as `[Header|Rows]`."""

import re
from collections.abc import Sequence
from typing import Any, cast, get_args

from specgen.diagnostics import PlanError
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.relation import Relation, Unknown, require_distinct, shown
from specgen.spec.columns import Column
from specgen.spec.terms import Compound, Term, call
from specgen.spec.value_types import ValueType, list_of
from specgen.text.periods import span

_TIMESTAMP = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?")
_PLAIN: dict[type, ValueType] = {bool: "boolean", int: "integer", float: "number", str: "text"}
_WIDER: dict[frozenset[str], ValueType] = {
    frozenset(["integer", "number"]): "number",
    frozenset(["date", "timestamp"]): "timestamp",
    frozenset(["list[integer]", "list[number]"]): "list[number]",
}


def is_table(term: Any) -> bool:
    match term:
        case [[_, *_] as header, *rows] if all(isinstance(name, str) for name in header):
            return all(isinstance(row, list) and len(row) == len(header) for row in rows)
    return False


def typed_table(columns: Sequence[Column], rows: Sequence[Sequence[Term]]) -> Term:
    """A table for a plan of specgen's own, with types that are given and not inferred."""
    return call("$rows", [c.name for c in columns], [c.type for c in columns], rows)


def as_relation(context: Context, term: Any) -> Relation:
    if isinstance(term, Relation):
        return term
    match term:
        case Compound("$rows", (list(names), list(types), list(rows))) if _is_typed(term):
            columns = [Column(name=n, type=t) for n, t in zip(names, types, strict=True)]
            return context.store("", columns, rows)
    if not is_table(term):
        hint = "A table is [Header|Rows], with as many cells in each row as there are names."
        raise PlanError("type", f"{shown(term)} is not a table.", hint=hint)
    header, *rows = term
    require_distinct(header)
    cells = [[row[index] for row in rows] for index in range(len(header))]
    columns = [Column(name=n, type=_column_type(n, c)) for n, c in zip(header, cells, strict=True)]
    stored = context.store("", columns, rows)
    # With no cell to say what a column holds, it can be compared with anything.
    untyped = {name for name, column in zip(header, cells, strict=True) if not _types(column)}
    return stored.untyped(untyped)


def _is_typed(term: Compound) -> bool:
    """Any plan can spell such a term, so its shape is checked."""
    names, types, rows = cast(tuple[list[Any], ...], term.args)
    return is_table([names, types, *rows]) and all(kind in get_args(ValueType) for kind in types)


def _column_type(name: str, cells: list[Any]) -> ValueType:
    types = _types(cells)
    if len(types) < 2:
        return types.pop() if types else "text"
    if types <= {"text", "date", "timestamp"} and "text" in types:
        return "text"
    if frozenset(types) not in _WIDER:
        raise PlanError("type", f"the column {name} mixes {' and '.join(sorted(types))}.")
    return _WIDER[frozenset(types)]


def _types(cells: list[Any]) -> set[ValueType]:
    return {_type(c) for c in cells if not (c is None or c == [] or isinstance(c, Unknown))}


def _type(cell: Any) -> ValueType:
    if isinstance(cell, list):
        return list_of(_column_type("of lists", cell))
    if isinstance(cell, str) and len(cell) >= len("2024-01-31") and span(cell[:10]):
        return "date" if span(cell) else "timestamp" if _TIMESTAMP.fullmatch(cell) else "text"
    if type(cell) not in _PLAIN:
        raise PlanError("type", f"{shown(cell)} cannot be a cell of a table.")
    return _PLAIN[type(cell)]
