"""PostgreSQL, through psycopg. The server itself holds each query to reading, and to its time."""

import math

from specgen.data.remote.backend import Backend, Rows
from specgen.spec.source_settings import SourceSettings
from specgen.spec.types import Column, ValueType

_CONNECT_SECONDS = 10
_TYPES: dict[str, ValueType] = {
    **dict.fromkeys(("int2", "int4", "int8"), "integer"),
    **dict.fromkeys(("numeric", "float4", "float8"), "number"),
    **dict.fromkeys(("timestamp", "timestamptz"), "timestamp"),
    **dict.fromkeys(("_int2", "_int4", "_int8"), "list[integer]"),
    **dict.fromkeys(("_numeric", "_float4", "_float8"), "list[number]"),
    **dict.fromkeys(("_text", "_varchar"), "list[text]"),
    "bool": "boolean",
    "date": "date",
    "time": "time",
}


class PostgreSQL(Backend):
    dialect = "postgres"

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
        try:
            self._connection = psycopg.connect(self._url, connect_timeout=_CONNECT_SECONDS)
        except psycopg.Error as error:
            raise self._unreachable(self._told(error)) from None
        self._connection.read_only = True

    def columns(self, name: str) -> list[Column]:
        found = self._run(
            "SELECT attname, typname, attnotnull FROM pg_attribute"
            " JOIN pg_type ON pg_type.oid = atttypid"
            " WHERE attrelid = %s::regclass AND attnum > 0 ORDER BY attnum",
            self.table(name).sql("postgres"),
        )
        return [
            Column(name=label, type=_TYPES.get(kind, "text"), nullable=not is_required)
            for label, kind, is_required in found
        ]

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

    def _run(self, sql: str, *parameters: str) -> Rows:
        import psycopg

        try:
            with self._connection.transaction(force_rollback=True):
                self._connection.execute(
                    f"SET LOCAL statement_timeout = {math.ceil(self.seconds * 1000)};"
                    " SET LOCAL TimeZone = 'UTC'; SET LOCAL standard_conforming_strings = on"
                )
                # A prepared statement cannot be several.
                return list(self._connection.execute(sql, parameters or None, prepare=True))
        except psycopg.errors.QueryCanceled:
            raise self._too_slow() from None
        except psycopg.Error as error:
            raise self._failed(error) from None
