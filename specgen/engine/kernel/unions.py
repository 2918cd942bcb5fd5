"""Putting the rows of two tables together."""

from dataclasses import replace

from sqlglot import exp

from specgen.diagnostics import PlanError
from specgen.engine.kernel import axes
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.own_order import shared_order
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Field, Relation, new_source, shown
from specgen.engine.kernel.typed_sql import common_type


def union(context: Context, first: Relation, second: Relation) -> Relation:
    """Every row of both. Columns pair up by name."""
    if set(first.names) != set(second.names):
        message = f"the tables have other columns: {shown(first.names)} and {shown(second.names)}."
        raise PlanError("type", message, hint="Project them to the same names.")
    source, repeated = new_source(), new_source()
    first, second = (axes.with_units_looked_up(context, table) for table in (first, second))
    united, carriers = axes.united(first, second)
    fields = []
    for field in first.fields:
        other = second.field(field.name)
        is_repeated = first.repeats(field.sources) or second.repeats(other.sources)
        value_type = common_type([field, other], field.name)
        sources = repeated if is_repeated else source
        nested = field.nested if field.nested == other.nested else ()
        own = united.get(field.name, ())
        both = Field(field.name, value_type, field.table, sources, nested=nested, axes=own)
        fields.append(replace(both, order=shared_order([field, other])))
    halves = [
        table.select([*first.columns(), *(pair[side] for pair in carriers)])
        for side, table in enumerate((first, second))
    ]
    query = exp.Union(this=halves[0], expression=halves[1], distinct=False)
    left_out = (*first.omissions, *second.omissions)
    return Relation(query, tuple(fields), (), (source,), omissions=left_out)


PREDICATES = (Predicate("union", union, "Put the rows of {0} and {1} together", tables=2),)
