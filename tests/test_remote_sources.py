"""The kernel's SQL gives DuckDB's rows on a real PostgreSQL and a real Spark: make test-sources."""

import itertools
import os
from datetime import date
from decimal import Decimal

import duckdb
import pytest
import sqlglot
from pydantic import ValidationError

from specgen.data.remote.postgresql import PostgreSQL
from specgen.data.remote.spark import Spark
from specgen.data.remote.translation import translated
from specgen.data.sql import literal
from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine import joins, tables
from specgen.engine.functions import FUNCTIONS
from specgen.engine.no_data import NoData
from specgen.engine.relation import Relation
from specgen.engine.sql_text import sql_text
from specgen.spec.source_settings import SourceSettings
from specgen.spec.terms import Compound
from specgen.spec.types import Column
from specgen.spec.yaml_files import first_problem

pytestmark = pytest.mark.sources

URL = "SPECGEN_TEST_POSTGRESQL"
COLUMNS = {
    "id": ("integer", "BIGINT", ["1", "2", "3", "4"]),
    "n": ("integer", "BIGINT", ["-7", "2", "0", None]),
    "k": ("integer", "BIGINT", ["2", "1", "3", None]),
    "x": ("number", "DOUBLE", ["2.5", "-0.125", "10", None]),
    "m": ("number", "DECIMAL(18, 2)", ["1.25", "-3.5", "1.25", None]),
    "s": ("text", "TEXT", ["O'Brien_é.5%", " 1.5e1 ", "2024-02-30", None]),
    "u": ("text", "TEXT", [".", "2024-02-29", "-", None]),
    "b": ("boolean", "BOOLEAN", ["true", "false", "true", None]),
    "d": ("date", "DATE", ["2024-01-31", "2023-12-31", "2024-03-04", None]),
    "t": (
        "timestamp",
        "TIMESTAMP",
        ["2024-01-31 23:59:59.5", "2024-03-10 02:30:00", "2023-01-01 00:00:00", None],
    ),
}
TABLE = Relation.of_table(
    "things", "things", [Column(name=n, type=c[0]) for n, c in COLUMNS.items()]
)
ROWS = " UNION ALL ".join(
    "SELECT "
    + ", ".join(
        f"CAST({literal(cells[row]) if cells[row] else 'NULL'} AS {kind}) AS {name}"
        for name, (_, kind, cells) in COLUMNS.items()
    )
    for row in range(4)
)
KERNEL = NoData({}, date(2024, 1, 1))


def query(text):
    return sqlglot.parse_one(text, read="duckdb")


@pytest.fixture(scope="module", params=["postgresql", "spark"])
def source(request):
    if request.param == "postgresql":
        import psycopg

        with psycopg.connect(os.environ[URL]) as connection:
            connection.execute(
                "DROP SCHEMA IF EXISTS shop CASCADE; DROP TABLE IF EXISTS things, many"
            )
            connection.execute(f"CREATE TABLE things AS {translated(query(ROWS), 'postgres')}")
            connection.execute("CREATE TABLE many AS SELECT generate_series(1, 200000) AS id")
            connection.execute("CREATE SCHEMA shop; CREATE SEQUENCE shop.counter")
        backend = PostgreSQL("shop", SourceSettings(kind="postgresql", url_env=URL), 120)
    else:
        backend = Spark("shop", SourceSettings(kind="spark"), 120)
        session = backend._session
        session.conf.set("spark.sql.shuffle.partitions", "1")
        made = session.sql(translated(query(ROWS), "spark"))
        made.coalesce(1).localCheckpoint().createTempView("things")
        session.range(1, 200_001).createTempView("many")
    yield backend
    backend.close()


@pytest.fixture(scope="module")
def local():
    with duckdb.connect() as connection:
        connection.execute(f"CREATE TABLE things AS {ROWS}")
        yield connection


def plain(cell):
    return pytest.approx(float(cell), rel=1e-9) if isinstance(cell, float | Decimal) else cell


