"""The meanings that domain.yaml states, checked against the tables."""

from collections.abc import Collection, Iterator

from specgen.data.meanings.dates import includes_its_end
from specgen.data.meanings.evidence import Evidence
from specgen.data.meanings.references import implied_join
from specgen.data.meanings.snapshots import is_daily
from specgen.diagnostics import SpecgenError, suggest
from specgen.project.meaning_settings import MeaningSettings
from specgen.spec.columns import Column
from specgen.spec.components import Model
from specgen.spec.meanings import AnyMeaning, Label, Role, Snapshot, StatusDate, Unit, Validity
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.english import listed
from specgen.text.names import snake_case


def stated_meanings(table: Evidence, settings: MeaningSettings) -> Iterator[AnyMeaning]:
    model = table.model
    if settings.snapshot:
        balances = [_column(model, name, NUMERIC) for name in settings.balances] or table.measures
        date = _column(model, settings.snapshot, (*DATED, "integer", "text"))
        names = [column.name for column in balances if column != date]
        yield Snapshot(date=date.name, balances=names, daily=is_daily(table, date))
    elif settings.balances:
        raise _bad(f"the balances of {model.table} have no date.", "Set `snapshot: COLUMN` too.")
    if settings.valid:
        start, end = (_column(model, name, DATED).name for name in settings.valid)
        includes_end = settings.valid_on_end
        if includes_end is None:
            includes_end = includes_its_end(table, start, end)
        yield Validity(start=start, end=end, includes_end=includes_end)
    elif settings.valid_on_end is not None:
        raise _bad(f"{model.table} has no period to end.", "Set `valid: [START, END]` too.")
    units = settings.units or {}
    for place in dict.fromkeys(units.values()):
        yield _unit(table, [amount for amount in units if units[amount] == place], place)
    for status, date_name in (settings.status_dates or {}).items():
        yield _status_date(model, status, date_name)
    for name, words in (settings.roles or {}).items():
        yield _role(table, _column(model, name), words)
    if settings.label:
        yield Label(names=[_column(model, name).name for name in settings.label])


def _unit(table: Evidence, amounts: list[str], place: str) -> Unit:
    model = table.model
    names = [_column(model, amount, NUMERIC).name for amount in amounts]
    other, _, unit = place.rpartition(".")
    if snake_case(other) in ("", model.table):
        return Unit(amounts=names, unit=_column(model, unit).name)
    joins = [join for join in model.all_joins if join.table == snake_case(other)]
    if len(joins) != 1:
        message = f"{place} can be the unit only if one column of {model.table} refers to {other}."
        raise _bad(message, "Give that column its `references`.")
    column = _column(table.models[joins[0].table], unit)
    return Unit(amounts=names, unit=column.name, via=joins[0].but(optional=False))


def _status_date(model: Model, status: str, date: str) -> StatusDate:
    """`status` is a value, or `column.value` where the profile does not show whose it is."""
    owner, _, value = status.partition(".")
    if value and model.column(snake_case(owner)):
        holders = [snake_case(owner)]
    else:
        holders, value = [c.name for c in model.columns if status in c.values], status
    if len(holders) != 1:
        message = f"it is not clear which column of {model.table} has the status {status}."
        raise _bad(message, f"Write COLUMN.{status}.")
    return StatusDate(column=holders[0], status=value, date=_column(model, date, DATED).name)


def _role(table: Evidence, column: Column, words: list[str]) -> Role:
    known = (join for join in table.model.all_joins if join.column == column.name)
    join = next(known, None) or implied_join(table, column)
    if join is None:
        message = f"{table.model.table}.{column.name} refers to no table, so it has no role."
        raise _bad(message, f"Add `columns: {{{column.name}: {{references: TABLE}}}}`.")
    return Role(column=join.column, table=join.table, to=join.to, words=words)


def _column(model: Model, name: str, types: Collection[str] = ()) -> Column:
    labelled = (column for column in model.columns if column.label == name)
    column = next(labelled, None) or model.column(snake_case(name))
    if column is None:
        hint = suggest(name, [known.name for known in model.columns])
        raise SpecgenError("unknown-column", f"{model.table} has no column {name}.", hint=hint)
    if types and column.type not in types:
        wanted = listed([*types], "or")
        hint = "If it is, give its `type` under `columns`."
        raise _bad(f"{model.table}.{column.name} is {column.type}, and not {wanted}.", hint)
    return column


def _bad(message: str, hint: str) -> SpecgenError:
    return SpecgenError("bad-meaning", message, hint=hint)
