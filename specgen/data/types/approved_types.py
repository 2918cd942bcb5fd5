"""Keeping a column at its approved type when new cells, such as `TBD`, do not fit that type."""

from dataclasses import dataclass, replace

from specgen.data.sql import literal
from specgen.data.types.cells import Cells, Reading
from specgen.data.types.column_types import BOOLEAN, declared_readings
from specgen.data.types.dates import readable_dates
from specgen.project.table_settings import ColumnSettings
from specgen.spec.value_types import DATED, NUMERIC, ValueType
from specgen.text.spellings import CLOCK, HALF_DAY, NUMBERS, UNIT


@dataclass(frozen=True)
class Fitted:
    cells: Cells
    """The column without the cells that do not fit."""
    readings: list[Reading]
    left_out: int
    example: str


def fitted(cells: Cells, approved: ValueType, settings: ColumnSettings) -> Fitted | None:
    """The reading that gives the most cells the approved type. None if no cell can have it."""
    conditions = [f"coalesce({c}, false)" for c in _conditions(cells, approved)]
    if not conditions:
        return None
    given, *counts = cells.aggregate(
        ", ".join([f"count({cells.value})", *(f"count(*) FILTER ({c})" for c in conditions)])
    )
    for count, condition in sorted(zip(counts, conditions, strict=True), key=lambda c: -c[0]):
        kept = f"(CASE WHEN {cells.value} ISNULL OR {condition} THEN {cells.text} END)"
        fitting = replace(cells, text=kept)
        wanted: tuple[ValueType, ...] = (
            (approved, "number") if approved == "integer" else (approved,)
        )
        for value_type in wanted if count else ():
            if readings := declared_readings(fitting, value_type, settings):
                return Fitted(
                    fitting, readings, given - count, cells.find(f"NOT {condition}") or ""
                )
    return None


def _conditions(cells: Cells, approved: ValueType) -> list[str]:
    """SQL for each way in which some of the cells could be read as the type."""
    if approved in NUMERIC:
        unit = f"regexp_extract({cells.value}, {literal(UNIT)})"
        figures = [cells.matches(pattern) for pattern in NUMBERS.values()]
        (commonest,) = cells.aggregate(f"mode({unit}) FILTER ({' OR '.join(figures)})")
        return [f"{figure} AND {unit} = {literal(commonest or '')}" for figure in figures]
    if approved in DATED:
        return readable_dates(cells)
    patterns = {"boolean": BOOLEAN, "time": f"(?i){CLOCK}({HALF_DAY})?"}
    return [cells.matches(patterns[approved])] if approved in patterns else []
