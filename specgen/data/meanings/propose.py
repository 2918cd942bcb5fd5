"""Giving each model its meanings. What domain.yaml says of a kind replaces any proposal of it."""

from collections.abc import Callable, Iterable, Mapping

from specgen.data.meanings.dates import propose_status_dates, propose_validity
from specgen.data.meanings.evidence import Evidence
from specgen.data.meanings.references import propose_label, propose_roles
from specgen.data.meanings.snapshots import propose_snapshot
from specgen.data.meanings.stated import stated_meanings
from specgen.data.meanings.units import propose_units
from specgen.data.schema.declarations import Declaration
from specgen.data.sql import Connection
from specgen.diagnostics import SpecgenError
from specgen.spec.components import Model
from specgen.spec.meanings import AnyMeaning, Role

_PROPOSERS: dict[str, Callable[[Evidence], Iterable[AnyMeaning]]] = {
    "snapshot": propose_snapshot,
    "validity": propose_validity,
    "unit": propose_units,
    "status_date": propose_status_dates,
    "role": propose_roles,
    "label": propose_label,
}


def with_meanings(
    connection: Connection,
    models: list[Model],
    rows: Mapping[str, int],
    declared: Mapping[str, Declaration],
) -> list[Model]:
    by_table = {model.table: model for model in models}
    tables = (Evidence(connection, m, by_table, rows.get(m.table, 0)) for m in models)
    return [t.model.but(meanings=_meanings(t, declared[t.model.table])) for t in tables]


def _meanings(table: Evidence, declared: Declaration) -> list[AnyMeaning]:
    try:
        stated = [m.but(declared=True) for m in stated_meanings(table, declared.settings)]
    except SpecgenError as error:
        raise SpecgenError.of(error.diagnostic.at(declared.where)) from None
    meanings = list(table.model.meanings)
    for kind, propose in _PROPOSERS.items():
        is_stated = kind in declared.settings.stated_kinds
        meanings += (m for m in stated if m.kind == kind) if is_stated else propose(table)
    denied = declared.settings.unjoined
    return [m for m in meanings if not (isinstance(m, Role) and m.column in denied)]
