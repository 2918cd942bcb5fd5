"""Carrying a snapshot's date or an amount's unit beside each value that depends on it.

It travels in a hidden column, so that no projection, join or regrouping can lose it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlglot import exp

from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.relation import Axis, Field, Relation, Sql, column, named
from specgen.engine.kernel.typed_sql import Typed
from specgen.spec.components import Model


def with_axes_of(model: Model, table: Relation) -> Relation:
    """A table as it is read, with the axes that its model's meanings give it."""
    if snapshot := model.snapshot:
        axis = Axis("date", model.table, snapshot.date, by_day=snapshot.daily)
        table = _with_axis(table, axis, snapshot.date, snapshot.balances)
    for unit in model.units:
        via = unit.via
        axis = Axis("unit", via.table if via else model.table, unit.unit, via.to if via else "")
        table = _with_axis(table, axis, via.column if via else unit.unit, unit.amounts)
    # One scope's rows may well have a single date or unit.
    return table.but(is_whole=not model.scope)


def with_axes_restored(result: Relation, given: Relation) -> Relation:
    """A tool is not shown hidden columns, so they are made again from those that it hands back."""
    for holder in (f for f in given.fields if f.carries and f.name in result.names):
        bound = {f.name: a for f in given.fields for a in f.axes if a.carrier == holder.carries}
        for axis in list(bound.values())[:1]:
            result = _with_axis(result, axis, holder.name, bound)
    return result


def _with_axis(table: Relation, axis: Axis, holder: str, measures: Iterable[str]) -> Relation:
    names = {*measures} & {*table.names}
    if not names or holder not in table.names:
        return table
    carrier = new_carrier(table.carrier_names)
    fields = [
        replace(field, axes=(*field.axes, replace(axis, carrier=carrier, measure=field.name)))
        if field.name in names
        else replace(field, carries=carrier)
        if field.name == holder
        else field
        for field in table.fields
    ]
    value = sql("CAST($a AS DATE)", column(holder)) if axis.by_day else column(holder)
    return table.but(query=table.select_all(named(value, carrier)), fields=tuple(fields))


def new_carrier(taken: Iterable[str]) -> str:
    names = set(taken)
    return next(name for n in range(len(names) + 1) if (name := f"#axis{n}") not in names)


def in_group(carrier: Sql) -> Sql:
    """The one value that a carrier has in a group."""
    return exp.Min(this=carrier)


def as_fields(
    table: Relation, values: Mapping[str, Typed]
) -> tuple[tuple[Field, ...], dict[str, Sql]]:
    """The fields for values that are computed from a table, and the carriers that they need."""
    fields, carriers = [], dict[str, Sql]()
    for name, value in values.items():
        axes = []
        for axis, carried in value.axes:
            is_same = carried in (column(axis.carrier), in_group(column(axis.carrier)))
            carrier = axis.carrier if is_same else new_carrier([*table.carrier_names, *carriers])
            carriers[carrier] = carried
            axes.append(replace(axis, carrier=carrier))
        fields.append(replace(value.as_field(name), axes=tuple(axes)))
    return tuple(fields), carriers


def with_fixed_axes(table: Relation, fixed_columns: Iterable[str]) -> Relation:
    """Note that these columns now have one value, so that no query has to find that out."""
    fixed = {table.field(name).carries for name in fixed_columns} - {""}
    fields = (
        replace(
            f, axes=tuple(replace(a, is_fixed=a.is_fixed or a.carrier in fixed) for a in f.axes)
        )
        for f in table.fields
    )
    return table.but(fields=tuple(fields)) if fixed else table


def apart_from(other: Relation, table: Relation) -> tuple[tuple[Field, ...], list[Sql]]:
    """The right table's fields in a join, and its carriers under names that the left one lacks."""
    names: dict[str, str] = {}
    for old in table.carrier_names:
        names[old] = new_carrier([*other.carrier_names, *names.values()])
    fields = (
        replace(
            field,
            carries=names.get(field.carries, ""),
            axes=tuple(replace(axis, carrier=names[axis.carrier]) for axis in field.axes),
        )
        for field in table.fields
    )
    moved = [named(column(old, "r"), names[old]) for old in table.carriers]
    return (tuple(fields) if names else table.fields), moved


def with_units_looked_up(context: Context, table: Relation) -> Relation:
    """Where a carrier holds the key of the row that names the unit, put the unit there instead."""
    for axis in {a.carrier: a for field in table.fields for a in field.axes if a.via}.values():
        kept = [column(name) for name in (*table.names, *table.carriers) if name != axis.carrier]
        query = table.select([*kept, named(column(axis.column, "r"), axis.carrier)])
        holder = context.scan(context.model(axis.table)).aliased("r")
        matches = exp.EQ(this=column(axis.carrier), expression=column(axis.via, "r"))
        query.append("joins", exp.Join(this=holder, on=matches, side="LEFT"))
        table = table.but(query=query, order=())
    return table


def united(
    first: Relation, second: Relation
) -> tuple[dict[str, tuple[Axis, ...]], list[tuple[Sql, Sql]]]:
    """Each column's axes in a union, and their carriers in the first and the second table."""
    axes, carriers = dict[str, tuple[Axis, ...]](), list[tuple[Sql, Sql]]()
    for name in first.names:
        sides = [{axis.kind: axis for axis in table.field(name).axes} for table in (first, second)]
        for kind, axis in (sides[1] | sides[0]).items():
            carrier = f"#axis{len(carriers)}"
            a, b = (column(side[kind].carrier) if kind in side else exp.Null() for side in sides)
            carriers.append((_as_text(a, carrier), _as_text(b, carrier)))
            own = replace(axis, carrier=carrier, via="", is_fixed=False)
            axes[name] = (*axes.get(name, ()), own)
    return axes, carriers


def _as_text(value: Sql, name: str) -> Sql:
    return named(sql("CAST($a AS TEXT)", value), name)
