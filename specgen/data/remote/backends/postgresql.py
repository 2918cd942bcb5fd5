"""PostgreSQL, through psycopg. The server enforces read-only access and the time limit."""

import math
from typing import Any, Self

from pydantic import model_validator
from sqlglot import exp
from sqlglot.errors import UnsupportedError

from specgen.data.remote.backend import Backend, Rows
from specgen.data.remote.backends.postgresql_types import (
    COLUMNS,
    Attribute,
    as_column,
    keep_odd_values,
)
from specgen.data.remote.tables import Reference, RemoteColumn, RemoteTable
from specgen.data.remote.translation import Dialect, Rules
from specgen.data.sql import literal
from specgen.project.source_settings import SourceSettings

_CONNECT_SECONDS = 10
# Each transaction sets all that it relies on: a role may have its own settings, and behind a
# pooler the next transaction may run in another session.
_SETTINGS = {
    "standard_conforming_strings": "on",
    "DateStyle": "'ISO, YMD'",
    "IntervalStyle": "postgres",
    "extra_float_digits": "1",
    "bytea_output": "hex",
    "transform_null_equals": "off",
    "array_nulls": "on",
}
_LABELS = """ARRAY(SELECT attname::text FROM unnest({1}) WITH ORDINALITY AS listed(number, place)
JOIN pg_attribute ON attrelid = {0} AND attnum = number ORDER BY place)"""
# Partial indexes, expression indexes and those of inherited tables do not guarantee a key.
_KEYS = f"""
SELECT {_LABELS.format("indrelid", "indkey[0:indnkeyatts - 1]")}
FROM pg_index JOIN pg_class ON oid = indrelid
WHERE indrelid = %s::regclass AND indisunique AND indisvalid AND indpred IS NULL
AND indexprs IS NULL AND NOT (relkind = 'r' AND relhassubclass)
ORDER BY indisprimary DESC, 1"""
_REFERENCES = f"""
SELECT {_LABELS.format("conrelid", "conkey")}, other.relname,
{_LABELS.format("confrelid", "confkey")}
FROM pg_constraint JOIN pg_class own ON own.oid = conrelid
JOIN pg_class other ON other.oid = confrelid AND other.relnamespace = own.relnamespace
WHERE conrelid = %s::regclass AND contype = 'f' ORDER BY conname"""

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
    exp.DataType.Type.TIMESTAMPTZ: (
        r"CASE WHEN {this} ~ '^\s*[1-9]\d\d\d-(0?[1-9]|1[0-2])-\d\d?([ T]([01]?\d|2[0-3]):[0-5]\d"
        r"(:[0-5]\d(\.\d+)?)?(Z|[-+](0\d|1[0-4])(:?[0-5]\d)?)?)?\s*$' THEN CASE WHEN"
        f" DATE_TRUNC('month', {_THAT_DAY}) = {_FIRST_DAY}"
        f" THEN CAST({{this}} AS TIMESTAMPTZ) END END"
    ),
}
_TEXT_AS_IN_DUCKDB = (
    rf"CASE WHEN PG_TYPEOF({{this}}) = 'float8'::regtype AND {_TEXT} ~ '^-?\d+$'"
    f" THEN {_TEXT} || '.0' WHEN PG_TYPEOF({{this}}) = 'timestamptz'::regtype"
    f" THEN REGEXP_REPLACE({_TEXT}, '[-+][0-9:]+$', '') ELSE {_TEXT} END"
)


def _is_to_text(node: exp.Expr) -> bool:
    return bool(node.args["to"].is_type("text")) and not isinstance(
        node.this, exp.Literal | exp.Null
    )


_RULES: Rules = {
    exp.Cast: lambda node: _TEXT_AS_IN_DUCKDB if _is_to_text(node) else None,
    exp.Collate: "(({this}) COLLATE {expression})",
    exp.Contains: "(STRPOS({this}, {expression}) > 0)",
    exp.DateFromParts: ("MAKE_DATE(CAST({year} AS INT), CAST({month} AS INT), CAST({day} AS INT))"),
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
}


