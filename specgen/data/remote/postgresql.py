"""PostgreSQL, through psycopg. The server itself holds each query to reading, and to its time."""

import math
from typing import Any

from sqlglot import exp

from specgen.data.remote.backend import Backend, Rows
from specgen.data.remote.tables import Reference, RemoteColumn, RemoteTable
from specgen.project.source_settings import SourceSettings
from specgen.spec.value_types import ValueType

_CONNECT_SECONDS = 10
# The database's own collation always tells texts apart by their bytes. A column's may not.
_AS_TEXT = 'CAST({} AS TEXT) COLLATE "default"'
# A cast hides a column's indexes, so there is none where the values are already right.
_TYPES: dict[str, tuple[ValueType, str]] = {
    **dict.fromkeys(("int2", "int4", "int8"), ("integer", "{}")),
    **dict.fromkeys(("numeric", "float8"), ("number", "NULLIF({}, 'NaN')")),
    "float4": ("number", "NULLIF(CAST(CAST({} AS TEXT) AS FLOAT8), 'NaN')"),  # 0.1 stays 0.1
    **dict.fromkeys(("timestamp", "timestamptz"), ("timestamp", "{}")),
    **dict.fromkeys(("_int2", "_int4", "_int8"), ("list[integer]", "CAST({} AS BIGINT[])")),
    **dict.fromkeys(
        ("_numeric", "_float4", "_float8"), ("list[number]", "CAST(CAST({} AS TEXT) AS FLOAT8[])")
    ),
    **dict.fromkeys(("_text", "_varchar"), ("list[text]", 'CAST({} AS TEXT[]) COLLATE "default"')),
    "bool": ("boolean", "{}"),
    "date": ("date", "{}"),
    "time": ("time", "{}"),
}
_COLUMNS = """
SELECT attname, coalesce(base.typname, own.typname), attnotnull FROM pg_attribute
JOIN pg_type own ON own.oid = atttypid LEFT JOIN pg_type base ON base.oid = own.typbasetype
WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum"""
_LABELS = """ARRAY(SELECT attname::text FROM unnest({1}) WITH ORDINALITY AS listed(number, place)
JOIN pg_attribute ON attrelid = {0} AND attnum = number ORDER BY place)"""
# An index on some rows, on an expression, or on a table that others inherit from, promises less.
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


class PostgreSQL(Backend):
    dialect = "postgres"
    text_list = "CAST(ARRAY[{}] AS TEXT[])"

    def __init__(self, name: str, settings: SourceSettings, seconds: float) -> None:
        super().__init__(name, settings, seconds)
        try:
            import psycopg
        except ImportError:
            raise self._not_installed() from None
        try:
            parts = psycopg.conninfo.conninfo_to_dict(self._url)
        except psycopg.Error:  # it quotes whichever part it could not read
            parts = {}
        # After an unescaped @ or /, the rest of a password is taken for the host or the database.
        if not parts or any("@" in str(parts.get(key)) for key in ("host", "port", "dbname")):
            problem = f"{settings.url_env} is not a URL such as postgresql://user:password@host/db."
            raise self._unreachable(problem)
        self._secrets = [str(parts.get(key, "")) for key in ("user", "password", "sslpassword")]
        self._connection = self._connected()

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

    def close(self) -> None:
        self._connection.close()

    def _connected(self) -> Any:
        import psycopg

        try:
            connection = psycopg.connect(self._url, connect_timeout=_CONNECT_SECONDS)
        except psycopg.Error as error:
            raise self._unreachable(self._told(error)) from None
        connection.read_only = True
        return connection

    def _columns(self, name: str) -> list[RemoteColumn]:
        columns = []
        for label, kind, is_required in self._run(_COLUMNS, self.table(name).sql("postgres")):
            value_type, read = _TYPES.get(kind, ("text", _AS_TEXT))
            read = read.format(exp.column(label, quoted=True).sql("postgres"))
            # NaN is read as a missing value.
            required = is_required and not read.startswith("NULLIF")
            columns.append(RemoteColumn(label=label, type=value_type, read=read, required=required))
        return columns

    def _run(self, sql: str, *parameters: str) -> Rows:
        import psycopg

        try:
            try:
                return self._fetched(sql, parameters)
            except psycopg.Error:
                if not self._connection.closed:
                    raise
                self._connection = self._connected()  # servers restart, and drop idle connections
                return self._fetched(sql, parameters)
        except psycopg.errors.QueryCanceled:
            raise self._too_slow() from None
        except psycopg.Error as error:
            raise self._failed(error) from None

    def _fetched(self, sql: str, parameters: tuple[str, ...]) -> Rows:
        with self._connection.transaction(force_rollback=True):
            self._connection.execute(
                f"SET LOCAL statement_timeout = {math.ceil(self.seconds * 1000)};"
                " SET LOCAL TimeZone = 'UTC'; SET LOCAL standard_conforming_strings = on"
            )
            # A prepared statement cannot be several.
            return list(self._connection.execute(sql, parameters or None, prepare=True))
