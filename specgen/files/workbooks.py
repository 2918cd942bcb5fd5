"""The sheets of an xlsx workbook, as rows of text like those of a CSV file."""

import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import cached_property
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Row
from specgen.files.size_limits import ROW, WORKBOOK
from specgen.text.spellings import cell_text

UNCOMPUTED = "=(a formula with no saved value)"
_MOST_ROWS = 1_048_576
_CHUNK = 1 << 20
# openpyxl shows neither of these when it streams a sheet.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):([A-Z]{1,3})(\d{1,7})"')
_FORMULA = re.compile(
    rb'<(?:\w+:)?c r="([A-Z]{1,3})(\d{1,7})"([^>]*)>\s*<(?:\w+:)?f\b[^>]*(?:/>|>[^<]*</[\w:]+>)'
    rb"\s*(?:<(?:\w+:)?v>([^<]*)<)?"
)
_AWAITS = re.compile(rb'fullCalcOnLoad="(1|true)"')
_NOT_FORMAT = re.compile(r'"[^"]*"|\\.|[_*].|\[[^]]*]')


class SheetCell(str):
    """The text of a cell that is merged from above, or that shows a fraction as a percentage."""

    is_covered = False
    percent = ""
    """As the sheet shows it, with every digit: 12.5% for 0.125."""

    @classmethod
    def of(cls, text: str, is_covered: bool = False, percent: str = "") -> "SheetCell":
        cell = cls(text)
        cell.is_covered, cell.percent = is_covered, percent or getattr(text, "percent", "")
        return cell


@dataclass
class _Layout:
    """By row: what the XML says beyond the cells' values."""

    downwards: dict[int, list[tuple[int, int]]] = field(default_factory=lambda: defaultdict(list))
    """The column and the last row of each merged cell."""
    across: dict[int, list[range]] = field(default_factory=lambda: defaultdict(list))
    uncomputed: dict[int, list[int]] = field(default_factory=lambda: defaultdict(list))


@dataclass
class Sheet:
    path: Path
    name: str
    is_hidden: bool
    _cells: Any
    _awaits_calculation: bool
    """The program that saved it computed no formulas, and asks the next one to."""

    def where(self, line: int) -> str:
        return f"{self.path}, sheet {self.name}, row {line}"

    def spans(self, line: int) -> list[range]:
        """The columns that each cell of a row is merged across."""
        return self._layout.across.get(line, [])

    def rows(self) -> Iterator[Row]:
        """Each row that is not blank. A cell merged downwards fills the rows that it covers."""
        with _workbook_errors(self.path):
            layout = self._layout
            covering: dict[int, tuple[int, str]] = {}
            self._cells.reset_dimensions()  # some programs save wrong dimensions
            for line, row in enumerate(self._cells.iter_rows(), 1):
                if line > _MOST_ROWS:
                    raise ValueError("it has more rows than a sheet can")
                cells = dict(enumerate(map(_text, row)))
                cells |= dict.fromkeys(layout.uncomputed.get(line, ()), UNCOMPUTED)
                covering = {i: cover for i, cover in covering.items() if cover[0] >= line}
                if any(cells.values()):
                    cells |= {i: text for i, (_, text) in covering.items() if text}
                    for i, last in layout.downwards.get(line, ()):
                        covering[i] = last, SheetCell.of(cells.get(i, ""), is_covered=True)
                    width = max(i for i, text in cells.items() if text) + 1
                    yield line, [cells.get(i, "") for i in range(width)]

    @cached_property
    def _layout(self) -> _Layout:
        from openpyxl.utils import column_index_from_string

        def place(letters: bytes) -> int:
            return int(column_index_from_string(letters.decode())) - 1

        layout, zeros, computed = _Layout(), set(), set()
        for xml in self._chunks():
            for left, top, right, bottom in _MERGED.findall(xml):
                layout.downwards[int(top)].append((place(left), int(bottom)))
                if left != right:
                    layout.across[int(top)].append(range(place(left), place(right) + 1))
            has_formulas = b"<f" in xml or b":f" in xml
            for letters, line, attributes, value in _FORMULA.findall(xml) if has_formulas else ():
                if not value and b't="str"' not in attributes:
                    layout.uncomputed[int(line)].append(place(letters))
                elif value not in (b"", b"0", b"0.0"):
                    computed.add(place(letters))
                elif self._awaits_calculation:
                    zeros.add((int(line), place(letters)))
        # Such a program saves 0 for every formula, unless it was given the results.
        for line, column in (cell for cell in zeros if cell[1] not in computed):
            layout.uncomputed[line].append(column)
        return layout

    def _chunks(self) -> Iterator[bytes]:
        """The sheet's XML, in pieces that are cut only before a cell or a merge."""
        with self._cells._get_source() as source:
            carried = b""
            while chunk := source.read(_CHUNK):
                xml = carried + chunk
                last = max(xml.rfind(b' r="'), xml.rfind(b"mergeCell "))
                end = xml.rfind(b"<", 0, last) if last > 0 else len(xml)
                carried = xml[end:]
                ROW.check(len(carried), str(self.path))
                yield xml[:end]
            yield carried


@contextmanager
def open_workbook(path: Path) -> Iterator[list[Sheet]]:
    """Open a workbook, and yield the sheets that are not empty."""
    import openpyxl  # slow to import, and most domains have no workbook

    with _workbook_errors(path):
        with zipfile.ZipFile(path) as archive:
            WORKBOOK.check(sum(part.file_size for part in archive.infolist()), str(path))
            books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
            awaits = any(_AWAITS.search(archive.read(name)) for name in books)
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
    try:
        sheets = (
            Sheet(path, s.title, s.sheet_state != "visible", s, awaits) for s in book.worksheets
        )
        yield [sheet for sheet in sheets if next(sheet.rows(), None)]
    finally:
        book.close()


def require_computed(cells: list[str], where: str) -> None:
    if UNCOMPUTED in cells:
        hint = "Open the workbook in a spreadsheet program, and save it."
        raise SpecgenError("bad-row", "a formula in this row has no saved value.", where, hint)


@contextmanager
def _workbook_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except SpecgenError:
        raise
    except Exception as error:  # a damaged file raises whatever its zip and XML parsers do
        message = f"this cannot be read as a workbook ({str(error).partition(chr(10))[0]})."
        hint = "Save it as .xlsx, without a password."
        raise SpecgenError("bad-workbook", message, str(path), hint) from None


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, datetime):
        return str(value.date() if value.time() == time() else value)
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds())), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60:02}:{minutes % 60:02}:{seconds:02}"
    if type(value) not in (int, float):
        return cell_text(value)
    value = _as_shown(value)
    if "%" in cell.number_format and "%" in _NOT_FORMAT.sub("", cell.number_format):
        shown = f"{Decimal(cell_text(_as_shown(value * 100))):f}%"
        return SheetCell.of(cell_text(value), percent=shown)
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return cell_text(value)


def _as_shown(number: float) -> float:
    """A spreadsheet shows 15 digits. Those after them are the noise of binary fractions."""
    if isinstance(number, int):
        return number
    number = float(f"{number:.15g}")
    return int(number) if number.is_integer() and abs(number) < 1e15 else number
