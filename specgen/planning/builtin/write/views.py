"""The view that suits the shape of a query's result."""

from specgen.planning.builtin.semantics.query import (
    Query,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.builtin.write.goals import Rows
from specgen.spec.terms import Compound, call


def view_of(query: Query, rows: Rows, schema: Schema) -> Compound:
    is_series = len(query.measures) == 1 and not query.then and query.top != 1
    if query.then not in ("", "distinct") or (len(query.measures) == 1 and not query.shown):
        return call("display_value", rows.variable)
    if not is_series or len(query.shown) > 2 or query.per:
        return call("display_table", rows.variable)
    first, value = query.shown[0], rows.names[query.measures[0]]
    columns = [rows.names[attribute] for attribute in query.shown]
    if len(columns) == 2:
        is_one_thing = set(query.shown) == set(schema.identity(first.table))
        return (
            call("display_table", rows.variable)
            if is_one_thing
            else call("display_grouped_bar", rows.variable, *columns, value)
        )
    over_time = (first.is_dated or first.part not in ("", "day_name")) and not query.order
    return call("display_line" if over_time else "display_bar", rows.variable, *columns, value)
