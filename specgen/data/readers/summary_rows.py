"""Which rows of a grid may sum up others, and what is said of each."""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache

from specgen.data.readers.totals import BARE_SUMMARY, BARE_TOTAL, PERIOD, SUMMARY, TOTAL, Totals
from specgen.files.delimited import Row
from specgen.text.spellings import MISSING, is_figure

# Adding up is slow, and in a long table a word such as `All` is the start of a name.
_LONGEST_REPORT = 5_000
_MOST_CELLS_IF_UNLABELLED = 2_000
_MOST_MISSES = 3
_is_summary = lru_cache(4096)(SUMMARY.fullmatch)


class SummaryRows:
    def __init__(
        self, rows: Callable[[], Iterator[Row]], label_columns: list[int], has_first_heading: bool
    ) -> None:
        self._totals = Totals(rows)
        self._label_columns, self._has_first_heading = label_columns, has_first_heading
        self._seen = 0
        self._lists_periods = False
        """A row such as `Q1` was data, so the others are too, whatever they add up to."""
        self._misses: Counter[str] = Counter()

    def remark(self, line: int, cells: list[str], is_last: bool) -> str:
        """The code of the notice that a row calls for, if any. A `total-row` is to be left out."""
        self._seen += 1
        label = cells[0] or next(filter(None, cells), "")
        if not TOTAL.fullmatch(label):
            if self._seen > _LONGEST_REPORT and not is_last:
                return ""
            labels = (label, *(cells[i] for i in self._label_columns))
            label = next(filter(_is_summary, labels), "")
        if not label and is_last and self._is_bare_figures(cells):
            return "total-row" * self._totals.adds_up(line, cells)
        if not label:
            is_tried = is_last and self._seen * len(cells) <= _MOST_CELLS_IF_UNLABELLED
            return "possible-total" * (is_tried and self._totals.happens_to_add_up(line, cells))
        if self._could_be_summary(cells, label) and self._adds_up(line, cells, label):
            return "total-row"
        self._misses[label] += 1
        self._lists_periods |= bool(PERIOD.fullmatch(label))
        is_doubtful = BARE_TOTAL.fullmatch(label) or BARE_SUMMARY.fullmatch(label)
        return "doubtful-total" * bool(is_doubtful or (is_last and label.lower() == "average"))

    def _is_bare_figures(self, cells: list[str]) -> bool:
        is_unlabelled = self._seen > 2 and self._has_first_heading and not cells[0]
        return is_unlabelled and all(map(is_figure, filter(None, cells)))

    def _could_be_summary(self, cells: list[str], label: str) -> bool:
        """Apart from the labels that lead up to its own, a summary has only figures."""
        if PERIOD.fullmatch(label) and (self._lists_periods or self._seen == 1):
            return False
        rest = cells[cells.index(label) + 1 :]
        is_alone = all(
            is_figure(cell) or cell in MISSING or _is_summary(cell) for cell in rest if cell
        )
        is_tried = bool(TOTAL.fullmatch(label)) or self._misses[label] < _MOST_MISSES
        return is_tried and (is_alone or bool(BARE_TOTAL.fullmatch(label)))

    def _adds_up(self, line: int, cells: list[str], label: str) -> bool:
        if self._seen == 1:
            return self._totals.heads_the_rest(line, cells, label)
        return self._totals.adds_up(line, cells, label)
