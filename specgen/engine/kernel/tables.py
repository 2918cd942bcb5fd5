"""The kernel's operations on one table. Each builds a query, and none runs it."""

from dataclasses import replace
from typing import Any

from sqlglot import exp

from specgen.diagnostics import Note, PlanError
from specgen.engine.kernel import omissions
from specgen.engine.kernel.axes import as_fields, with_fixed_axes
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.expressions import Scope, whole_number
from specgen.engine.kernel.filters import compared_columns, fixed_columns, has_negation
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.grain import grains_of_groups
from specgen.engine.kernel.mixing import note_thresholds
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import (
    Ordering,
    Relation,
    as_list,
    column,
    named,
    new_source,
    ordered,
    require_distinct,
    shown,
)
from specgen.spec.english.phrases import describe_filter, describe_list
from specgen.spec.terms import Compound, walk, write

_TYPICAL = ("avg", "median", "min", "stddev", "quantile")


def query_data(context: Context, name: Any, condition: Any, columns: Any) -> Relation:
    table = context.scan(context.model(name))
    return project(context, filter_rows(context, table, condition), columns)


def filter_rows(context: Context, table: Relation, condition: Any) -> Relation:
    if condition == []:
        return table
    fixed = fixed_columns(table, condition)
    kept = table.where(Scope(context, table).condition(condition).sql)
    kept = with_fixed_axes(kept, fixed)
    note_thresholds(context, kept, compared_columns(condition))
    is_negated = table.is_negated or has_negation(condition)
    return kept.but(keys=tuple(key - fixed for key in table.keys), is_negated=is_negated)


def project(context: Context, table: Relation, columns: Any) -> Relation:
    items = [_named(item, bare=True) for item in as_list(columns, "the projection")]
    if not items:
        return table
    require_distinct([name for name, _ in items])
    scope = Scope(context, table)
    values = {name: scope.value(term) for name, term in items}
    fields, carriers = as_fields(table, values)
    renamed = {value.field.name: name for name, value in values.items() if value.field}
    keys = tuple(frozenset(renamed[n] for n in key) for key in table.keys if key <= renamed.keys())
    selected = [named(value.sql, name) for name, value in values.items()]
    selected += [named(value, name) for name, value in carriers.items()]
    return table.but(
        query=table.select([*selected, *table.order_columns()]), fields=fields, keys=keys
    )


def derive(context: Context, table: Relation, definitions: Any) -> Relation:
    """Add or replace columns, one after another, so that each can use those before it."""
    for item in as_list(definitions, "the new columns"):
        name, term = _named(item)
        if name in table.names:
            table = project(context, table, [item if old == name else old for old in table.names])
            continue
        require_distinct([*table.names, name])
        value = Scope(context, table).value(term)
        added, carriers = as_fields(table, {name: value})
        hidden = [named(held, own) for own, held in carriers.items() if own not in table.carriers]
        query = table.select_all(named(value.sql, name), *hidden)
        table = table.but(query=query, fields=(*table.fields, *added))
    return table


def summarize(context: Context, table: Relation, group_by: Any, aggregates: Any) -> Relation:
    groups = as_list(group_by, "the grouping")
    table = derive(context, table, [group for group in groups if not isinstance(group, str)])
    names = [_named(group, bare=True)[0] for group in groups]
    items = [_named(item) for item in as_list(aggregates, "the aggregates")]
    if not names and not items:
        raise PlanError("type", "summarize needs a grouping or an aggregate.")
    require_distinct([*names, *(name for name, _ in items)])
    scope = Scope(context, table, groups=names)
    values = {name: scope.value(term) for name, term in items}
    source, grouped = new_source(), [table.field(name) for name in names]
    figures = {n: replace(v, field=None, sources=source) for n, v in values.items()}
    keys = {name: scope.value(Compound("col", (name,))) for name in names}
    fields, carriers = as_fields(table, keys | figures)
    computed = {name: value.sql for name, value in values.items()} | carriers
    query = table.select([*map(column, names), *(named(v, n) for n, v in computed.items())])
    # An empty GROUP BY () makes one row even where no aggregate forces it.
    query.set("group", exp.Group(expressions=[*map(column, names)] or [exp.Tuple()]))
    summary = Relation(
        query,
        tuple(replace(field, sources=field.sources or source) for field in fields),
        (frozenset(names),),
        (source, *grains_of_groups(table, grouped)),
        lookups=table.lookups,
        omissions=table.omissions,
        has_all_groups=True,
        is_negated=table.is_negated,
    )
    if any(value.is_tally for value in values.values()):
        empty = omissions.empty_groups(context, table, grouped)
        summary = summary.but(omissions=(*table.omissions, *empty))
    _note_empty_periods(context, table, [term for _, term in items])
    return _sorted(context, summary, names)


def _note_empty_periods(context: Context, table: Relation, aggregates: list[Any]) -> None:
    """A typical day's count or total would be lower if the days with no rows were there."""
    tallies = [f.name for f in table.fields if f.is_tally]
    figures = (p for p in walk(aggregates) if isinstance(p, Compound) and p.name in _TYPICAL)
    if tallies and any(part in tallies for figure in figures for part in walk(figure)):
        omissions.note_empty_periods(context, table)


def count(context: Context, table: Relation) -> Relation:
    return summarize(context, table, [], [Compound("=", ("count", "count"))])


def distinct(context: Context, table: Relation) -> Relation:
    rows = summarize(context, table, table.names, [])
    return rows.but(keys=(*rows.keys, *table.keys))


