"""Calling a skeleton that takes plain values, once for each different set that rows give it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from specgen.diagnostics import Note, PlanError
from specgen.engine.kernel import joins, tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.interfaces import conformed, require_columns
from specgen.engine.kernel.relation import UNKNOWN, Relation, Unknown
from specgen.spec.columns import Column
from specgen.spec.components import Controller
from specgen.spec.terms import Compound, call

_KEY = "?input"


def call_skeleton_for_each(
    context: Context, table: Relation, skeleton: Controller, arguments: Sequence[Any]
) -> Relation:
    """Each row with the skeleton's value as a column, or joined with the rows that it gives."""
    varying = _varying(skeleton, arguments)
    fixed = [UNKNOWN if index in varying else given for index, given in enumerate(arguments)]
    conformed(context, skeleton, fixed)
    table = tables.derive(context, table, [call("=", k, arguments[n]) for n, k in varying.items()])
    different = tables.distinct(context, tables.project(context, table, list(varying.values())))
    for index, key in varying.items():
        parameter = skeleton.inputs[index]
        named = tables.project(context, different, [call("=", parameter.name, call("col", key))])
        wanted = Column.model_validate({"name": parameter.name, "type": parameter.type})
        require_columns(named, [wanted], f"{skeleton.name} needs")

    found = context.rows(different)
    sets = [] if isinstance(found, Unknown) else [r for r in found if None not in r.values()]
    if not isinstance(found, Unknown) and len(sets) < len(found):
        wording = "{name} was not called for the rows that had no value to give it."
        context.note(Note.of("missing-values", wording, name=skeleton.name))
    calls = [[s[varying[n]] if n in varying else a for n, a in enumerate(arguments)] for s in sets]
    results = context.call_many(skeleton, calls)

    keys = [Column(name=f"{f.name}?", type=f.stored_type) for f in different.fields]
    rows = [[*s.values(), *row] for s, its in zip(sets, results, strict=True) for row in its]
    stored = context.store(skeleton.name, [*keys, *skeleton.result_columns], rows)
    is_single = skeleton.output.type != "table" or skeleton.output.one_row
    stored = stored.but(keys=(frozenset(key.name for key in keys),) if is_single else ())
    # A record that repeats the column by which it was looked up does not add it a second time.
    echoes = [
        skeleton.inputs[n].name
        for n in varying
        if skeleton.output.one_row and arguments[n] == call("col", skeleton.inputs[n].name)
    ]
    stored = stored.but(fields=tuple(f for f in stored.fields if f.name not in echoes))
    pairs = [call("=", name, key.name) for name, key in zip(different.names, keys, strict=True)]
    joined = (joins.left_join if is_single else joins.join)(context, table, stored, pairs)
    if skeleton.output.type != "table":
        # A value is a function of its arguments, and so has their grain, as a derived column does.
        grain = frozenset[int]().union(*(table.field(key).sources for key in varying.values()))
        *others, value = joined.fields
        joined = joined.but(fields=(*others, replace(value, sources=grain)))
    return tables.project(context, joined, [n for n in joined.names if not n.startswith(_KEY)])


def _varying(skeleton: Controller, arguments: Sequence[Any]) -> dict[int, str]:
    """The position of each argument that is an expression, and a name for its column."""
    if any(parameter.type in ("table", "column", "columns") for parameter in skeleton.inputs):
        message = f"{skeleton.name} takes a table, so it is not called for each row."
        raise PlanError("bad-argument", message)
    varying = {n: f"{_KEY}{n}" for n, given in enumerate(arguments) if isinstance(given, Compound)}
    if not varying:
        hint = "Name a column as col(name), since an atom is a value."
        raise PlanError("bad-argument", f"no argument of {skeleton.name} is a column.", hint=hint)
    return varying
