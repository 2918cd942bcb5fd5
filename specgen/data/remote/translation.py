"""The kernel's SQL, which is DuckDB's, with the same meaning in another dialect.

SQLGlot translates most of it. The rules here are for what it passes on unchanged, or translates to
something that differs in its results.
"""

from collections.abc import Callable
from typing import Literal, TypeAlias

from sqlglot import ErrorLevel, exp
from sqlglot.errors import UnsupportedError

from specgen.diagnostics import PlanError

Dialect: TypeAlias = Literal["postgres", "spark"]
_Rule: TypeAlias = Callable[[exp.Expr], str | None]
"""Gives the dialect's own SQL, with the node's arguments as {this}, {expression} and so on."""

_TEXT = "CAST({this} AS TEXT)"
_PART = "CAST(SPLIT_PART(SUBSTRING(TRIM({this}) FROM '^[0-9-]+'), '-', %d) AS INT)"
_FIRST_DAY = f"MAKE_DATE({_PART % 1}, {_PART % 2}, 1)"
_THAT_DAY = f"({_FIRST_DAY} + {_PART % 3} - 1)"
# PostgreSQL has no TRY_CAST, and a value that does not convert would end the query.
_TRY_CASTS = {
    exp.DataType.Type.DOUBLE: (
        f"CASE WHEN PG_TYPEOF({{this}}) = 'boolean'::regtype THEN CAST({_TEXT} = 'true' AS INT)"
        rf" WHEN {_TEXT} ~ '^\s*[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d\d?)?\s*$'"
        f" THEN CAST({_TEXT} AS DOUBLE PRECISION) END"
    ),
    exp.DataType.Type.DATE: (
        r"CASE WHEN {this} ~ '^\s*[1-9]\d\d\d-(0?[1-9]|1[0-2])-\d\d?([ T]|$)' THEN CASE WHEN"
        f" DATE_TRUNC('month', {_THAT_DAY}) = {_FIRST_DAY} THEN {_THAT_DAY} END END"
    ),
}
_WITH_POINT = (
    rf"CASE WHEN PG_TYPEOF({{this}}) = 'float8'::regtype AND {_TEXT} ~ '^-?\d+$'"
    f" THEN {_TEXT} || '.0' ELSE {_TEXT} END"
)
_SPARK_INTERVALS = {
    "DAY": "MAKE_DT_INTERVAL(CAST({this} AS INT))",
    "MONTH": "MAKE_YM_INTERVAL(0, CAST({this} AS INT))",
}
_SPARK_NUMBER = (
    "IF(TYPEOF({this}) = 'boolean', CAST(CAST({this} AS STRING) = 'true' AS DOUBLE),"
    " TRY_CAST(CAST({this} AS STRING) AS DOUBLE))"
)


def _is_to_text(node: exp.Expr) -> bool:
    return bool(node.args["to"].is_type("text")) and not isinstance(
        node.this, exp.Literal | exp.Null
    )


_RULES: dict[Dialect, dict[type[exp.Expr], str | _Rule]] = {
    "postgres": {
        exp.Cast: lambda node: _WITH_POINT if _is_to_text(node) else None,
        exp.Contains: "(STRPOS({this}, {expression}) > 0)",
        exp.DateFromParts: (
            "MAKE_DATE(CAST({year} AS INT), CAST({month} AS INT), CAST({day} AS INT))"
        ),
        exp.EndsWith: "(RIGHT({this}, LENGTH({expression})) = {expression})",
        exp.ILike: "({this} ILIKE {expression} ESCAPE '')",
        exp.IntDiv: "CAST(DIV({this}, {expression}) AS BIGINT)",
        exp.Interval: "({this} * INTERVAL '1 {unit}')",
        exp.Round: lambda node: (
            "ROUND(CAST({this} AS NUMERIC), CAST({decimals} AS INT))"
            if node.args.get("decimals")
            else "ROUND(CAST({this} AS NUMERIC))"
        ),
        exp.Split: "STRING_TO_ARRAY({this}, {expression})",
        exp.SplitPart: "SPLIT_PART({this}, {delimiter}, CAST({part_index} AS INT))",
        exp.Substring: (
            "SUBSTR({this}, CAST(CASE WHEN {start} < 0 THEN LENGTH({this}) + 1 + {start}"
            " ELSE {start} END AS INT), CAST({length} AS INT))"
        ),
        exp.TryCast: lambda node: _TRY_CASTS[node.args["to"].this],
    },
    "spark": {
        exp.Avg: "AVG(CAST({this} AS DOUBLE))",  # of decimals, it would round
        # Spark has no GROUP BY (), and a HAVING makes one row in the same way.
        exp.Group: lambda node: " HAVING TRUE" if node.expressions == [exp.Tuple()] else None,
        exp.ILike: r"({this} ILIKE REPLACE({expression}, '\\', '\\\\'))",
        exp.Interval: lambda node: _SPARK_INTERVALS[node.text("unit").upper()],
        exp.PercentileCont: "PERCENTILE({this}, {expression})",
        exp.Substring: "SUBSTRING({this}, {start}, {length} - IF({start} = 0, 1, 0))",
        exp.TableSample: " TABLESAMPLE ({percent} PERCENT) REPEATABLE ({seed})",
        exp.TimeToUnix: "(UNIX_MICROS(CAST({this} AS TIMESTAMP_LTZ)) / 1e6)",
        exp.TryCast: lambda node: _SPARK_NUMBER if node.args["to"].is_type("double") else None,
    },
}


def translated(query: exp.Expr, dialect: Dialect) -> str:
    def written(node: exp.Expr) -> str:
        return node.sql(dialect, unsupported_level=ErrorLevel.RAISE, copy=False)

    query = query.copy()
    try:
        for node in reversed(list(query.walk())):  # each after its arguments
            if dialect == "spark" and isinstance(node, exp.CTE):
                node.set("materialized", None)
            rule = _RULES[dialect].get(type(node))
            if template := rule(node) if callable(rule) else rule:
                parts = {k: written(v) for k, v in node.args.items() if isinstance(v, exp.Expr)}
                node.replace(exp.Var(this=template.format(**parts)))
        return written(query)
    except UnsupportedError as error:
        raise PlanError("query-failed", f"This cannot be run in {dialect}: {error}") from None
