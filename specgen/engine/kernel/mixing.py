"""The rules of snapshots and units: which values may be combined, and what is left of their axes.

Where a plan alone does not show whether a group has several dates or units, its rows are asked.
"""

import re
from collections.abc import Sequence
from dataclasses import replace

from sqlglot import exp

from specgen.diagnostics import Diagnostic, Note, PlanError
from specgen.engine.kernel.axes import with_units_looked_up
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.relation import Axis, Field, Relation, Sql, column, named
from specgen.engine.kernel.typed_sql import Carried, Typed
from specgen.engine.outcome import ACROSS_DATES, ACROSS_UNITS

_COUNTS = ("count", "count_distinct")
_EXCHANGE_RATE = re.compile(r"(^|_)(fx|exchange|conversion)(_|$)|(^|_)to_[a-z]{3}(_rate)?$")
_MIXED = "(MIN($a) <> MAX($a) OR (COUNT($a) > 0 AND COUNT($a) < COUNT(*)))"


def kept_by_aggregate(name: str, value: Typed) -> Carried:
    """The axes on which an aggregate's rows must agree. Balances may be averaged over dates."""
    kinds = () if name in _COUNTS else ("date", "unit") if name == "sum" else ("unit",)
    return tuple(pair for pair in value.axes if pair[0].kind in kinds)


def kept_by_function(name: str, arguments: Sequence[Typed]) -> Carried:
    """A ratio or a converted amount has no unit, and a change between dates is not a balance."""
    axes = tuple(dict.fromkeys(pair for argument in arguments for pair in argument.axes))
    if len(arguments) != 2 or not axes:
        return axes
    if name in ("*", "/") and any(map(_is_rate, arguments)):
        return tuple(pair for pair in axes if pair[0].kind != "unit")
    if name == "/" and all(any(axis.kind == "unit" for axis, _ in a.axes) for a in arguments):
        return tuple(pair for pair in axes if pair[0].kind != "unit")
    first, second = ({held for axis, held in a.axes if axis.kind == "date"} for a in arguments)
    if name == "-" and first and second and first.isdisjoint(second):
        return tuple(pair for pair in axes if pair[0].kind != "date")
    return axes


def _is_rate(value: Typed) -> bool:
    field = value.field
    return bool(field and not field.axes and (field.is_rate or _EXCHANGE_RATE.search(field.name)))


def across(context: Context, value: Typed, name: object) -> Typed:
    """`across(Value, Column)`: the plan means to combine this value whatever that column holds."""
    for axis in (axis for axis, _ in value.axes if axis.column == name):
        wording = "{measure} is combined across different values of {column}, as the plan asks."
        context.note(Note.of("combined-across", wording, measure=axis.measure, column=name))
    return replace(value, axes=tuple(pair for pair in value.axes if pair[0].column != name))


def require_unmixed(
    context: Context,
    table: Relation,
    what: str,
    value: Typed,
    groups: Sequence[Typed],
    only: Sql | None,
) -> None:
    if problem := mixing(context, table, what, value, groups, only):
        raise PlanError.of(problem)


def mixing(
    context: Context,
    table: Relation,
    what: str,
    value: Typed,
    groups: Sequence[Typed],
    only: Sql | None = None,
) -> Diagnostic | None:
    """The problem, if rows of one group that have this value disagree on one of its axes."""
    grouped = [group.field for group in groups if group.field]
    if not value.axes or table.is_identified_by(field.name for field in grouped):
        return None
    for axis, carried in value.axes:
        is_plain = carried == column(axis.carrier)
        if is_plain and (axis.is_fixed or any(f.carries == axis.carrier for f in grouped)):
            continue
        is_stored = bool(value.field and value.field.stored_as)
        is_certain = table.is_whole and is_stored and not groups and only is None
        if is_certain or context.count(_mixed(context, table, value, axis, carried, groups, only)):
            return _problem(what, axis)
    return None


def _mixed(
    context: Context,
    table: Relation,
    value: Typed,
    axis: Axis,
    carried: Sql,
    groups: Sequence[Typed],
    only: Sql | None,
) -> Relation:
    """One row for each group that mixes values of the axis."""
    names = [f"group{index}" for index in range(len(groups))]
    selected = [named(group.sql, name) for group, name in zip(groups, names, strict=True)]
    counts = sql("$a IS NOT NULL", exp.Paren(this=value.sql))
    counts = counts if only is None else sql("($a AND $b)", counts, only)
    query = table.select([*selected, named(counts, "counts"), named(carried, axis.carrier)])
    fields = (*(Field(name, "any") for name in names), Field("counts", "boolean", axes=(axis,)))
    rows = Relation(query, fields, (), table.grains).where(column("counts"))
    mixed = with_units_looked_up(context, rows).select([named(sql("COUNT(*)"), "rows")])
    mixed.set("group", exp.Group(expressions=[*map(column, names)] or [exp.Tuple()]))
    mixed.set("having", exp.Having(this=sql(_MIXED, column(axis.carrier))))
    return Relation(mixed, (Field("rows", "integer"),), (), table.grains)


def _problem(what: str, axis: Axis) -> Diagnostic:
    name, measure = axis.column, axis.measure
    otherwise = f"first derive [{measure} = across({measure}, {name})]."
    if axis.kind == "date":
        return Diagnostic(
            ACROSS_DATES,
            f"{what} would add up {measure} over several dates, and each row of {axis.table}"
            f" is a balance on its {name}.",
            hint="Keep one snapshot first, with latest(Rows, Out) or, for a date or month,"
            f" latest(Rows, Date, Out); or group by {name}."
            f" To add up dates on purpose, {otherwise}",
        )
    reach = f"Join with {axis.table} on its {axis.via}. Then group" if axis.via else "Group"
    return Diagnostic(
        ACROSS_UNITS,
        f"{what} would mix units, since {measure} is in the unit that {axis.table}.{name} names.",
        hint=f"{reach} by {name}, or filter on one {name}. To rank, give top the grouping [{name}]."
        f" If the plan converts the amounts itself, or mixes them on purpose, {otherwise}",
    )


def note_thresholds(context: Context, table: Relation, names: Sequence[object]) -> None:
    """Say so where a filter holds amounts in several units to one number."""
    for field in (field for field in table.fields if field.name in names):
        for axis in (a for a in field.axes if a.kind == "unit" and not a.is_fixed):
            wording = "{column} is compared as a plain number, whatever its {unit}."
            context.note(Note.of("units-compared", wording, column=field.name, unit=axis.column))
