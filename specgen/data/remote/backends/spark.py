"""Spark, in this process or through Spark Connect.

Spark has no read-only session. Only queries are sent, and the account should be read-only.
"""

import re
import threading
from importlib.util import find_spec
from typing import Any
from urllib.parse import unquote

from sqlglot import exp

from specgen.data.remote.backend import Backend, Rows
from specgen.data.remote.tables import FLOAT_DIGITS, RemoteColumn
from specgen.data.remote.translation import Dialect, Rules
from specgen.diagnostics import PlanError
from specgen.project.source_settings import SourceSettings
from specgen.spec.value_types import ValueType

_TIMEZONE = "spark.sql.session.timeZone"
_SESSION = {
    "spark.sql.ansi.enabled": "true",
    # Otherwise Spark replaces ${...} in a user's text with a setting's value.
    "spark.sql.variable.substitute": "false",
}
_LOCAL = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.log.level": "OFF",
}
_INTEGER, _NUMBER = "(tiny|small|big)?int", r"float|double|decimal\(.*\)"
_TYPES: dict[str, tuple[ValueType, str]] = {
    _INTEGER: ("integer", "CAST({} AS BIGINT)"),
    "float": ("number", "NANVL(CAST(CAST({} AS STRING) AS DOUBLE), NULL)"),  # 0.1 stays 0.1
    "double": ("number", "NANVL({}, NULL)"),
    _NUMBER: ("number", "{}"),
    "boolean": ("boolean", "{}"),
    "date": ("date", "{}"),
    "timestamp.*": ("timestamp", "CAST({} AS TIMESTAMP_NTZ)"),
    f"array<({_INTEGER})>": ("list[integer]", "CAST({} AS ARRAY<BIGINT>)"),
    f"array<({_NUMBER})>": ("list[number]", "CAST(CAST({} AS ARRAY<STRING>) AS ARRAY<DOUBLE>)"),
    "array<string>": ("list[text]", "{}"),
    "string collate .*": ("text", "COLLATE(CAST({} AS STRING), 'UTF8_BINARY')"),
    r"string|(var)?char\(.*|binary|void|time\(.*": ("text", "CAST({} AS STRING)"),
}
_RETRIES = 4
_SESSION_LOST = "INVALID_HANDLE.SESSION_"

_INTERVALS = {
    "DAY": "MAKE_DT_INTERVAL(CAST({this} AS INT))",
    "MONTH": "MAKE_YM_INTERVAL(0, CAST({this} AS INT))",
}
_TRY_NUMBER = (
    "IF(TYPEOF({this}) = 'boolean', CAST(CAST({this} AS STRING) = 'true' AS DOUBLE),"
    " TRY_CAST(CAST({this} AS STRING) AS DOUBLE))"
)
_RULES: Rules = {
    exp.Avg: "AVG(CAST({this} AS DOUBLE))",  # Spark rounds an average of decimals
    # Spark has no TIME type. As text, a time still compares and sorts correctly.
    exp.Cast: lambda node: "CAST({this} AS STRING)" if node.args["to"].is_type("time") else None,
    exp.Collate: "{this}",
    # Spark has no GROUP BY (), and a HAVING makes one row in the same way.
    exp.Group: lambda node: " HAVING TRUE" if node.expressions == [exp.Tuple()] else None,
    exp.ILike: r"({this} ILIKE REPLACE({expression}, '\\', '\\\\'))",
    exp.Interval: lambda node: _INTERVALS[node.text("unit").upper()],
    exp.Median: "PERCENTILE({this}, 0.5)",
    exp.PercentileCont: "PERCENTILE({this}, {expression})",
    exp.Substring: "SUBSTRING({this}, {start}, {length} - IF({start} = 0, 1, 0))",
    exp.TableSample: " TABLESAMPLE ({percent} PERCENT) REPEATABLE ({seed})",
    exp.TimeToUnix: "(UNIX_MICROS(CAST({this} AS TIMESTAMP_LTZ)) / 1e6)",
    exp.TryCast: lambda node: _TRY_NUMBER if node.args["to"].is_type("double") else None,
}