def assert_same_rows(source, local, relation):
    text = sql_text(relation.final_query())
    expected = [[*map(plain, row)] for row in local.execute(text).fetchall()]
    given = [
        [float(c) if isinstance(c, Decimal) else c for c in row] for row in source.rows(query(text))
    ]
    assert given == expected


def call(name, *arguments):
    return Compound(name, arguments) if arguments else name


def col(name):
    return call("col", name)


def named(terms):
    return [call("=", f"v{index}", term) for index, term in enumerate(terms)]


BY_TYPE = {
    "integer": [col("n"), col("k")],
    "number": [col("x"), col("m")],
    "text": [col("s"), col("u")],
    "boolean": [col("b")],
    "date": [col("d")],
    "timestamp": [col("t")],
    "list[text]": [call("split", col("s"), col("u"))],
}
# Arguments that must be constants, or within a range.
ARGUMENTS = {
    ("round", 2): [(col("x"), 2), (col("m"), 1), (col("x"), 0), (col("n"), -1)],
    ("date", 3): [(2024, col("k"), 28)],
    ("quantile", 2): [(col("x"), 0.25), (col("n"), 0.5)],
    ("**", 2): [(col("n"), col("k")), (col("x"), 2), (col("k"), col("m"))],
    ("substring", 3): [(col("s"), col("k"), 3), (col("s"), -3, 2), (col("s"), 0, 2)],
    ("part", 3): [(col("s"), col("u"), col("k")), (col("s"), col("u"), -1)],
}


def uses(function):
    """A call for each combination of the types that it takes."""
    if fixed := ARGUMENTS.get((function.name, len(function.takes))):
        return [call(function.name, *arguments) for arguments in fixed]
    if function.takes == ((), ()):
        return [call(function.name, both[0], both[-1]) for both in BY_TYPE.values()][:-1]
    choices = (
        [term for kind in kinds or [*BY_TYPE][:-1] for term in BY_TYPE.get(kind, [])]
        for kinds in function.takes
    )
    return [call(function.name, *arguments) for arguments in itertools.product(*choices)]


@pytest.mark.parametrize("name", dict.fromkeys(f.name for f in FUNCTIONS if f.kind != "window"))
def test_functions(source, local, name):
    overloads = [function for function in FUNCTIONS if function.name == name]
    terms = [term for function in overloads for term in uses(function)]
    if name in ("min", "max") and source.dialect == "postgres":
        terms.remove(call(name, col("b")))  # it has none for booleans, and the SQL shows no types
    if overloads[0].kind == "aggregate":
        terms += [call("where", term, [">", "id", 1]) for term in terms]
        result = tables.summarize(KERNEL, TABLE, [], named(terms))
    else:
        result = tables.project(KERNEL, tables.order(KERNEL, TABLE, ["id"]), named(terms))
    assert_same_rows(source, local, result)


def step(operation, *arguments, table=TABLE):
    return operation(KERNEL, table, *arguments)


TESTS = ("=", "<", "contains", "starts_with", "ends_with", "like")
WINDOWS = [
    *(call("over", name, ["b"], ["m", "id"]) for name in ("rank", "dense_rank", "row_number")),
    *(call("over", call(name, "x"), [], ["id"]) for name in ("lag", "lead", "sum")),
    call("over", call("avg", "m"), [], ["id"], 2),
    call("over", call("where", call("sum", "n"), ["b", True]), []),
]
CONDITIONS = [
    *([test, "s", text] for test in TESTS for text in ("_É.", "%", "o'b", "\\", "${a}")),
    ["like", "s", "o%\\_%"],
    ["has", call("split", "s", "u"), "5%"],
    ["in", "n", [2, -7]],
    ["not", ["n", 2]],
    ["=<", "t", "2024-01-31"],
    ["d", "2024-01"],
    ["or", ["b", True], ["x", None]],
]
SOME = step(tables.project, ["id", call("=", "other", "k")])
SUMS = step(tables.summarize, ["m"], named([call("sum", "n")]))
OPERATIONS = {
    "conditions": step(tables.project, ["id", *named(call("if", c, 1, 0) for c in CONDITIONS)]),
    "group": SUMS,
    "no rows": step(
        tables.summarize,
        [],
        named(["count", call("sum", "x")]),
        table=step(tables.filter_rows, ["id", 9]),
    ),
    "distinct": step(tables.distinct, table=step(tables.project, ["m"])),
    "top with ties": step(tables.top, 1, [call("desc", "m")]),
    "top of each": step(tables.top, 1, ["x"], ["b"]),
    "limit": step(tables.limit, 3, table=step(tables.order, [call("desc", "x")])),
    "unnest": step(
        tables.unnest, "v0", table=step(tables.project, ["id", *named(BY_TYPE["list[text]"])])
    ),
    "exists": step(tables.exists),
    "join": step(joins.join, SOME, [call("=", "n", "other")]),
    "left join": step(joins.left_join, SOME, ["id", [">", "other", 1]]),
    "semi join": step(joins.semi_join, SOME, [call("=", "n", "other")]),
    "anti join": step(joins.anti_join, SOME, [call("=", "n", "other")]),
    "a shared step": step(joins.union, SUMS, table=SUMS),
    "windows": step(tables.derive, named(WINDOWS)),
}


