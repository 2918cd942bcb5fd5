"""The sheets of an xlsx workbook, as rows of text like those of a CSV file."""

import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cached_property
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Row
from specgen.files.size_limits import WORKBOOK
from specgen.text.spellings import cell_text

UNCOMPUTED = "=(a formula with no saved value)"
_MOST_ROWS = 1_048_576
_CHUNK = 1 << 20
# openpyxl shows neither of these when it streams a sheet.
_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,3})(\d{1,7}):[A-Z]+(\d{1,7})"')
_BARE_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d{1,7})"(?![^>]*t="str")[^>]*>'
    rb"<f[^>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)


@dataclass
class Sheet:
    path: Path
    name: str
    is_hidden: bool
    _cells: Any

    def where(self, line: int) -> str:
        return f"{self.path}, sheet {self.name}, row {line}"

    def rows(self) -> Iterator[Row]:
        """Each row that is not blank. A cell merged downwards fills the rows that it covers."""
        with _workbook_errors(self.path):
            merged, uncomputed = self._merges_and_formulas
            covering: dict[int, tuple[int, str]] = {}
            self._cells.reset_dimensions()  # some programs save wrong dimensions
            for line, row in enumerate(self._cells.iter_rows(), 1):
                if line > _MOST_ROWS:
                    raise ValueError("it has more rows than a sheet can")
                cells = dict(enumerate(map(_text, row)))
                cells |= dict.fromkeys(uncomputed.get(line, ()), UNCOMPUTED)
                covering = {i: cover for i, cover in covering.items() if cover[0] >= line}
                if any(cells.values()):
                    cells |= {i: text for i, (_, text) in covering.items()}
                    covering |= {i: (last, cells.get(i, "")) for i, last in merged.get(line, ())}
                    width = max(i for i, text in cells.items() if text) + 1 if cells else 0
                    yield line, [cells.get(i, "") for i in range(width)]

    @cached_property
    def _merges_and_formulas(self) -> tuple[dict[int, list[tuple[int, int]]], dict[int, list[int]]]:
        """By row: each vertical merge's column and last row, and the formulas with no value."""
        from openpyxl.utils import column_index_from_string as number_of

        merged, uncomputed = defaultdict(list), defaultdict(list)
        with self._cells._get_source() as source:
            carried = b""
            while chunk := source.read(_CHUNK):
                xml, carried = carried + chunk, chunk[-10_000:]
                for letters, first, last in _MERGED.findall(xml):
                    merged[int(first)].append((number_of(letters.decode()) - 1, int(last)))
                for letters, line in _BARE_FORMULA.findall(xml) if b"<f" in xml else ():
                    uncomputed[int(line)].append(number_of(letters.decode()) - 1)
        return merged, uncomputed


@contextmanager
def open_workbook(path: Path) -> Iterator[list[Sheet]]:
    """Open a workbook, and yield the sheets that are not empty."""
    import openpyxl  # slow to import, and most domains have no workbook

    with _workbook_errors(path):
        with zipfile.ZipFile(path) as archive:
            WORKBOOK.check(sum(part.file_size for part in archive.infolist()), str(path))
        with warnings.catch_warnings(action="ignore"):  # about styles, which do not matter here
            book = openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)
    try:
        sheets = (Sheet(path, s.title, s.sheet_state != "visible", s) for s in book.worksheets)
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
    if isinstance(value, float):
        # A spreadsheet shows 15 digits. Those after them are the noise of binary fractions.
        value = float(f"{value:.15g}")
        value = int(value) if value.is_integer() and abs(value) < 1e15 else value
    if type(value) is int and re.fullmatch("00+", cell.number_format):
        return str(value).zfill(len(cell.number_format))
    return cell_text(value)