def order(context: Context, table: Relation, keys: Any) -> Relation:
    """Amounts in several units may be sorted for a reader, though not to pick the first of them."""
    rows = _sorted(context, table, keys)
    if problem := Scope(context, table).ranking_problem(keys, []):
        wording = "These rows are sorted by plain numbers, which are in different units."
        context.note(Note.of("units-compared", wording))
        return rows.but(order=(replace(rows.order[0], problem=problem), *rows.order[1:]))
    return rows


def _sorted(context: Context, table: Relation, keys: Any) -> Relation:
    values = Scope(context, table).sort_keys(keys)
    if not values:
        return table
    # The earlier order breaks ties, as in a stable sort.
    hidden = [value.sql for value, _ in values] + table.order_columns()
    descending = [flag for _, flag in values] + [key.descending for key in table.order]
    orderings = tuple(Ordering(f"#{index}", flag) for index, flag in enumerate(descending))
    carried = [named(value, key.column) for value, key in zip(hidden, orderings, strict=True)]
    kept = [*table.columns(), *map(column, table.carriers)]
    return table.but(query=table.select([*kept, *carried]), order=orderings)


def top(context: Context, table: Relation, number: Any, keys: Any, per: Any = None) -> Relation:
    """The first rows by `keys`, in each group if there are groups. Ties stay and nulls go."""
    groups = as_list([] if per is None else per, "the grouping")
    scope = Scope(context, table)
    values = scope.sort_keys(keys)
    if not values:
        raise PlanError("type", "top needs an order, such as [desc(Column)].")
    within_groups = [scope.value(Compound("col", (name,))) for name in groups]
    if problem := scope.ranking_problem(keys, within_groups):
        raise PlanError.of(problem)
    if values[0][1]:  # an empty group would not be among the highest
        table = table.but(omissions=tuple(o for o in table.omissions if not o.groups_of))
    window = exp.Window(
        this=sql("RANK()"),
        partition_by=[column(table.field(name).name) for name in groups],
        order=exp.Order(expressions=[ordered(value.sql, flag) for value, flag in values]),
    )
    within = sql("$a <= $b", window, exp.Literal.number(whole_number(number, "the number of rows")))
    known = table.where(sql("$a IS NOT NULL", values[0][0].sql))
    # Spelled out, since a dialect without QUALIFY would add the rank to a `*`.
    query = known.select([*known.columns(), *known.hidden_columns()])
    query.set("qualify", exp.Qualify(this=within))
    return _sorted(context, known.but(query=query), [*groups, *keys])


def first_rows(context: Context, table: Relation, number: Any) -> Relation:
    if table.order and table.order[0].problem:
        raise PlanError.of(table.order[0].problem)
    return limit(context, table, number)


def limit(context: Context, table: Relation, number: Any) -> Relation:
    query = table.select_all()
    if table.order:
        query = query.order_by(*table.order_keys(), copy=False)
    rows = exp.Literal.number(whole_number(number, "the number of rows"))
    keys = (frozenset[str](),) if number == 1 else table.keys
    return table.with_fewer_rows(query.limit(rows, copy=False)).but(keys=keys)


def exists(context: Context, table: Relation) -> Relation:
    any_row = Compound("=", ("answer", [">", "count", 0]))
    return summarize(context, limit(context, table, 1), [], [any_row])


def _named(item: Any, bare: bool = False) -> tuple[str, Any]:
    match item:
        case Compound("=", (str(name), term)) if name and not name.startswith("#"):
            return name, term
        case str() if bare:
            return item, Compound("col", (item,))
    raise PlanError("type", f"{shown(item)} has no name.", hint=f"Write name = {shown(item)}.")


def _query_in_english(table: Any, condition: Any, columns: Any) -> str:
    which = f"{describe_list(columns)} from " if columns else ""
    where = f" where {describe_filter(condition)}" if condition else ""
    return f"Read {which}the {describe_list(table)}{where}"


def _filter_in_english(table: Any, condition: Any) -> str:
    return f"From {write(table)}, keep the rows where {describe_filter(condition)}"


def _project_in_english(table: Any, columns: Any) -> str:
    return f"Keep {describe_list(columns) or 'every column'} of {write(table)}"


def _derive_in_english(table: Any, columns: Any) -> str:
    return f"Add {describe_list(columns)} to {write(table)}"


def _summarize_in_english(table: Any, groups: Any, aggregates: Any) -> str:
    each = f" for each {describe_list(groups)}" if groups else ""
    return f"From {write(table)}, compute {describe_list(aggregates)}{each}"


def _order_in_english(table: Any, keys: Any) -> str:
    return f"Sort {write(table)} by {describe_list(keys)}"


def _top_in_english(table: Any, number: Any, keys: Any, per: Any = None) -> str:
    first = f"Keep the first {write(number)} of {write(table)} by {describe_list(keys)}"
    each = "" if per is None else f" in each {describe_list(per)}"
    return f"{first}{each}, with any ties"


PREDICATES = (
    Predicate("query_data", query_data, _query_in_english, tables=0, terms=3),
    Predicate("filter", filter_rows, _filter_in_english, terms=1),
    Predicate("project", project, _project_in_english, terms=1),
    Predicate("derive", derive, _derive_in_english, terms=1),
    Predicate("summarize", summarize, _summarize_in_english, terms=2),
    Predicate("count", count, "Count the rows of {0}"),
    Predicate("distinct", distinct, "Drop the repeated rows of {0}"),
    Predicate("order", order, _order_in_english, terms=1),
    Predicate("top", top, _top_in_english, terms=2),
    Predicate("top", top, _top_in_english, terms=3),
    Predicate("limit", first_rows, "Keep the first {1} rows of {0}", terms=1),
    Predicate("exists", exists, "Tell whether {0} has any row"),
)