@pytest.mark.parametrize("name", OPERATIONS)
def test_operations(source, local, name):
    result = OPERATIONS[name]
    keys = [field.name for field in result.fields if not field.type.startswith("list")]
    assert_same_rows(
        source, local, result if name == "limit" else step(tables.order, keys, table=result)
    )


def test_columns_have_specgens_types(source):
    assert [(c.name, c.type) for c in source.columns("things")] == [
        (n, c[0]) for n, c in COLUMNS.items()
    ]


def test_a_sample_is_small_spread_and_repeatable(source):
    ids = sorted(row[0] for row in source.sample("many", 10_000))
    assert 5_000 < len(ids) <= 20_000
    assert ids[-1] - ids[0] > 150_000
    assert ids == sorted(row[0] for row in source.sample("many", 10_000))
    assert len(source.sample("things", 100)) == 4


@pytest.mark.parametrize(
    "text",
    [
        "DELETE FROM things",
        "SELECT * INTO copy FROM things",
        "WITH a AS (DELETE FROM things RETURNING *) SELECT * FROM a",
    ],
)
def test_only_queries_are_sent(source, text):
    with pytest.raises(PlanError, match="is only read"):
        source.rows(sqlglot.parse_one(text, read="postgres"))


def test_postgresql_refuses_a_query_that_writes(source):
    if source.dialect != "postgres":
        pytest.skip("Spark has no read-only session")
    with pytest.raises(PlanError, match="read-only transaction"):
        source.rows(query("SELECT nextval('shop.counter')"))


def test_a_slow_query_is_stopped_and_the_next_one_runs(source, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(PlanError, match="did not answer in 1 s"):
        patch.setattr(source, "seconds", 1)
        source.rows(query("SELECT SUM((a.id + b.id) % 7) FROM many AS a CROSS JOIN many AS b"))
    assert source.rows(query("SELECT COUNT(*) FROM things")) == [(4,)]


@pytest.mark.parametrize("password", ["hunter2", "hun%zzter2", "hun@ter2", "hun/ter2", "hun ter2"])
def test_credentials_reach_no_message(monkeypatch, password):
    server = os.environ[URL].partition("@")[2]
    monkeypatch.setenv("SHOP_URL", f"postgresql://annie:{password}@{server}")
    with pytest.raises(SpecgenError, match="cannot be reached") as raised:
        PostgreSQL("shop", SourceSettings(kind="postgresql", url_env="SHOP_URL"), 1)
    assert [part for part in ("annie", "hun", "ter2") if part in repr(raised.value)] == []


def test_a_url_is_not_a_setting():
    with pytest.raises(ValidationError) as raised:
        SourceSettings(kind="postgresql", url_env="postgresql://annie:hunter2@127.0.0.1/shop")
    assert (
        first_problem(raised.value)[1]
        == "url_env: give the name of an environment variable, such as SALES_URL."
    )
