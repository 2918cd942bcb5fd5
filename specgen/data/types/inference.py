"""Typing a staged table. An ambiguous column is an error, and each conversion is reported."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from duckdb.sqltypes import DuckDBPyType

from specgen.data.notices import Notice, notice
from specgen.data.readers.parts import Staged
from specgen.data.readers.raw_rows import RAW
from specgen.data.sql import Connection, literal, quoted
from specgen.data.types import column_types
from specgen.data.types.cells import Cells, Reading
from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import COLUMNS
from specgen.project.table_settings import ColumnSettings, TableSettings, setting
from specgen.spec.columns import Column
from specgen.spec.value_types import NUMERIC
from specgen.text.english import counted, listed
from specgen.text.names import distinct_names

_POINT = "decimal: point"


@dataclass(frozen=True)
class _Field:
    name: str
    label: str
    settings: ColumnSettings
    cells: Cells | None
    """None where the file has given the column its type."""
    readings: list[Reading]


@dataclass(frozen=True)
class TypeInference:
    connection: Connection
    table: str
    settings: TableSettings
    staged: Staged
    where: str

    def create_table(self) -> tuple[list[Column], list[Notice]]:
        """Create the typed table. Return its columns, and notices about how they were read."""
        COLUMNS.check(len(self.staged.labels), self.where)
        raw = self.connection.sql(f"FROM {RAW}")
        kept = [
            (label, quoted(column), stored)
            for label, column, stored in zip(
                self.staged.labels, raw.columns, raw.types, strict=True
            )
            if label or raw.filter(f"{quoted(column)} NOTNULL").limit(1).fetchall()
        ]
        if not kept:
            raise SpecgenError("bad-table", "there are no columns.", self.where)
        names = distinct_names([label for label, *_ in kept])
        fields = [self._field(name, *column) for name, column in zip(names, kept, strict=True)]
        # A workbook's or database's stored numbers are no evidence of its text's decimal mark.
        evidence = {
            field.readings[0].convention
            for field in fields
            if len(field.readings) == 1 and (self.staged.separator or field.readings[0].note)
        }
        chosen = [(field, self._choose(field, evidence)) for field in fields]
        selected = ", ".join(f"{reading.sql} AS {quoted(f.name)}" for f, reading in chosen)
        self.connection.execute(
            f"CREATE TABLE {quoted(self.table)} AS SELECT {selected} FROM {RAW}"
        )
        columns = [
            Column(name=f.name, type=reading.type, label=f.label if f.label != f.name else "")
            for f, reading in chosen
        ]
        return columns, [*self._name_notes(fields), *self._notes(chosen)]

    def _field(self, name: str, label: str, column: str, stored: DuckDBPyType) -> _Field:
        own = self.settings.columns.get(name, ColumnSettings())
        own = own.but(
            dates=own.dates or self.settings.dates, decimal=own.decimal or self.settings.decimal
        )
        if stored.id != "varchar":
            reading = column_types.stored_reading(column, stored)
            if self.settings.missing and reading.type in NUMERIC:
                marks = ", ".join(
                    f"TRY_CAST({literal(m)} AS DOUBLE)" for m in self.settings.missing
                )
                kept = f"CASE WHEN ({column} IN ({marks})) IS NOT TRUE THEN {reading.sql} END"
                reading = Reading(reading.type, kept)
            if own.type in (None, reading.type):
                return _Field(name, label, own, None, [reading])
            column = f"CAST({column} AS VARCHAR)"
        if self.settings.missing:
            marks = ", ".join(map(literal, self.settings.missing))
            column = f"(CASE WHEN {column} NOT IN ({marks}) THEN {column} END)"
        cells = Cells(self.connection, column)
        if not own.type:
            readings = column_types.found_readings(cells, name, own) or [
                column_types.as_text(cells)
            ]
        elif not (readings := column_types.declared_readings(cells, own.type, own)):
            odd = column_types.odd_value(cells)[:50]
            message = f"{name} is declared as {own.type}, and holds values such as {odd!r}."
            missing = setting(self.table, f"missing: [{odd!r}]")
            hint = f"Write its values in one way, or if that stands for no value, set {missing}."
            raise SpecgenError("bad-value", message, self.where, hint)
        return _Field(name, label, own, cells, readings)

    def _choose(self, field: _Field, evidence: set[str]) -> Reading:
        """Pick among the readings that fit, by the settings or else by the other columns."""
        readings = {reading.convention: reading for reading in field.readings}
        if len(readings) == 1 or not field.cells:
            return field.readings[0]
        for conventions in (_stated(field.settings), evidence):
            if len(favoured := readings.keys() & conventions) == 1:
                return readings[favoured.pop()]
        first, second, *_ = field.readings
        example = field.cells.find(f"{first.sql} <> {second.sql}") or field.cells.sample[0]
        separator = self.staged.separator
        if _POINT in readings and not readings.keys() & evidence:
            is_plain = not readings[_POINT].note and separator != ";"
            if is_plain or separator == "," or any(sign in example for sign in "$£"):
                return readings[_POINT]
        values = (field.cells.read(example, reading) for reading in field.readings)
        message = f"in the column {field.name}, {example!r} could be {' or '.join(values)}."
        others = " or ".join(f"`{reading.convention}`" for reading in field.readings[1:])
        hint = f"Set {setting(self.table, first.convention)}, or {others}."
        raise SpecgenError("ambiguous", message, self.where, hint)

    def _name_notes(self, fields: list[_Field]) -> Iterator[Notice]:
        labels = [field.label for field in fields]
        for place, field in enumerate(fields):
            if not field.label and place and any(labels):
                yield notice("no-heading", column=field.name)
            elif field.label and field.label in labels[:place]:
                yield notice("repeated-heading", heading=repr(field.label), column=field.name)

    def _notes(self, chosen: list[tuple[_Field, Reading]]) -> Iterator[Notice]:
        respelled = defaultdict(list)
        for field, reading in chosen:
            if not (cells := field.cells) or not cells.sample:
                continue
            name, is_declared = field.name, field.settings.type
            if reading.type != "text" and (marks := cells.missing_marks())[0]:
                rows = counted(marks[0], "row")
                yield notice("missing-marks", column=name, rows=rows, mark=repr(marks[1]))
            is_stated = reading.convention in _stated(field.settings)
            is_assumed = len(field.readings) > 1 and self.staged.separator not in ("", ",")
            if is_stated or (is_declared and len(field.readings) == 1):
                continue
            if reading.note or is_assumed:
                respelled[reading.note or "numbers with a decimal point"].append(name)
            elif reading.type == "text" and column_types.is_nearly_figures(cells, name):
                odd = column_types.odd_value(cells)[:50]
                yield notice("kept-as-text", table=self.table, column=name, value=repr(odd))
            elif reading.type in NUMERIC and column_types.may_count_days(cells, name):
                yield notice("possible-dates", table=self.table, column=name)
        for note, names in respelled.items():
            yield notice(
                "converted",
                table=self.table,
                column=names[0],
                columns=listed(names),
                verb="is" if len(names) == 1 else "are",
                reading=note,
            )


def _stated(settings: ColumnSettings) -> set[str]:
    return {f"dates: {settings.dates}", f"decimal: {settings.decimal}"}
