"""The functions and aggregates of expressions: what each takes, gives, and is in SQL."""

from dataclasses import dataclass
from functools import cache
from typing import Literal

import sqlglot
from sqlglot import exp

from specgen.engine.kernel.relation import FieldType, Sql, rebuilt
from specgen.spec.value_types import DATED, NUMERIC

Types = tuple[str, ...]
ANY: Types = ()
INTEGER: Types = ("integer",)
TEXT: Types = ("text",)
TIMESTAMP: Types = ("timestamp",)
TIMED: Types = ("timestamp", "time")
ITEM_TYPES: dict[str, FieldType] = {
    "list[text]": "text",
    "list[integer]": "integer",
    "list[number]": "number",
}
LISTS: Types = tuple(ITEM_TYPES)
_NOT_BOOLEAN: Types = (*NUMERIC, *DATED, "time", *TEXT, *LISTS)
EXTREMES = ("min", "max", "least", "greatest")
TALLIES = ("count", "count_distinct", "sum")


@dataclass(frozen=True)
class Function:
    name: str
    takes: tuple[Types, ...]
    gives: FieldType | Literal["same"]
    """`same` is the type that the arguments have in common."""
    sql: str
    """DuckDB's spelling, with the arguments as $a, $b and $c."""
    kind: Literal["row", "aggregate", "window"] = "row"
    counts_each_row: bool = False
    """A row that a join has repeated would change its value."""


def _aggregate(
    name: str, takes: Types, gives: FieldType | Literal["same"], sql: str, each_row: bool = True
) -> Function:
    return Function(name, (takes,), gives, sql, "aggregate", each_row)


_DOUBLE = "CAST($a AS DOUBLE)"
_EPOCH = "EPOCH(CAST($%s AS TIMESTAMPTZ))"

