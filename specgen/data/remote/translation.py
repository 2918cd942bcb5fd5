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
_AS_DUCKDB_WRITES = (
    rf"CASE WHEN PG_TYPEOF({{this}}) = 'float8'::regtype AND {_TEXT} ~ '^-?\d+$'"
    f" THEN {_TEXT} || '.0' WHEN PG_TYPEOF({{this}}) = 'timestamptz'::regtype"
    f" THEN REPLACE({_TEXT}, '+00', '') ELSE {_TEXT} END"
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
        exp.Cast: lambda node: _AS_DUCKDB_WRITES if _is_to_text(node) else None,
        exp.Collate: "(({this}) COLLATE {expression})",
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
        # It has no time of day. As text, one still compares and sorts rightly.
        exp.Cast: lambda node: (
            "CAST({this} AS STRING)" if node.args["to"].is_type("time") else None
        ),
        exp.Collate: "{this}",
        # Spark has no GROUP BY (), and a HAVING makes one row in the same way.
        exp.Group: lambda node: " HAVING TRUE" if node.expressions == [exp.Tuple()] else None,
        exp.ILike: r"({this} ILIKE REPLACE({expression}, '\\', '\\\\'))",
        exp.Interval: lambda node: _SPARK_INTERVALS[node.text("unit").upper()],
        exp.Median: "PERCENTILE({this}, 0.5)",
        exp.PercentileCont: "PERCENTILE({this}, {expression})",
        exp.Substring: "SUBSTRING({this}, {start}, {length} - IF({start} = 0, 1, 0))",
        exp.TableSample: " TABLESAMPLE ({percent} PERCENT) REPEATABLE ({seed})",
        exp.TimeToUnix: "(UNIX_MICROS(CAST({this} AS TIMESTAMP_LTZ)) / 1e6)",
        exp.TryCast: lambda node: _SPARK_NUMBER if node.args["to"].is_type("double") else None,
    },
}


def _prepare_for_postgres(node: exp.Expr) -> None:
    match node:
        case exp.Add() | exp.Sub() | exp.Mul() if not _adds_days(node):
            # Its narrow integers would overflow. A wider operand leaves other numbers as they are.
            zero = exp.cast(exp.Literal.number(0), "BIGINT")
            node.set("this", exp.Paren(this=exp.Add(this=zero, expression=node.this)))
        case exp.Min() | exp.Max() | exp.Least() | exp.Greatest() if isinstance(
            node.this, exp.Collate
        ):
            # In the collation "C", LOWER would know no letter outside ASCII.
            while isinstance(node.parent, exp.Filter | exp.Window) and node.arg_key == "this":
                node = node.parent
            node.replace(reset := exp.Collate(expression=exp.to_identifier("default", quoted=True)))
            reset.set("this", node)
        case exp.Explode() if isinstance(node.this, exp.GenerateSeries):
            ends = [node.this.args[key] for key in ("start", "end", "step")]
            node.replace(exp.Anonymous(this="GENERATE_SERIES", expressions=ends))
        case exp.Window() if node.this.find(exp.Median, exp.PercentileCont, exp.Distinct):
            raise UnsupportedError("it has no median, quantile or count_distinct inside over.")


def _adds_days(node: exp.Expr) -> bool:
    days = node.expression
    return isinstance(days, exp.Interval) or (isinstance(days, exp.Cast) and days.is_type("int"))


def _prepare_for_spark(node: exp.Expr) -> None:
    match node:
        case exp.CTE():
            node.set("materialized", None)
        case exp.Select() if node.args.get("offset"):
            # It drops an OFFSET 0, but moves no filter past one that it cannot predict.
            node.set("offset", None)
            node.where(exp.Var(this="MONOTONICALLY_INCREASING_ID() >= 0"), copy=False)
        case exp.Window():
            if isinstance(node.this, exp.Filter):
                node.set("this", _unfiltered(node.this))
            if isinstance(distinct := node.this.this, exp.Distinct):
                node.set(
                    "this", exp.Anonymous(this="COLLECT_SET", expressions=distinct.expressions)
                )
                node.replace(size := exp.Anonymous(this="SIZE"))
                size.append("expressions", node)


def _unfiltered(filtered: exp.Filter) -> exp.Expr:
    """The same aggregate, with a null for each row that fails. Spark's windows misread FILTER."""
    aggregate: exp.Expr = filtered.this
    counted = aggregate.this
    value = counted.expressions[0] if isinstance(counted, exp.Distinct) else counted
    value.replace(chosen := exp.Case())
    then = exp.Literal.number(1) if isinstance(value, exp.Star) else value
    chosen.append("ifs", exp.If(this=filtered.expression.this, true=then))
    return aggregate


_PREPARE = {"postgres": _prepare_for_postgres, "spark": _prepare_for_spark}


def translated(query: exp.Expr, dialect: Dialect) -> str:
    def written(node: exp.Expr) -> str:
        return node.sql(dialect, unsupported_level=ErrorLevel.RAISE, copy=False)

    query = query.copy()
    try:
        for node in list(query.walk()):
            _PREPARE[dialect](node)
        for node in reversed(list(query.walk())):  # each after its arguments
            rule = _RULES[dialect].get(type(node))
            if template := rule(node) if callable(rule) else rule:
                parts = {k: written(v) for k, v in node.args.items() if isinstance(v, exp.Expr)}
                node.replace(exp.Var(this=template.format(**parts)))
        return written(query)
    except UnsupportedError as error:
        raise PlanError("not-in-source", f"This cannot be run in {dialect}: {error}") from None
