"""One staged column, with the readings that fit it."""

from dataclasses import dataclass, field, replace

from duckdb.sqltypes import DuckDBPyType

from specgen.data.notices import Notice, notice
from specgen.data.sql import literal
from specgen.data.target import Target
from specgen.data.types import column_types
from specgen.data.types.approved_types import fitted
from specgen.data.types.categories import read_text
from specgen.data.types.cells import Cells, Reading
from specgen.data.types.dates import with_century
from specgen.diagnostics import SpecgenError
from specgen.project.table_settings import ColumnSettings, setting
from specgen.spec.value_types import NUMERIC
from specgen.text.english import counted


@dataclass(frozen=True)
class Field:
    name: str
    label: str
    settings: ColumnSettings
    cells: Cells | None = None
    """None where the file has given the column its type."""
    readings: list[Reading] = field(default_factory=list)
    notes: list[Notice] = field(default_factory=list)


def read_field(target: Target, name: str, label: str, cells: Cells, stored: DuckDBPyType) -> Field:
    own = with_century(target.column_settings(name), name)
    found, column, missing = Field(name, label, own), cells.text, target.settings.missing
    if stored.id != "varchar":
        reading = column_types.stored_reading(column, stored)
        if missing and reading.type in NUMERIC:
            marks = ", ".join(f"TRY_CAST({literal(mark)} AS DOUBLE)" for mark in missing)
            kept = f"CASE WHEN ({column} IN ({marks})) IS NOT TRUE THEN {reading.sql} END"
            reading = Reading(reading.type, kept)
        if own.type in (None, reading.type):
            return replace(found, readings=[reading])
        column = f"CAST({column} AS VARCHAR)"
    if missing:
        column = (
            f"(CASE WHEN {column} NOT IN ({', '.join(map(literal, missing))}) THEN {column} END)"
        )
    cells = replace(cells, text=column)
    found = replace(found, cells=cells)
    if own.type == "text":
        return _as_text(target, found, cells)
    if own.type:
        return replace(found, readings=_declared_readings(target, found, cells))
    return _as_approved(target, found, cells)


def _declared_readings(target: Target, field: Field, cells: Cells) -> list[Reading]:
    wanted = field.settings.type or "text"
    if readings := column_types.declared_readings(cells, wanted, field.settings):
        return readings
    odd = column_types.odd_value(cells)[:50]
    message = f"{field.name} is declared as {wanted}, and holds values such as {odd!r}."
    missing = setting(target.table, f"missing: [{odd!r}]")
    hint = f"Write its values in one way, or if that stands for no value, set {missing}."
    raise SpecgenError("bad-value", message, hint=hint)


def _as_approved(target: Target, field: Field, cells: Cells) -> Field:
    """The readings that the values allow. Where they leave a choice, the approved type holds."""
    approved = target.approved_columns.get(field.name)
    wanted = (
        approved.type if approved and not (approved.empty and approved.type == "text") else None
    )
    if wanted == "text" and column_types.is_code_column(field.name):
        return _as_text(target, field, cells)  # this file's codes happen to be all digits
    readings = column_types.found_readings(cells, field.name, field.settings)
    if wanted is None or wanted == "text":
        return replace(field, readings=readings) if readings else _as_text(target, field, cells)
    if not cells.sample or (readings and (readings[0].type, wanted) in column_types.WIDER):
        readings = column_types.declared_readings(cells, wanted, field.settings) or readings
    if readings:
        return replace(field, readings=readings)
    about = {"table": target.table, "column": field.name, "type": wanted}
    if not (fit := fitted(cells, wanted, field.settings)):
        text = _as_text(target, field, cells)
        return replace(text, notes=[notice("lost-type", "", **about), *text.notes])
    about |= {"cells": counted(fit.left_out, "cell"), "value": repr(fit.example[:50])}
    notes = [notice("unfit-values", "", **about)] if fit.left_out else []
    return replace(field, cells=fit.cells, readings=fit.readings, notes=notes)


def _as_text(target: Target, field: Field, cells: Cells) -> Field:
    name, settings = field.name, target.settings
    approved = target.approved_columns.get(name)
    # Respelling these could move a row to another scope, or make two rows of a key one.
    identifies = name in (settings.scope, *settings.key) or (
        approved and target.approved and name in target.approved.key
    )
    if field.settings.verbatim or field.settings.values or identifies:
        return replace(field, readings=[column_types.as_text(cells)])
    is_code = column_types.is_code_column(name) and not name.endswith("name")
    text = read_text(cells, target.table, name, is_code)
    return replace(field, readings=[text.reading], notes=text.notes)