# The first entry whose name and argument types fit is the one that applies.
FUNCTIONS = (
    Function("+", (NUMERIC, NUMERIC), "same", "($a + $b)"),
    Function("+", (TIMESTAMP, INTEGER), "timestamp", "($a + INTERVAL ($b) DAY)"),
    Function("-", (TIMESTAMP, INTEGER), "timestamp", "($a - INTERVAL ($b) DAY)"),
    Function("+", (DATED, INTEGER), "date", "(CAST($a AS DATE) + CAST($b AS INT))"),
    Function("-", (NUMERIC, NUMERIC), "same", "($a - $b)"),
    Function("-", (DATED, INTEGER), "date", "(CAST($a AS DATE) - CAST($b AS INT))"),
    Function(
        "-", (DATED, DATED), "integer", "DATE_DIFF('day', CAST($b AS DATE), CAST($a AS DATE))"
    ),
    Function("-", (NUMERIC,), "same", "(-($a))"),
    Function("*", (NUMERIC, INTEGER), "same", "($a * $b)"),
    Function("*", (INTEGER, NUMERIC), "same", "($a * $b)"),
    # Decimals can overflow when multiplied. worker/exact_numbers.py tries without the cast first.
    Function("*", (NUMERIC, NUMERIC), "number", f"({_DOUBLE} * $b)"),
    Function("/", (NUMERIC, NUMERIC), "number", f"({_DOUBLE} / NULLIF($b, 0))"),
    Function("//", (INTEGER, INTEGER), "integer", "($a // NULLIF($b, 0))"),
    Function("mod", (INTEGER, INTEGER), "integer", "(($a % NULLIF($b, 0) + $b) % NULLIF($b, 0))"),
    Function("**", (NUMERIC, NUMERIC), "number", "POWER($a, $b)"),
    Function("abs", (NUMERIC,), "same", "ABS($a)"),
    Function("floor", (NUMERIC,), "integer", "CAST(FLOOR($a) AS BIGINT)"),
    Function("ceiling", (NUMERIC,), "integer", "CAST(CEIL($a) AS BIGINT)"),
    Function("round", (NUMERIC,), "integer", "CAST(ROUND($a) AS BIGINT)"),
    Function("round", (NUMERIC, INTEGER), "same", "ROUND($a, $b)"),
    Function("least", (ANY, ANY), "same", "LEAST($a, $b)"),
    Function("greatest", (ANY, ANY), "same", "GREATEST($a, $b)"),
    Function("coalesce", (ANY, ANY), "same", "COALESCE($a, $b)"),
    Function("to_number", (ANY,), "number", "TRY_CAST($a AS DOUBLE)"),
    Function("to_text", (ANY,), "text", "CAST($a AS TEXT)"),
    Function("lower", (TEXT,), "text", "LOWER($a)"),
    Function("upper", (TEXT,), "text", "UPPER($a)"),
    Function("length", (TEXT,), "integer", "LENGTH($a)"),
    Function("length", (LISTS,), "integer", "ARRAY_LENGTH($a)"),
    Function("length", (("records",),), "integer", "CAST(JSON_ARRAY_LENGTH($a) AS BIGINT)"),
    Function("concat", (TEXT, TEXT), "text", "($a || $b)"),
    Function("replace", (TEXT, TEXT, TEXT), "text", "REPLACE($a, $b, $c)"),
    Function("substring", (TEXT, INTEGER, INTEGER), "text", "SUBSTRING($a, $b, $c)"),
    Function("split", (TEXT, TEXT), "list[text]", "STR_SPLIT($a, $b)"),
    Function("part", (TEXT, TEXT, INTEGER), "text", "SPLIT_PART($a, $b, $c)"),
    Function("trim", (TEXT,), "text", "TRIM($a)"),
    Function("date", (DATED,), "date", "CAST($a AS DATE)"),
    Function("date", (TEXT,), "date", "TRY_CAST($a AS DATE)"),
    Function("timestamp", (DATED,), "timestamp", "CAST($a AS TIMESTAMP)"),
    Function("timestamp", (TEXT,), "timestamp", "CAST(TRY_CAST($a AS TIMESTAMPTZ) AS TIMESTAMP)"),
    Function("date", (INTEGER, INTEGER, INTEGER), "date", "MAKE_DATE($a, $b, $c)"),
    *(
        Function(part, (DATED,), "integer", f"EXTRACT({part} FROM $a)")
        for part in ("year", "quarter", "month", "day")
    ),
    Function("weekday", (DATED,), "integer", "EXTRACT(isodow FROM $a)"),
    Function("day_name", (DATED,), "text", "STRFTIME($a, '%A')"),
    *(
        Function(part, (TIMED,), "integer", f"EXTRACT({part} FROM $a)")
        for part in ("hour", "minute")
    ),
    *(
        Function(f"{unit}_start", (DATED,), "date", f"CAST(DATE_TRUNC('{unit}', $a) AS DATE)")
        for unit in ("week", "month", "quarter")
    ),
    Function("add_months", (TIMESTAMP, INTEGER), "timestamp", "($a + INTERVAL ($b) MONTH)"),
    Function("add_months", (DATED, INTEGER), "date", "CAST($a + INTERVAL ($b) MONTH AS DATE)"),
    # A timestamp is a time on the domain's clocks, which may have been put forward in between.
    Function(
        "seconds_between", (TIMESTAMP, TIMESTAMP), "number", f"({_EPOCH % 'b'} - {_EPOCH % 'a'})"
    ),
    *(
        Function("seconds_between", (types, types), "number", "(EPOCH($b) - EPOCH($a))")
        for types in (DATED, ("time",))
    ),
    Function("count", (), "integer", "COUNT(*)", "aggregate"),
    _aggregate("count", ANY, "integer", "COUNT($a)", each_row=False),
    _aggregate("count_distinct", ANY, "integer", "COUNT(DISTINCT $a)", each_row=False),
    _aggregate("min", _NOT_BOOLEAN, "same", "MIN($a)", each_row=False),
    _aggregate("max", _NOT_BOOLEAN, "same", "MAX($a)", each_row=False),
    # PostgreSQL has no MIN or MAX of booleans.
    _aggregate("min", ("boolean",), "same", "BOOL_AND($a)", each_row=False),
    _aggregate("max", ("boolean",), "same", "BOOL_OR($a)", each_row=False),
    _aggregate("sum", NUMERIC, "same", "SUM($a)"),
    _aggregate("sum", ("boolean",), "integer", "SUM(CAST($a AS INT))"),
    _aggregate("avg", NUMERIC, "number", "AVG($a)"),
    _aggregate("avg", ("boolean",), "number", "AVG(CAST($a AS INT))"),
    _aggregate("median", NUMERIC, "number", f"MEDIAN({_DOUBLE})"),
    _aggregate("stddev", NUMERIC, "number", "STDDEV_SAMP($a)"),
    Function(
        "quantile", (NUMERIC, NUMERIC), "number", f"QUANTILE_CONT({_DOUBLE}, $b)", "aggregate", True
    ),
    *(Function(n, (), "integer", f"{n}()", "window") for n in ("rank", "dense_rank", "row_number")),
    *(Function(name, (ANY,), "same", f"{name}($a)", "window") for name in ("lag", "lead")),
)


def sql(template: str, *arguments: Sql) -> Sql:
    """Fill in a template as a tree, so that no value is ever spliced into SQL text."""

    def argument(node: Sql) -> Sql | None:
        return arguments["abc".index(node.name)] if isinstance(node, exp.Placeholder) else None

    tree: Sql = rebuilt(_parsed(template), argument)
    return tree


@cache
def _parsed(template: str) -> Sql:
    return sqlglot.parse_one(template, read="duckdb")
