"""The table inside a CSV file or a sheet. Every row that is left out is reported."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, pairwise

from specgen.data.notices import Notice, notice
from specgen.data.readers.header_groups import Header, whole_header
from specgen.data.readers.headers import figure_columns, find_header, is_units, looks_like_data
from specgen.data.readers.sheet_cells import SheetCells
from specgen.data.readers.summary_rows import SummaryRows
from specgen.data.readers.totals import BARE_TOTAL, TOTAL
from specgen.data.target import Target
from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited, Row
from specgen.files.size_limits import COLUMNS
from specgen.files.workbooks import UNCOMPUTED, Sheet, require_computed
from specgen.project.table_settings import setting
from specgen.text.spellings import is_figure

_TOP_ROWS = 60
_END: Row = (0, [])
_MOST_FOOTERS = 20
_FOOTER = re.compile(
    r"(?i)(sources?|notes?) ?:|(exported|generated|printed|created|updated) (on|at|by|from)\b"
    r"|page \d|end of |copyright|confidential|[*©]|```|\(?\d+ (rows?|records?)\b"
)


class Grid:
    def __init__(self, file: Delimited | Sheet, target: Target) -> None:
        self._file, self._target = file, target
        self._table = target.table
        self._settings = settings = target.settings
        self._sheet_cells: SheetCells | None = None
        self._remarks: dict[str, Row] = {}
        self._counts: Counter[str] = Counter()
        self._header_line = 0
        top: list[Row] = []
        for line, cells in islice(self._from_line(settings.header_row or 0), _TOP_ROWS):
            COLUMNS.check(len(cells) - cells.count(""), file.where(line))
            top.append((line, cells))
        if not top:
            problem = (
                "there is no row for the header." if settings.header_row else "the file is empty."
            )
            raise SpecgenError("bad-table", problem, file.where(settings.header_row or 1))
        self._first_line, self.labels = self._read_top(top)
        below = [row for row in top if row[0] >= self._first_line]
        self._figures = figure_columns(below)
        # A sheet's rows end at their last value. A CSV file's must reach the last named column.
        self._least = max((i + 1 for i, label in enumerate(self.labels) if label), default=1)
        if isinstance(file, Sheet):
            self._least = 0
            self.labels += [""] * (max(len(cells) for _, cells in top) - len(self.labels))
        while len(self.labels) > COLUMNS.most and not self.labels[-1]:
            self.labels.pop()
        if isinstance(file, Sheet):
            self._sheet_cells = SheetCells(self.labels, target)
        labelling = [i for i in range(1, len(self.labels)) if i not in self._figures][:3]
        self._summaries = SummaryRows(
            lambda: self._from_line(self._first_line), labelling, bool(self.labels[0])
        )

    @property
    def percents(self) -> frozenset[int]:
        return frozenset(self._sheet_cells.percents if self._sheet_cells else ())

    def _read_top(self, top: list[Row]) -> Row:
        """The line on which the data may begin, and the labels."""
        if self._settings.header_row == 0:
            return 1, [""] * len(top[0][1])
        is_guess = self._settings.header_row is None
        place = find_header(top) if is_guess else 0
        header = self._header(top, place) if is_guess else Header(0, 0, top[0][1])
        line, labels = top[header.last][0], header.labels
        self._header_line = top[header.first][0]
        for title in top[: header.first]:
            self._remark("title-row", title)
        if header.first < header.last:
            self._remark("header-rows", top[header.last])
        below = top[header.last + 1 :]
        if below and is_units(below[0][1], below[1:]):
            self._remark("units-row", below[0])
            line = below[0][0]
        elif is_guess and looks_like_data(labels, below):
            self._remark("doubtful-header", top[place])
        return line + 1, list(labels)

    def _header(self, top: list[Row], place: int) -> Header:
        spans = self._file.spans if isinstance(self._file, Sheet) else lambda line: []
        labels = [label for label in top[place][1] if label]
        # Columns that were approved under distinct names of their own keep them.
        if len({*labels}) == len(labels) and {*labels} <= self._target.approved_labels:
            return Header(place, place, top[place][1])
        return whole_header(top, place, spans)

    def rows(self) -> Iterator[list[str]]:
        """The rows of data, each as wide as the header."""
        guesses = self._settings.footer_rows is None
        width, labels = len(self.labels), self.labels
        is_sheet = isinstance(self._file, Sheet)
        for (line, cells), following in pairwise(chain(self._without_footers(), [_END])):
            if len(cells) != width:
                cells = self._fitted(line, cells)
            code = "repeated-header" if cells == labels else ""
            if guesses and not code:
                code = self._summaries.remark(line, cells, is_last=following is _END)
            if code:
                self._remark(code, (line, cells))
            if code not in ("repeated-header", "total-row"):
                if is_sheet:
                    require_computed(cells, self._file.where(line))
                yield cells

    def notes(self) -> Iterator[Notice]:
        """One notice for each kind of remark, which quotes the first such row."""
        for code, (line, cells) in self._remarks.items():
            more = self._counts[code] - 1
            yield notice(
                code,
                table=self._table,
                line=str(line),
                text=repr(" ".join(filter(None, cells))[:50]),
                more=f", with {more:,} more," if more else "",
                header=str(self._header_line),
            )
        yield from self._sheet_cells.notes() if self._sheet_cells else ()

    def _from_line(self, first: int) -> Iterator[Row]:
        rows = dropwhile(lambda row: row[0] < first, self._file.rows())
        if sheet := self._sheet_cells:
            return ((line, sheet.read(cells)) for line, cells in rows)
        return rows

    def _without_footers(self) -> Iterator[Row]:
        rows, stated = self._from_line(self._first_line), self._settings.footer_rows
        last = deque(islice(rows, _MOST_FOOTERS if stated is None else min(stated, 10**6)))
        for row in rows:
            last.append(row)
            yield last.popleft()
        if stated is not None:
            return
        footers: list[Row] = []
        while len(last) > 1 and self._is_footer(last[-1][1], self._gap_above(last)):
            footers.insert(0, last.pop())
        yield from last
        for footer in footers:
            self._remark("footer-row", footer)

    def _gap_above(self, last: deque[Row]) -> bool:
        """Whether a blank row separates the final one-cell rows from the rows above them."""
        for later, earlier in zip(reversed(last), islice(reversed(last), 1, None), strict=False):
            if later[0] > earlier[0] + 1 + "".join(earlier[1]).count("\n"):
                return True
            if sum(map(bool, earlier[1])) > 1:
                break
        return False

    def _is_footer(self, cells: list[str], follows_gap: bool) -> bool:
        (column, first), *others = ((i, cell) for i, cell in enumerate(cells) if cell)
        is_misplaced = column in self._figures and not is_figure(first)
        if TOTAL.fullmatch(first):
            is_bare = bool(BARE_TOTAL.fullmatch(first)) and len(self.labels) > 1
            return is_misplaced or (is_bare and all(cell == UNCOMPUTED for _, cell in others))
        is_short = len(cells) < self._least
        if _FOOTER.match(first):
            return is_short or is_misplaced or (not others and len(self.labels) > 1)
        is_sentence = not others and " " in first and not is_figure(first)
        return is_sentence and len(self.labels) > 1 and (is_short or is_misplaced or follows_gap)

    def _fitted(self, line: int, cells: list[str]) -> list[str]:
        width = len(self.labels)
        if len(cells) < self._least or any(cells[width:]):
            message = f"this row has {len(cells)} cells, and the header has {width}."
            hint = (
                "Put quotes around cells that hold the separator, or say where the table is, as in"
                f" {setting(self._table, 'header_row: 3, footer_rows: 1')}."
            )
            raise SpecgenError("bad-row", message, self._file.where(line), hint)
        return cells[:width] + [""] * (width - len(cells))

    def _remark(self, code: str, row: Row) -> None:
        self._counts[code] += 1
        self._remarks.setdefault(code, row)
