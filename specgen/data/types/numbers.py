"""The readings of a column as numbers."""

from specgen.data.sql import literal
from specgen.data.types.cells import Cells, Reading
from specgen.text.spellings import EXPONENT, MARKS, NEGATIVE, NUMBERS, UNIT, WHOLE, DecimalMark

_EXACT_DECIMALS = 4
_IP_ADDRESS = r"\d{1,3}(\.\d{1,3}){3}"


def number_readings(cells: Cells, *, is_code_column: bool, is_declared: bool) -> list[Reading]:
    """The numeric readings that fit. There are two if both decimal marks fit and disagree."""
    whole = r"\d{1,18}" if is_declared else WHOLE
    # Data frames save a column of identifiers that has gaps as 12.0.
    ending = r"(\.0+)?" if is_code_column else ""
    if cells.all_match(rf"[-+]?{whole}{ending}"):
        digits = f"split_part({cells.value}, '.', 1)" if ending else cells.value
        return [Reading("integer", f"CAST({digits} AS BIGINT)")]
    if is_code_column and not is_declared and cells.find(cells.matches(rf".*\d{EXPONENT}")):
        return []  # 1.2E+11 is an identifier that a spreadsheet has ruined, and 12e4 is a code
    plain = rf"[-+]?({whole}(\.\d*)?|\.\d+)({EXPONENT})?"
    readings: dict[DecimalMark, Reading] = {}
    if cells.all_match(plain, f"nullif(abs(TRY_CAST({cells.value} AS DOUBLE)), 'inf')"):
        readings["point"] = Reading("number", _cast(cells, cells.value), "decimal: point")
    if is_declared or not (is_code_column or cells.all_match(_IP_ADDRESS)):
        for name, pattern in NUMBERS.items():
            if (
                name not in readings
                and cells.all_match(pattern)
                and (found := _formatted(cells, name))
            ):
                readings[name] = found
    if len(readings) > 1 and not cells.find(cells.matches(".*[.,].*")):
        return [Reading(readings["point"].type, readings["point"].sql, "", readings["point"].note)]
    return list(readings.values())


def _formatted(cells: Cells, name: DecimalMark) -> Reading | None:
    value, mark = cells.value, MARKS[name]
    unit = f"nullif(regexp_extract({value}, {literal(UNIT)}), '')"
    least, greatest, has_bare, has_fraction = cells.aggregate(
        f"min({unit}), max({unit}), bool_or({unit} ISNULL AND regexp_matches({value}, '[1-9]')),"
        f" bool_or(regexp_matches({value}, '[{mark}]|{EXPONENT}'))"
    )
    if least != greatest or (least == "%" and has_bare):
        return None  # dollars and euros do not add up, and 0.5 beside 50% could be either
    plain = (
        f"replace(CASE WHEN regexp_matches({value}, '{EXPONENT}') THEN {value} ELSE"
        f" CASE WHEN regexp_matches({value}, '{NEGATIVE}') THEN '-' ELSE '' END"
        f" || regexp_replace({value}, '[^0-9{mark}]', '', 'g') END, '{mark}', '.')"
    )
    note = "numbers" + (f" in {least}" if least else "")
    if has_fraction:
        note += f" with a decimal {name}"
        return Reading("number", _cast(cells, plain), f"decimal: {name}", note)
    return Reading("integer", f"CAST({plain} AS BIGINT)", f"decimal: {name}", f"whole {note}")


def _cast(cells: Cells, plain: str) -> str:
    """Cast to DECIMAL where that fits, so that money adds up exactly, and else to DOUBLE."""
    decimals, is_small = cells.aggregate(
        f"max(length(split_part({plain}, '.', 2))),"
        rf" bool_and(regexp_full_match({plain}, '[-+]?\d{{0,12}}(\.\d*)?'))"
    )
    is_exact = is_small and isinstance(decimals, int) and decimals <= _EXACT_DECIMALS
    return f"CAST({plain} AS {f'DECIMAL(18, {decimals})' if is_exact else 'DOUBLE'})"
