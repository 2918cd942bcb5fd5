"""Saying how many rows, groups or periods a result leaves out, where nothing in it shows that."""

from collections.abc import Iterator, Sequence
from functools import partial

from sqlglot import exp

from specgen.diagnostics import Note
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.relation import Field, Listed, Omission, Relation, Sql, column, named
from specgen.engine.kernel.typed_sql import literal
from specgen.spec.columns import Join
from specgen.spec.components import Model
from specgen.text.english import counted

_MOST_LISTED = 500
_MONTHS = "((EXTRACT(year FROM $b) - EXTRACT(year FROM $a)) * 12 + EXTRACT(month FROM $b)"
_MONTHS += " - EXTRACT(month FROM $a))"
# How many periods follow the one that starts on $a, up to the one that starts on $b.
_PERIODS_AFTER = {
    "day": "DATE_DIFF('day', $a, $b)",
    "week": "(DATE_DIFF('day', $a, $b) / 7)",
    "month": _MONTHS,
    "quarter": f"({_MONTHS} / 3)",
}


def unmatched_rows(
    context: Context, rows: Relation, own: Field, other: Field
) -> Iterator[Omission]:
    """The rows whose reference is missing or names no row. Most references have none."""
    model, join = _reference(context, own)
    if model and join and join.optional and (join.table, join.to) == (other.table, other.stored_as):
        target = _readable(context, join.table, model)
        # A source's own constraints are trusted, so as to spare it a second join.
        if own.nullable or (target and not model.is_remote):
            yield Omission(partial(_unmatched, context, rows, own, join, target))


def _unmatched(
    context: Context, rows: Relation, own: Field, join: Join, target: Model | None, _: Listed
) -> Note | None:
    if target and not target.is_remote:
        lost = _without_match(rows, own.name, context.scan(target), join.to)
    else:
        lost = rows.where(sql("$a IS NULL", column(own.name)))
    number = context.count(lost)
    wording = "{rows} had no match in {table} by {column}, and a join does not keep such rows."
    fields = {"rows": counted(number, "row"), "table": join.table, "column": own.stored_as}
    return Note.of("unmatched-rows", wording, **fields) if number else None


def empty_groups(context: Context, rows: Relation, groups: Sequence[Field]) -> Iterator[Omission]:
    """Where rows are grouped by the things that they refer to, the things that none refers to."""
    for group in groups:
        model, join = _reference(context, group)
        if model and join:
            target, key = _readable(context, join.table, model), join.to
        elif model and rows.repeats(group.sources) and group.stored_as in _naming_columns(model):
            target, key = _readable(context, model.table, model), group.stored_as
        else:
            continue
        if target:
            yield Omission(
                partial(_empty, context, rows, group, target, key), groups_of=target.table
            )
            return


def _empty(
    context: Context, rows: Relation, group: Field, target: Model, key: str, listed: Listed
) -> Note | None:
    """A result that lists its groups spares the rows a second reading."""
    cells = listed.get((group.table, group.stored_as))
    shown = {*(cells or ())} - {None}
    if 0 < len(shown) <= _MOST_LISTED:
        is_shown = exp.In(this=column(key), expressions=[literal(v).sql for v in sorted(shown)])
        absent = context.scan(target).where(sql("NOT COALESCE($a, FALSE)", is_shown))
    else:
        present = rows.select([column(group.name)])
        present.set("group", exp.Group(expressions=[column(group.name)]))
        absent = _without_match(context.scan(target), key, rows.but(query=present), group.name)
    number = context.count(absent)
    wording = "The groups leave out {rows} of {table} with nothing to count or add up here."
    fields = {"rows": counted(number, "row"), "table": target.table}
    return Note.of("empty-groups", wording, **fields) if number else None


def note_empty_periods(context: Context, totals: Relation) -> None:
    """For a figure over the totals of days or months, say how many of those had no row at all."""
    for key in totals.keys[:1]:
        dates = [f for f in totals.fields if f.name in key and f.type == "date"]
        is_snapshot = any(axis.kind == "date" for field in totals.fields for axis in field.axes)
        if len(dates) == 1 and not is_snapshot:
            _note_gaps(context, totals, dates[0], sorted(key - {dates[0].name}))


def _note_gaps(context: Context, totals: Relation, period: Field, others: list[str]) -> None:
    day = column(period.name)
    series = totals.select([named(sql("COUNT(DISTINCT $a)", day), "present")])
    series.set("group", exp.Group(expressions=[*map(column, others)] or [exp.Tuple()]))
    found = {"series": sql("COUNT(*)"), "present": sql("SUM($a)", column("present"))}
    first, last = sql("MIN($a)", day), sql("MAX($a)", day)
    whole = {
        "after": sql(_PERIODS_AFTER[period.period or "day"], first, last),
        "months_after": sql(_MONTHS, first, last),
        "last_day": sql("MAX(EXTRACT(day FROM $a))", day),
    }
    counts = _one_row(context, totals.but(query=series), found) | _one_row(context, totals, whole)
    if not counts.get("present"):
        return
    # Dates that are all the first of a month stand for months.
    is_monthly = not period.period and counts["last_day"] == 1
    unit = "month" if is_monthly else period.period or "day"
    periods = round(counts["months_after" if is_monthly else "after"]) + 1
    if empty := periods * counts["series"] - counts["present"]:
        wording = "This leaves out {periods} with no rows. Left-join to calendar to count them."
        context.note(Note.of("empty-periods", wording, periods=counted(empty, unit)))


def _one_row(context: Context, table: Relation, figures: dict[str, Sql]) -> dict[str, int]:
    query = table.select(named(value, name) for name, value in figures.items())
    fields = tuple(Field(name, "integer") for name in figures)
    rows = context.rows(Relation(query, fields, (), table.grains))
    return rows[0] if isinstance(rows, list) else {}


def _without_match(rows: Relation, name: str, other: Relation, key: str) -> Relation:
    matches = exp.Select(expressions=[exp.Literal.number(1)]).from_(other.aliased("r"), copy=False)
    same = exp.EQ(this=column(name), expression=column(key, "r"))
    return rows.where(exp.Not(this=exp.Exists(this=matches.where(same, copy=False))))


def _naming_columns(model: Model) -> list[str]:
    return [*model.key[: len(model.key) == 1], *model.label]


def _models(context: Context) -> dict[str, Model]:
    return {c.table: c for c in context.components.values() if isinstance(c, Model)}


def _reference(context: Context, field: Field) -> tuple[Model | None, Join | None]:
    """The model whose own column this is, and the join that the column makes."""
    model = _models(context).get(field.table) if field.stored_as else None
    joins = (join for join in model.all_joins if join.column == field.stored_as) if model else ()
    return model, next(iter(joins), None)


def _readable(context: Context, table: str, beside: Model) -> Model | None:
    """A table that one query can read with `beside`, and that needs no scope of its own."""
    model = _models(context).get(table)
    if model is None or not model.source or (model.scope and not beside.scope):
        return None
    places = {m.source.partition(":")[0] if m.is_remote else "" for m in (model, beside)}
    return model if len(places) == 1 else None
