"""The ways in which a column can be read, decided from every one of its values."""

import re
from dataclasses import replace
from unicodedata import normalize

from duckdb.sqltypes import DuckDBPyType

from specgen.data.schema.profiling import has_key_name
from specgen.data.types.cells import Cells, Reading
from specgen.data.types.dates import date_readings, numeric_date
from specgen.data.types.numbers import number_readings
from specgen.project.table_settings import ColumnSettings
from specgen.spec.value_types import DATED, NUMERIC, TYPES, ValueType, list_of
from specgen.text.spellings import CLOCK, DATE, NUMBERS, spells

BOOLEAN = "(?i)true|false|yes|no|t|f"
_NAMES_A_DATE = re.compile(r"(^|_)(date|datetime|timestamp|dob)$|_(at|on)$|^date_of_")
# `sales_to_date` and `valued_at` end as the names of dates do, and hold amounts.
_NAMES_AN_AMOUNT = re.compile(
    r"(?<!valid)(?<!effective)(?<!period)(?<!active)(?<!due)(?<!bill)(?<!service)_to_date$"
    r"|(^|_)(valued|priced|capped|estimated|assessed|appraised|insured|quoted|spent|spend)_(at|on)$"
)
_MAY_NAME_A_DATE = re.compile(r"date|day$|time$|created|updated|start|end$|due$|born|since|when")
_NAMES_A_CODE = re.compile(
    r"phone|(^|_)(mobile|fax|zip|postal|version)(_?(code|number|num|no|nr))?_?\d*$"
    r"|(^|_)(tel|ip|ids)$"
)
_FIGURE = "|".join(
    f"(?:{p})" for p in (*NUMBERS.values(), CLOCK, DATE.removeprefix("(?i)"), r"\d+")
)
_NEAR_FIGURE = rf"(?i){_FIGURE}|[-+]?\d[\d.,]* ?[a-z°µ/]{{1,4}}|[a-z]{{3,9}}\.?[- ]\d{{4}}"
WIDER = {("integer", "number"): "DECIMAL(18, 0)", ("date", "timestamp"): "TIMESTAMP"}
_MOSTLY = 0.75


def stored_reading(column: str, stored: DuckDBPyType) -> Reading:
    """The reading of a column whose type is stored in its file."""
    value_type = stored_type(stored)
    if stored.id in ("float", "double"):
        # Through text, a 32-bit 0.1 stays 0.1. NaN is how data frames spell a missing value.
        return Reading(value_type, f"nullif(CAST(CAST({column} AS VARCHAR) AS DOUBLE), 'NaN')")
    keep = stored.id == "decimal"
    return Reading(value_type, column if keep else f"CAST({column} AS {TYPES[value_type].sql})")


def stored_type(stored: DuckDBPyType) -> ValueType:
    kind = stored.id
    if kind in ("list", "array"):
        inner = stored.children[0][1]
        item = stored_type(inner) if isinstance(inner, DuckDBPyType) else "text"
        return list_of(item)
    if kind.endswith(("int", "integer")):
        return "integer"
    if kind.startswith("timestamp"):
        return "timestamp"
    plain: dict[str, ValueType] = {"boolean": "boolean", "date": "date", "time": "time"}
    return "number" if kind in ("float", "double", "decimal") else plain.get(kind, "text")


def as_text(cells: Cells) -> Reading:
    # Composed and decomposed accents look alike, so they must compare equal.
    return Reading("text", f"nfc_normalize({cells.text})")


def found_readings(cells: Cells, name: str, settings: ColumnSettings) -> list[Reading]:
    """The readings that fit a column of no declared type. With none, it is text."""
    if not cells.sample:
        return []
    if _names_a_date(cells, name) and (counted := numeric_date(cells, is_declared=False)):
        return [counted]
    if cells.all_match(BOOLEAN):
        # A column of nothing but F, or NO, is more likely a code than an answer.
        is_code = cells.sample[0] in ("T", "F", "NO") and cells.all_match(cells.sample[0])
        return [] if is_code else [Reading("boolean", f"CAST({cells.value} AS BOOLEAN)")]
    numbers = number_readings(cells, is_code_column=is_code_column(name), is_declared=False)
    if numbers or _NAMES_A_CODE.search(name):
        return numbers
    return date_readings(cells, settings)


def _names_a_date(cells: Cells, name: str) -> bool:
    """Whether numbers in this column would be dates. Days are not all round, as amounts can be."""
    if not _NAMES_A_DATE.search(name) or _NAMES_AN_AMOUNT.search(name):
        return False
    return len(set(cells.sample)) < 2 or not cells.all_match(r"\d{3}[05]0")


def declared_readings(cells: Cells, wanted: ValueType, settings: ColumnSettings) -> list[Reading]:
    """The readings that give a column its declared type."""
    if wanted == "text":
        return [as_text(cells)]
    cast = Reading(wanted, f"TRY_CAST({cells.value} AS {TYPES[wanted].sql})")
    if not cells.sample:
        return [cast]
    if wanted in NUMERIC:
        found = number_readings(cells, is_code_column=wanted == "integer", is_declared=True)
    elif wanted in (*DATED, "time"):
        counted = numeric_date(cells, is_declared=True)
        found = [counted] if counted else date_readings(cells, settings)
    else:
        found = [cast] if cells.find(f"{cast.sql} ISNULL") is None else []
    return [
        replace(r, type=wanted, sql=f"CAST({r.sql} AS {WIDER[r.type, wanted]})")
        if (r.type, wanted) in WIDER
        else r
        for r in found
        # Some databases keep a time of day in a DATE, and dropping it would lose data.
        if r.type == wanted or (r.type, wanted) in (*WIDER, ("timestamp", "date"))
    ]


def odd_value(cells: Cells) -> str:
    """A value that keeps a column from having one type, or else its first."""
    for pattern in (DATE, CLOCK, *NUMBERS.values(), BOOLEAN):
        if sum(spells(pattern, value) for value in cells.sample) * 2 >= len(cells.sample):
            if odd := cells.find(f"NOT {cells.matches(pattern)}"):
                return odd
            break
    return cells.sample[0]


def is_nearly_figures(cells: Cells, name: str) -> bool:
    """Whether a column that stays text is mostly numbers or dates, and not plain codes."""
    if not cells.sample:
        return False
    if is_code_column(name):
        return any(spells(r"\d[.,]\d+E\+\d+", value) for value in cells.sample)
    near = sum(spells(_NEAR_FIGURE, normalize("NFKC", value)) for value in cells.sample)
    return near >= _MOSTLY * len(cells.sample) and not cells.all_match(r"\d+")


def may_count_days(cells: Cells, name: str) -> bool:
    is_named = _MAY_NAME_A_DATE.search(name) or _NAMES_A_DATE.search(name)
    return bool(is_named) and cells.all_match(r"[34]\d{4}(\.\d+)?")


def is_code_column(name: str) -> bool:
    return has_key_name(name) or bool(_NAMES_A_CODE.search(name))
