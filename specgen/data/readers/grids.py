"""The table inside a CSV file or a sheet. Every row that is left out is reported."""

import re
from collections import Counter, deque
from collections.abc import Iterator
from itertools import dropwhile, islice

from specgen.data.notices import Notice, notice
from specgen.data.readers.headers import figure_columns, find_header, is_units, looks_like_data
from specgen.data.readers.totals import BARE_TOTAL, TOTAL, Totals
from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited, Row
from specgen.files.size_limits import COLUMNS
from specgen.files.workbooks import UNCOMPUTED, Sheet, require_computed
from specgen.project.table_settings import TableSettings, setting
from specgen.text.spellings import is_figure

_TOP_ROWS = 60
_MOST_FOOTERS = 20
_FOOTER = re.compile(
    r"(?i)(sources?|notes?) ?:|(exported|generated|printed|created|updated) (on|at|by|from)\b"
    r"|page \d|end of |copyright|confidential|[*©]|```|\(?\d+ (rows?|records?)\b"
)


class Grid:
    def __init__(self, file: Delimited | Sheet, table: str, settings: TableSettings) -> None:
        self._file, self._table, self._settings = file, table, settings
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
        self._totals = Totals(self._from_line(self._first_line))

    def _read_top(self, top: list[Row]) -> Row:
        """The line on which the data may begin, and the labels."""
        if self._settings.header_row == 0:
            return 1, [""] * len(top[0][1])
        is_guess = self._settings.header_row is None
        place = find_header(top) if is_guess else 0
        line, labels = top[place]
        self._header_line = line
        for title in top[:place]:
            self._remark("title-row", title)
        below = top[place + 1 :]
        if below and is_units(below[0][1], below[1:]):
            self._remark("units-row", below[0])
            line = below[0][0]
        elif is_guess and looks_like_data(labels, below):
            self._remark("doubtful-header", top[place])
        return line + 1, list(labels)

    def rows(self) -> Iterator[list[str]]:
        """The rows of data, each as wide as the header."""
        guesses = self._settings.footer_rows is None
        width, labels = len(self.labels), self.labels
        is_sheet = isinstance(self._file, Sheet)
        for line, cells in self._without_footers():
            if len(cells) != width:
                cells = self._fitted(line, cells)
            first = cells[0] or next(filter(None, cells))
            if cells == labels:
                self._remark("repeated-header", (line, cells))
            elif not (guesses and TOTAL.fullmatch(first) and self._is_total(line, cells)):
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

    def _from_line(self, first: int) -> Iterator[Row]:
        return dropwhile(lambda row: row[0] < first, self._file.rows())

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
        closing = last.pop() if len(last) > 2 and self._is_bare_figures(last[-1][1]) else None
        yield from last
        if closing and self._totals.adds_up(*closing):
            self._remark("total-row", closing)
        elif closing:
            yield closing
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

    def _is_bare_figures(self, cells: list[str]) -> bool:
        return not cells[0] and bool(self.labels[0]) and all(map(is_figure, filter(None, cells)))

    def _is_total(self, line: int, cells: list[str]) -> bool:
        label = next(filter(None, cells))
        is_alone = all(is_figure(cell) for cell in cells if cell and cell != label)
        if (is_alone or BARE_TOTAL.fullmatch(label)) and self._totals.adds_up(line, cells):
            self._remark("total-row", (line, cells))
            return True
        if BARE_TOTAL.fullmatch(label):
            self._remark("doubtful-total", (line, cells))
        return False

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