def _prepare(node: exp.Expr) -> None:
    match node:
        case exp.CTE():
            node.set("materialized", None)
        case exp.Select() if node.args.get("offset"):
            # Spark ignores OFFSET 0 as a barrier, but honours a nondeterministic filter.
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


class Spark(Backend, kind="spark"):
    dialect = Dialect("spark", "CAST(ARRAY({}) AS ARRAY<STRING>)", _RULES, _prepare)

    def __init__(self, name: str, settings: SourceSettings, seconds: float) -> None:
        super().__init__(name, settings, seconds)
        if not find_spec("pyspark"):
            raise self._not_installed()
        if self._url and not self._url.startswith("sc://"):
            raise self._unreachable(f"{settings.url_env} is not a URL such as sc://host:15002.")
        options = re.findall(r";(?!use_ssl=)(?:[\w-]+=)?([^;]+)", self._url)
        self._secrets = [*options, *map(unquote, options)]
        self._session = self._connect()

    def use_timezone(self, name: str) -> None:
        super().use_timezone(name)
        self._session.conf.set(_TIMEZONE, name)

    def estimated_rows(self, name: str) -> int:
        return int(self.rows(exp.select("COUNT(*)").from_(self.table(name)))[0][0])

    def interrupt(self) -> None:
        self._session.interruptAll()  # it affects only this session

    def close(self) -> None:
        if self._url:  # a local Spark is shared by the whole process
            self._session.stop()

    def _connect(self) -> Any:
        session: Any
        try:
            if self._url:
                from pyspark.sql.connect.client.retries import DefaultPolicy
                from pyspark.sql.connect.session import SparkSession as ConnectSession

                # The builder would switch the whole process, and its children, to Spark Connect.
                session = ConnectSession(self._url)
                # By default it goes on trying a server that is down for ten minutes.
                session.client.set_retry_policies([DefaultPolicy(max_retries=_RETRIES)])
            else:
                from pyspark.sql import SparkSession

                session = SparkSession.builder.config(map={**_LOCAL}).getOrCreate().newSession()
            for key, value in (_SESSION | {_TIMEZONE: self.timezone}).items():
                session.conf.set(key, value)
        except Exception as error:  # from Spark, Py4J or gRPC
            raise self._unreachable(self._redacted(error)) from None
        return session

    def _columns(self, name: str) -> list[RemoteColumn]:
        described = self._run(f"DESCRIBE QUERY SELECT * FROM {self.table(name).sql('spark')}")
        return [_column(label, kind) for label, kind, _ in described]

    def _run(self, sql: str) -> Rows:
        ended, late = threading.Event(), threading.Event()

        def watch() -> None:
            # A query that is still being planned has no job to stop, so go on trying.
            while not ended.wait(0.2 if late.is_set() else self.seconds):
                late.set()
                self.interrupt()

        threading.Thread(target=watch, daemon=True).start()
        try:
            return [tuple(row) for row in self._collected(sql)]
        except PlanError:
            raise
        except Exception as error:
            cause = getattr(error, "java_exception", error)  # Py4J's own message omits it
            raise (self._too_slow() if late.is_set() else self._failed(cause)) from None
        finally:
            ended.set()

    def _collected(self, sql: str) -> Any:
        try:
            return self._session.sql(sql).collect()
        except Exception as error:
            # A server ends idle sessions. One that has restarted makes the client close itself.
            if not (self._url and (self._session.is_stopped or _SESSION_LOST in str(error))):
                raise
        self._session.client.close()
        self._session = self._connect()
        return self._session.sql(sql).collect()


def _column(label: str, kind: str) -> RemoteColumn:
    name = exp.column(label, quoted=True).sql("spark")
    if (whole := re.fullmatch(r"decimal\((\d+),0\)", kind)) and int(whole[1]) > FLOAT_DIGITS:
        return RemoteColumn(label=label, type="integer", read=name)
    for names, (value_type, read) in _TYPES.items():
        if re.fullmatch(names, kind):
            return RemoteColumn(label=label, type=value_type, read=read.format(name))
    return RemoteColumn.foreign(label, kind.partition("<")[0], f"CAST({name} AS STRING)")
