"""Typing a staged table. An ambiguous column is an error, and each conversion is reported."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from specgen.data.bands import banded, create_from_bands
from specgen.data.notices import Notice, notice
from specgen.data.readers.parts import Staged
from specgen.data.readers.raw_rows import RAW
from specgen.data.sql import Connection, quoted
from specgen.data.target import Target
from specgen.data.types import column_types
from specgen.data.types.cells import Cells, Reading
from specgen.data.types.fields import Field, read_field
from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import COLUMNS
from specgen.project.table_settings import AmbiguousColumn, ColumnSettings, setting
from specgen.spec.columns import Column
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.english import counted, listed
from specgen.text.names import distinct_names, snake_case

_POINT = "decimal: point"


@dataclass(frozen=True)
class TypeInference:
    connection: Connection
    target: Target
    staged: Staged
    where: str

    @property
    def table(self) -> str:
        return self.target.table

    def create_table(self) -> tuple[list[Column], list[Notice]]:
        """Create the typed table. Return its columns, and notices about how they were read."""
        labels = self.staged.labels
        COLUMNS.check(len(labels), self.where)
        raw = self.connection.sql(f"FROM {RAW}")
        stored = raw.types
        with banded(self.connection, RAW, raw.columns) as sources:
            cells = [Cells(self.connection, source, quoted(c)) for c, source in sources.items()]
            kept = [place for place, column in enumerate(cells) if self._is_kept(place, column)]
            if not kept:
                raise SpecgenError("bad-table", "there are no columns.", self.where)
            names = distinct_names([labels[place] for place in kept])
            try:
                fields = [
                    read_field(self.target, name, labels[place], cells[place], stored[place])
                    for name, place in zip(names, kept, strict=True)
                ]
            except SpecgenError as error:
                raise SpecgenError.of(error.diagnostic.at(self.where)) from None
            chosen = self._chosen(fields)
            selected = [
                (cells[place].source, f"{reading.sql} AS {quoted(field.name)}")
                for place, (field, reading) in zip(kept, chosen, strict=True)
            ]
            notes = [*self._name_notes(fields), *self._notes(chosen)]
            create_from_bands(self.connection, self.table, selected)
        columns = [
            Column(
                name=field.name,
                type=reading.type,
                label=field.label if field.label != field.name else "",
                percent=place in self.staged.percents,
            )
            for place, (field, reading) in zip(kept, chosen, strict=True)
        ]
        return columns, notes

    def _is_kept(self, place: int, cells: Cells) -> bool:
        if label := self.staged.labels[place]:
            return label not in self.staged.moved
        return bool(cells.aggregate(f"count({cells.text})")[0])

    def _chosen(self, fields: list[Field]) -> list[tuple[Field, Reading]]:
        # A workbook's or database's stored numbers are no evidence of its text's decimal mark.
        evidence = {
            field.readings[0].convention
            for field in fields
            if len(field.readings) == 1 and (self.staged.separator or field.readings[0].note)
        }
        chosen = [(field, self._choose(field, evidence)) for field in fields]
        for field, reading in chosen:
            approved = self.target.approved_columns.get(field.name)
            # A column that is in use is not refused. Replies name the years that it is read in.
            if reading.doubtful_year and field.cells and not (approved and approved.type in DATED):
                year = int(field.cells.read(reading.doubtful_year, reading)[:4])
                message = (
                    f"in the column {field.name}, {reading.doubtful_year!r} could be in"
                    f" {year - 100} or in {year}."
                )
                decides = setting(self.table, f"columns: {{{field.name}: {{latest_year: YEAR}}}}")
                hint = f"Set {decides} to the last year that its dates can be in."
                raise AmbiguousColumn("ambiguous", message, self.where, hint).among(
                    self.table,
                    {
                        str(meant): {"columns": {field.name: {"latest_year": latest}}}
                        for meant, latest in ((year - 100, date.today().year), (year, year + 30))
                    },
                )
        return chosen

    def _choose(self, field: Field, evidence: set[str]) -> Reading:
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
        values = [field.cells.read(example, reading) for reading in field.readings]
        message = f"in the column {field.name}, {example!r} could be {' or '.join(values)}."
        others = " or ".join(f"`{reading.convention}`" for reading in field.readings[1:])
        hint = f"Set {setting(self.table, first.convention)}, or {others}."
        conventions_of = (reading.convention.partition(": ") for reading in field.readings)
        settings = [{key: value} for key, _, value in conventions_of]
        raise AmbiguousColumn("ambiguous", message, self.where, hint).among(
            self.table, dict(zip(values, settings, strict=True))
        )

    def _name_notes(self, fields: list[Field]) -> Iterator[Notice]:
        has_headings, seen = any(field.label for field in fields), set()
        for place, field in enumerate(fields):
            if not field.label and place and has_headings:
                yield notice("no-heading", column=field.name)
            elif field.label in seen or snake_case(field.label) not in ("", field.name):
                yield notice("repeated-heading", heading=repr(field.label), column=field.name)
            seen |= {field.label} - {""}

    def _notes(self, chosen: list[tuple[Field, Reading]]) -> Iterator[Notice]:
        respelled = defaultdict(list)
        for field, reading in chosen:
            yield from field.notes
            if not (cells := field.cells) or not cells.sample:
                continue
            name, is_declared = field.name, field.settings.type
            if reading.type != "text" and (marks := cells.missing_marks())[0]:
                rows = counted(marks[0], "row")
                yield notice("missing-marks", column=name, rows=rows, mark=repr(marks[1]))
            is_stated = reading.convention in _stated(field.settings)
            is_assumed = len(field.readings) > 1 and self.staged.separator not in ("", ",")
            is_settled = is_stated or (is_declared and len(field.readings) == 1)
            if is_settled and not reading.doubtful_year:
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
            ).but(columns=names)


def _stated(settings: ColumnSettings) -> set[str]:
    return {f"dates: {settings.dates}", f"decimal: {settings.decimal}"}