def _prepare(node: exp.Expr) -> None:
    match node:
        case exp.Add() | exp.Sub() | exp.Mul() if not _adds_days(node):
            # Adding a BIGINT zero keeps small integers from overflowing, and changes no value.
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


class _Settings(SourceSettings, extra="forbid"):
    @model_validator(mode="after")
    def _requires_a_url(self) -> Self:
        if not self.url_env:
            raise ValueError("PostgreSQL needs `url_env`")
        return self


class PostgreSQL(Backend, kind="postgresql"):
    dialect = Dialect(
        "postgres", "CAST(ARRAY[{}] AS TEXT[])", _RULES, _prepare, has_exact_decimals=True
    )
    settings_type = _Settings

    def __init__(self, name: str, settings: SourceSettings, seconds: float) -> None:
        super().__init__(name, settings, seconds)
        try:
            import psycopg
        except ImportError:
            raise self._not_installed() from None
        try:
            parts = psycopg.conninfo.conninfo_to_dict(self._url)
        except psycopg.Error:  # its message would quote part of the URL
            parts = {}
        # After an unescaped @ or /, the rest of a password is taken for the host or the database.
        if not parts or any("@" in str(parts.get(key)) for key in ("host", "port", "dbname")):
            problem = f"{settings.url_env} is not a URL such as postgresql://user:password@host/db."
            raise self._unreachable(problem)
        self._secrets = [str(parts.get(key, "")) for key in ("user", "password", "sslpassword")]
        self._connection = self._connect()

    def describe(self, name: str) -> RemoteTable:
        table = self.table(name).sql("postgres")
        references = [
            Reference(labels=labels, table=other, to=to)
            for labels, other, to in self._run(_REFERENCES, table)
        ]
        keys = [labels for (labels,) in self._run(_KEYS, table)]
        return super().describe(name).but(keys=keys, references=references)

    def estimated_rows(self, name: str) -> int:
        table = self.table(name).sql("postgres")
        ((kind,),) = self._run("SELECT relkind FROM pg_class WHERE oid = %s::regclass", table)
        if kind not in "rmp":
            return 0
        # The planner has an estimate even of a table that has never been analysed.
        ((plans,),) = self._run(f"EXPLAIN (FORMAT JSON) SELECT FROM {table}")
        return int(plans[0]["Plan"]["Plan Rows"])

    def interrupt(self) -> None:
        self._connection.cancel_safe(timeout=_CONNECT_SECONDS)

    def close(self) -> None:
        self._connection.close()

    def _connect(self) -> Any:
        import psycopg

        try:
            connection = psycopg.connect(
                self._url,
                connect_timeout=_CONNECT_SECONDS,
                client_encoding="UTF8",
                prepare_threshold=None,  # a prepared statement belongs to one session
            )
        except psycopg.Error as error:
            raise self._unreachable(self._redacted(error)) from None
        connection.read_only = True
        keep_odd_values(connection)
        return connection

    def _columns(self, name: str) -> list[RemoteColumn]:
        found = self._run(COLUMNS, self.table(name).sql("postgres"))
        return [as_column(Attribute(*row)) for row in found]

    def _run(self, sql: str, *parameters: str) -> Rows:
        import psycopg

        try:
            try:
                return self._fetch(sql, parameters)
            except psycopg.Error:
                if not self._connection.closed:
                    raise
                self._connection = self._connect()  # servers restart, and drop idle connections
                return self._fetch(sql, parameters)
        except psycopg.errors.QueryCanceled:
            raise self._too_slow() from None
        except psycopg.Error as error:
            raise self._failed(error) from None

    def _fetch(self, sql: str, parameters: tuple[str, ...]) -> Rows:
        limit, zone = math.ceil(self.seconds * 1000), literal(self.timezone)
        settings = _SETTINGS | {"statement_timeout": str(limit), "TimeZone": zone}
        with self._connection.transaction(force_rollback=True):
            self._connection.execute(";".join(f"SET LOCAL {k} = {v}" for k, v in settings.items()))
            # A pipeline uses the extended protocol, which refuses several statements in one text.
            with self._connection.pipeline():
                cursor = self._connection.execute(sql, parameters or None)
            return list(cursor)
