"""Reading a sheet's merged numbers and percentages as someone who looks at the sheet does."""

import re
from collections.abc import Iterator

from specgen.data.notices import Notice, notice
from specgen.data.schema.profiling import has_key_name
from specgen.data.target import Target
from specgen.files.workbooks import SheetCell
from specgen.text.names import distinct_names
from specgen.text.spellings import numbers_in

# These describe each row that they are merged over. Any other number is an amount, given once.
_DESCRIBES_EACH_ROW = re.compile(
    r"(^|_)(nr|zip|year|quarter|month|week|day|date|at|on|rank|floor|level|grade|age|rate|percent"
    r"|pct|unit_price)$|^(order|invoice|batch|room|account|class)$"
)


class SheetCells:
    def __init__(self, labels: list[str], target: Target) -> None:
        self._names, self._target = distinct_names(labels), target
        self._remarks: dict[tuple[str, int], None] = {}
        self.percents: set[int] = set()
        """The columns in which 25% has been read as 25."""

    def read(self, cells: list[str]) -> list[str]:
        width = len(self._names)
        return [
            self._text(place, cell) if isinstance(cell, SheetCell) and place < width else cell
            for place, cell in enumerate(cells)
        ]

    def notes(self) -> Iterator[Notice]:
        for code, place in self._remarks:
            yield notice(code, table=self._target.table, column=self._names[place])

    def _text(self, place: int, cell: SheetCell) -> str:
        name = self._names[place]
        settings = self._target.settings.columns.get(name)
        if cell.is_covered and numbers_in(cell):
            merged = settings and settings.merged
            is_each = bool(place == 0 or cell.percent or _DESCRIBES_EACH_ROW.search(name))
            is_each |= has_key_name(name)
            if not merged:
                merged = "repeated" if is_each else "once"
                if not has_key_name(name):
                    self._remarks[f"merged-{merged}", place] = None
            if merged == "once":
                return ""
        if not cell.percent:
            return str(cell)
        is_percent = settings.percent if settings else None
        if is_percent is None:
            # Plans that were approved on fractions would be wrong by a factor of a hundred.
            approved = self._target.approved_columns.get(name)
            if not (is_percent := not approved or approved.empty or approved.percent):
                self._remarks["fractions", place] = None
        if is_percent:
            self.percents.add(place)
        return cell.percent if is_percent else str(cell)
