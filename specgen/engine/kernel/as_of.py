"""The rows that hold at a time: the latest snapshot, or those that are valid then."""

from collections.abc import Callable
from datetime import date, timedelta
from typing import Any, TypeVar

from specgen.diagnostics import Note, PlanError
from specgen.engine.kernel import tables
from specgen.engine.kernel.axes import with_fixed_axes
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.expressions import Scope
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import Relation, Unknown, shown
from specgen.engine.outcome import NO_MEANING
from specgen.spec.components import Model
from specgen.spec.english.phrases import describe_value
from specgen.spec.meanings import Snapshot, Validity
from specgen.spec.terms import call
from specgen.spec.value_types import DATED
from specgen.text.english import counted
from specgen.text.periods import span

_Dated = TypeVar("_Dated", Snapshot, Validity)
_DAY = timedelta(days=1)


def latest(context: Context, table: Relation, until: Any = None) -> Relation:
    """The rows of the last snapshot among these, or of the last on or before a day or period."""
    model, snapshot, (name,) = _dated(
        context, table, "snapshot", lambda m: m.snapshot, lambda meaning: [meaning.date]
    )
    if isinstance(until, Unknown):
        found: Any = until
    else:
        until = None if until is None else _last_of(context, table, name, until)
        found = _last_date(context, table, name, snapshot, until)
        if not isinstance(found, Unknown):
            _note_snapshot(context, table, model, snapshot, found, until)
    kept = tables.filter_rows(context, table, ["in", name, [] if found is None else [found]])
    keys = table.keys if snapshot.daily else tuple(key - {name} for key in table.keys)
    return with_fixed_axes(kept, [name]).but(keys=keys)


def _last_of(context: Context, table: Relation, name: str, until: Any) -> Any:
    """The bound as a value of the snapshot's column, which may hold years or months."""
    if table.field(name).type == "text" and span(str(until)) is None:
        return until
    last = _days(context, table, until)[1]
    return last.year if table.field(name).type == "integer" else last.isoformat()


def _last_date(context: Context, table: Relation, name: str, snapshot: Snapshot, until: Any) -> Any:
    early = tables.filter_rows(context, table, [] if until is None else ["=<", name, until])
    moment = call("date", call("col", name)) if snapshot.daily else call("col", name)
    last = tables.summarize(context, early, [], [call("=", "last", call("max", moment))])
    values = context.values(last.but(omissions=()))
    return values if isinstance(values, Unknown) else values[0]


def _note_snapshot(
    context: Context, table: Relation, model: Model, snapshot: Snapshot, found: Any, until: Any
) -> None:
    bound = f" on or before {until}" if until else ""
    if found is None:
        wording = "These rows of {table} have no snapshot{bound}."
        context.note(Note.of("no-snapshot", wording, table=model.table, bound=bound))
        return
    wording = "This is the snapshot of {date}, the latest{bound}."
    if not table.is_whole and not model.is_skeleton:
        last = _last_date(context, context.scan(model), snapshot.date, snapshot, until)
        if last != found:
            wording = "This is the snapshot of {date}. {table} has later ones without these rows."
    context.note(Note.of("snapshot-date", wording, date=found, bound=bound, table=model.table))


def valid_on(context: Context, table: Relation, day: Any) -> Relation:
    first, last = _days(context, table, day)
    if first != last:
        hint = "For the rows that were valid at any time in it, use valid_during."
        raise PlanError("type", f"{shown(day)} is a period, and not a day.", hint=hint)
    return valid_during(context, table, day)


def valid_during(context: Context, table: Relation, start: Any, end: Any = None) -> Relation:
    """The rows that were valid on any day of a period, or from one day or period to another."""
    model, validity, (since, until) = _dated(
        context, table, "period of validity", lambda m: m.validity, lambda meaning: meaning.columns
    )
    first = _days(context, table, start)[0]
    last = _days(context, table, start if end is None else end)[1]
    when = f"on {first}" if first == last else f"at any time from {first} to {last}"
    wording = "These are the rows of {table} that were valid {when}, by {start} and {end}."
    fields = {"table": model.table, "when": when, "start": validity.start, "end": validity.end}
    context.note(Note.of("valid-rows", wording, **fields, first=first, last=last))
    undated = tables.filter_rows(context, table, [since, None])
    if table.field(since).nullable and (number := context.count(undated)):
        wording = "{rows} had no {column}, and such rows are not counted as valid."
        context.note(Note.of("missing-values", wording, rows=counted(number, "row"), column=since))
    lasts = [">=" if validity.includes_end else ">", until, first.isoformat()]
    holds = ["and", ["=<", since, last.isoformat()], ["or", [until, None], lasts]]
    return tables.filter_rows(context, table, holds)


def _days(context: Context, table: Relation, term: Any) -> tuple[date, date]:
    """The first and the last day of a day, month, quarter or year."""
    if isinstance(term, Unknown):
        return context.today, context.today
    if day := Scope(context, table).relative_day(term):
        return day, day
    text = str(term).partition("T")[0] if isinstance(term, str | int) else ""
    if not (days := span(text)):
        hint = "Write '2024-03-31', '2024-03', '2024-Q1', '2024', today or today - 7."
        raise PlanError("type", f"{shown(term)} is not a day or a period.", hint=hint)
    return days[0], days[1] - _DAY


def _dated(
    context: Context,
    table: Relation,
    noun: str,
    meaning_of: Callable[[Model], _Dated | None],
    dates_of: Callable[[_Dated], list[str]],
) -> tuple[Model, _Dated, list[str]]:
    """The one model with such a meaning whose dates these rows have, and their names here."""
    found = []
    for model in (c for c in context.components.values() if isinstance(c, Model)):
        if (meaning := meaning_of(model)) is None:
            continue
        own = [field for field in table.fields if field.table == model.table]
        # A column that was copied under another name is still the same date of the same rows.
        sides = [
            {field.sources: field.name for field in own if field.stored_as == stored}
            for stored in dates_of(meaning)
        ]
        shared = (sources for sources in sides[0] if all(sources in side for side in sides))
        found += [(model, meaning, [side[sources] for side in sides]) for sources in shared]
    if len(found) > 1:
        hint = "Do this to each table before the join."
        raise PlanError(NO_MEANING, f"these rows have more than one {noun}.", hint=hint)
    if not found:
        dates = [field.name for field in table.fields if field.type in DATED]
        hint = "Keep the table's dates until this step, or state its meaning in domain.yaml."
        hint += f" Otherwise filter on {' or '.join(dates)}." if dates else ""
        raise PlanError(NO_MEANING, f"these rows have no {noun}.", hint=hint)
    return found[0]


def _latest_in_english(table: Any, until: Any = None) -> str:
    bound = "" if until is None else f" on or before {describe_value(until)}"
    return f"Keep the latest snapshot of {describe_value(table)}{bound}"


def _valid_in_english(table: Any, start: Any, end: Any = None) -> str:
    first, last = describe_value(start), describe_value(end)
    when = f"in {first}" if end is None else f"from {first} to {last}"
    return f"Keep the rows of {describe_value(table)} that were valid at any time {when}"


PREDICATES = (
    *(Predicate("latest", latest, _latest_in_english, terms=terms) for terms in (0, 1)),
    Predicate("valid_on", valid_on, "Keep the rows of {0} that were valid on {1}", terms=1),
    *(Predicate("valid_during", valid_during, _valid_in_english, terms=terms) for terms in (1, 2)),
)
