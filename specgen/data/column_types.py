"""A column's type, decided from every one of its values."""

from collections.abc import Iterator

from duckdb.sqltypes import DuckDBPyType

from specgen.data.profiling import is_identifier
from specgen.data.sql import SQL_TYPES, Connection, one_row, quoted
from specgen.spec.types import Column, ValueType

_DATE = r"\d{4}-\d\d-\d\d"
_TIME = r"\d\d?:\d\d(:\d\d(\.\d+)?)?"
# Tried in order. A leading zero marks an identifier, as does a run of 19 digits: both stay text.
_SPELLINGS: dict[ValueType, str] = {
    "integer": r"[-+]?(0|[1-9]\d{0,17})",
    "number": r"[-+]?((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)([eE][-+]?\d+)?",
    "boolean": r"(?i)true|false|yes|no|t|f",
    "date": _DATE,
    "timestamp": rf"{_DATE}([ T]{_TIME}(Z|[-+]\d\d(:?\d\d)?)?)?",
    "time": _TIME,
}
_MISSING_MARKS = "('NA', 'N/A', 'n/a', '#N/A', 'NULL', 'null', 'NaN', 'nan', 'None')"
_EXACT_DECIMALS = 4
_SIGN = r"[ \x{a0}]?[$€£%]?[ \x{a0}]?"
_LOCAL_SPELLING = (
    rf"[-+(]?{_SIGN}-?(\d+|\d{{1,3}}(,\d{{3}})+|\d{{1,3}}([. \x{{a0}}\x{{202f}}]\d{{3}}){{1,2}})"
    rf"([.,]\d+)?{_SIGN}\)?|\d{{1,4}}[-/.]\d\d?[-/.]\d{{2,4}}( .*)?"
    r"|(\d\d?[- ])?[A-Z][a-z]{2,8}\.?[- ](\d\d?,? )?\d{4}"
)


def typed_column(
    connection: Connection, table: str, column: str, stored: DuckDBPyType
) -> tuple[ValueType, str]:
    """The type of a raw column, and the SQL that converts it."""
    if stored.id == "varchar":
        return _from_text(connection, table, column)
    value_type = _declared(stored)
    if stored.id in ("float", "double"):
        # Through text, a 32-bit 0.1 stays 0.1. NaN is how data frames spell a missing value.
        return value_type, f"nullif(CAST(CAST({column} AS VARCHAR) AS DOUBLE), 'NaN')"
    keep = stored.id == "decimal"
    return value_type, column if keep else f"CAST({column} AS {SQL_TYPES[value_type]})"


def _declared(stored: DuckDBPyType) -> ValueType:
    kind = stored.id
    if kind == "list":
        inner = stored.children[0][1]
        item = _declared(inner) if isinstance(inner, DuckDBPyType) else "text"
        lists: dict[str, ValueType] = {"integer": "list[integer]", "number": "list[number]"}
        return lists.get(item, "list[text]")
    if kind.endswith(("int", "integer")):
        return "integer"
    if kind.startswith("timestamp"):
        return "timestamp"
    plain: dict[str, ValueType] = {"boolean": "boolean", "date": "date", "time": "time"}
    return "number" if kind in ("float", "double", "decimal") else plain.get(kind, "text")


def _from_text(connection: Connection, table: str, column: str) -> tuple[ValueType, str]:
    given = f"CASE WHEN {column} NOT IN {_MISSING_MARKS} THEN {column} END"
    values = f"(SELECT DISTINCT {given} AS v FROM {table}) WHERE v IS NOT NULL"
    fits = ", ".join(
        f"bool_and(regexp_full_match(v, '{pattern}') AND TRY_CAST(v AS {SQL_TYPES[name]}) NOTNULL)"
        for name, pattern in _SPELLINGS.items()
    )
    fitting = zip(_SPELLINGS, one_row(connection, f"SELECT {fits} FROM {values}"), strict=True)
    value_type: ValueType = next((name for name, fit in fitting if fit), "text")
    # A column of nothing but F, or NO, is more likely a code than an answer.
    code = f"SELECT bool_and(v IN ('T', 'F', 'NO')) AND count(*) = 1 FROM {values}"
    if value_type == "text" or (value_type == "boolean" and one_row(connection, code)[0]):
        return "text", column
    if value_type == "timestamp":
        return value_type, f"CAST(CAST({given} AS TIMESTAMPTZ) AS TIMESTAMP)"
    sql_type = _decimal(connection, values) if value_type == "number" else SQL_TYPES[value_type]
    return value_type, f"CAST({given} AS {sql_type})"


def _decimal(connection: Connection, values: str) -> str:
    """Money adds up exactly as a decimal. Finer or larger numbers are measurements."""
    decimals, plain = one_row(
        connection,
        r"SELECT max(length(split_part(v, '.', 2))),"
        rf" bool_and(regexp_full_match(v, '[-+]?\d{{0,12}}(\.\d*)?')) FROM {values}",
    )
    return f"DECIMAL(18, {decimals})" if plain and decimals <= _EXACT_DECIMALS else "DOUBLE"


def doubts(connection: Connection, table: str, columns: list[Column]) -> Iterator[str]:
    """Name the text columns that are mostly numbers or dates, and a value that keeps them text."""
    for column in (c for c in columns if c.type == "text" and not is_identifier(c.name)):
        name = quoted(column.name)
        share, example = one_row(
            connection,
            f"SELECT avg(regexp_full_match({name}, '{_LOCAL_SPELLING}')::INT),"
            f" min({name}) FILTER (TRY_CAST({name} AS DOUBLE) ISNULL) FROM {quoted(table)}",
        )
        if example and share >= 0.75:
            yield (
                f"{column.name} is kept as text, because of values such as {example!r}."
                " To compute with it, write numbers as 1234.5 and dates as 2024-01-31."
            )
