"""One suite of plans gives the same rows on DuckDB, PostgreSQL and Spark: make test-sources."""

import itertools
import json
import os
import socket
from contextlib import closing

import duckdb
import pytest
import sqlglot
from support import built, rows, write_files
from support.random_plans import STORED, StoredPlan
from support.reference_kernel import cells

from specgen import Domain
from specgen.data.remote.backends.spark import Spark
from specgen.data.sql import literal
from specgen.diagnostics import PlanError
from specgen.engine.kernel.functions import FUNCTIONS
from specgen.project.source_settings import SourceSettings
from specgen.spec.terms import Compound, write

pytestmark = pytest.mark.sources

URL = "SPECGEN_TEST_POSTGRESQL"
# Each column's type in a file and in PostgreSQL, and its cells.
THINGS = {
    "id": ("BIGINT", "BIGINT PRIMARY KEY", ["1", "2", "3", "4"]),
    "n": ("INT", "INT", ["-7", "2", "0", None]),
    "k": ("SMALLINT", "SMALLINT", ["2", "1", "3", None]),
    "x": ("DOUBLE", "FLOAT8", ["2.5", "-0.125", "10", "NaN"]),
    "m": ("DECIMAL(18, 2)", "NUMERIC(18, 2)", ["1.25", "-3.5", "1.25", None]),
    "s": ("TEXT", "VARCHAR(20)", ["O'Brien_é.5%", "1.5e1", "2024-02-30", None]),
    "u": ("TEXT", "TEXT", [".", "2024-02-29", "é", None]),
    "b": ("BOOLEAN", "BOOLEAN", ["true", "false", "true", None]),
    "d": ("DATE", "DATE", ["2024-01-31", "2023-12-31", "2024-03-04", None]),
    "t": (
        "TIMESTAMP",
        "TIMESTAMPTZ",
        ["2024-01-31 23:59:59.5", "2024-03-10 02:30:00", "2023-01-01 00:00:00", None],
    ),
    "Short Word": ("TEXT", "CHAR(5) COLLATE any_case", ["ab", "AB", "b", "É"]),
    "wide": ("INT", "INT", ["2000000000", "1", "2", "3"]),
    "rough": ("FLOAT", "FLOAT4", ["0.1", "0.2", "0.3", "900"]),
    "sizes": ("INT[]", "INT[]", [[1, 2], [], [2], None]),
}
ACME, BOLT = (f"{letter * 8}-0000-0000-0000-000000000000" for letter in "ab")
ORDERS = {
    "tenant": ("TEXT", "UUID", [BOLT, ACME, ACME, BOLT, None]),
    "id": ("BIGINT", "BIGINT", ["1", "1", "2", "2", "3"]),
    "amount": ("BIGINT", "BIGINT", ["7777", "10", "20", "7777", "7777"]),
    "buyer": ("TEXT", "TEXT", ["Zebulon", "Ann", None, None, "Zebulon"]),
}
KINDS = {"int": "BIGINT", "real": "FLOAT8", "text": "TEXT", "date": "DATE"}
RANDOM = STORED[2:8]  # a table takes Spark seconds to profile
TABLES = {"things": THINGS, "orders": ORDERS} | {
    table.term: {
        name: (KINDS[kind], KINDS[kind], [row[0] for row in cells(table.rows, [name])])
        for name, kind in table.kinds.items()
    }
    for table in RANDOM
}
LOCAL = {
    "data/labels.json": json.dumps(
        [
            {
                "k": 1,
                "label": "it's \\ ${a} %s",
                "tags": ["a", "b'"],
                "opens": "09:30:00",
                "rate": 0.1,
            },
            {"k": 2, "label": "Zed", "tags": [], "opens": None, "rate": None},
        ]
    ),
    "data/targets.csv": f"tenant,id,target\n{ACME},1,15\n{BOLT},1,7777\n{BOLT},2,7777\n",
    "tools/doubled.py": "def doubled(things):\n"
    "    return [{**r, 'doubled': r['id'] * 2} for r in things]",
}
SPARK_DEFAULTS = """spark.master local[1]
spark.sql.shuffle.partitions 1
spark.sql.adaptive.enabled false
spark.driver.extraJavaOptions -XX:TieredStopAtLevel=1 -XX:+UseSerialGC
"""


def creation(table, where):
    """SQL for DuckDB, which writes the files that it and Spark read, or for PostgreSQL."""

    def written(cell):
        if isinstance(cell, list):
            return f"'{{{str(cell)[1:-1]}}}'" if where else f"'{cell}'"
        return "NULL" if cell is None else literal(str(cell))

    columns = TABLES[table]
    fields = ", ".join(f'"{name}" {column[where]}' for name, column in columns.items())
    lines = zip(*(column[2] for column in columns.values()), strict=True)
    values = ", ".join(f"({', '.join(map(written, line))})" for line in lines)
    return f"CREATE TABLE {table} ({fields}); INSERT INTO {table} VALUES {values};"


def write_parquet(folder):
    folder.mkdir()
    with duckdb.connect() as connection:
        for table in TABLES:
            connection.execute(f"{creation(table, 0)} COPY {table} TO '{folder / table}.parquet'")


def opened(root, source=None, name_there=str):
    tables = {t: {"source": f"shop:{name_there(t)}"} if source else {} for t in TABLES}
    tables["things"] |= {"key": "id"}
    tables["orders"] |= {"scope": "tenant", "key": ["tenant", "id"]}
    settings = {
        "sources": {"shop": source} if source else {},
        "tables": tables | {"targets": {"scope": "tenant"}},
        "glossary": {"doubled": {"table": "things", "type": "integer"}},
        "limits": {"seconds": 90},
    }
    built(root, LOCAL | {"domain.yaml": json.dumps(settings)}).close()
    return Domain(root, scope=ACME)


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    root = tmp_path_factory.mktemp("local")
    write_parquet(root / "data")
    with opened(root) as domain:
        yield domain


@pytest.fixture(scope="module")
def postgresql(tmp_path_factory):
    import psycopg

    with psycopg.connect(os.environ[URL]) as connection:
        connection.execute(
            "DROP SCHEMA IF EXISTS kernel CASCADE; CREATE SCHEMA kernel;"
            " SET search_path = kernel; SET TimeZone = 'UTC'; CREATE COLLATION any_case"
            " (provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
        )
        connection.execute("".join(creation(table, 1) for table in TABLES))
    source = {"kind": "postgresql", "url_env": URL, "namespace": "kernel"}
    with opened(tmp_path_factory.mktemp("postgresql"), source) as domain:
        yield domain


@pytest.fixture(scope="module")
def lake(tmp_path_factory):
    """Parquet files, and the URL of a Spark Connect server in this process's own Spark."""
    from pyspark.sql import SparkSession

    root = tmp_path_factory.mktemp("lake")
    write_parquet(root / "files")
    (root / "spark-defaults.conf").write_text(SPARK_DEFAULTS)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    server = {
        "spark.plugins": "org.apache.spark.sql.connect.SparkConnectPlugin",
        "spark.connect.grpc.binding.address": "127.0.0.1",
        "spark.connect.grpc.binding.port": port,
        "spark.ui.enabled": "false",
        "spark.log.level": "OFF",
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_CONF_DIR", str(root))
        patch.setenv("TZ", "America/New_York")  # no moment may move with the machine's zone
        SparkSession.builder.config(map=server).getOrCreate()
        yield root / "files", f"sc://127.0.0.1:{port}"


@pytest.fixture(scope="module")
def spark(tmp_path_factory, lake):
    root, source = tmp_path_factory.mktemp("spark"), {"kind": "spark", "namespace": "parquet"}
    with opened(root, source, lambda table: f"{lake[0]}/{table}.parquet") as domain:
        yield domain


@pytest.fixture(params=["postgresql", "spark"])
def remote(request):
    return request.getfixturevalue(request.param)


def assert_same_reply(remote, local, plan):
    def comparable(reply):
        """As text, so that 2 is not 2.0."""
        listed = [
            [float(f"{c + 0:.9g}") + 0 if isinstance(c, float) else c for c in row]
            for row in reply.rows
        ]
        return reply.columns, [[*map(repr, row)] for row in listed], reply.row_count

    given, expected = remote.run(plan), local.run(plan)
    assert (given.status, expected.status) == ("answered",) * 2, (given.result, expected.result)
    assert comparable(given) == comparable(expected)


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
def test_functions(remote, local, name):
    overloads = [function for function in FUNCTIONS if function.name == name]
    terms = [term for function in overloads for term in uses(function)]
    if overloads[0].kind == "aggregate":
        terms += [call("where", term, [">", "id", 1]) for term in terms]
        step = f"summarize(T, [], {write(named(terms))}, Answer)"
    else:
        step = f"order(T, [id], U), project(U, {write(named(terms))}, Answer)"
    assert_same_reply(remote, local, f"get_things(T), {step}")


TESTS = ("=", "<", "contains", "starts_with", "ends_with", "like")
WINDOWS = [
    *(call("over", name, ["b"], ["m", "id"]) for name in ("rank", "dense_rank", "row_number")),
    *(call("over", call(name, "x"), [], ["id"]) for name in ("lag", "lead", "sum")),
    call("over", call("avg", "m"), [], ["id"], 2),
    *(call("over", call("where", f, ["b", True]), []) for f in ("count", call("sum", "n"))),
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
SOME = "project(T, [id, other = k], S)"
# Each takes the table T, and gives U, which is then put in the order of `id` if it has one.
BY_ID = {
    "every type": "U = T",
    "conditions": f"derive(T, {write(named(call('if', c, 1, 0) for c in CONDITIONS))}, U)",
    "windows": f"derive(T, {write(named(WINDOWS))}, U)",
    "narrow types": "derive(T, [a = wide + wide, c = wide * wide, e = k * 30000,"
    " f = rough * 3], U)",
    "order of text": "derive(T, [r = over(rank, [], [short_word]),"
    " w = lower(over(max(short_word), [])), l = upper(greatest(short_word, u)),"
    " e = [short_word, ab], g = [>, short_word, a]], U)",
    "top with ties": "top(T, 1, [desc(m)], U)",
    "top of tops": "top(T, 1, [x], [b], S), top(S, 2, [desc(id)], U)",
    "lists": "filter(T, [has, sizes, 2], S), unnest(S, sizes, V),"
    " summarize(V, [id], [s = sum(sizes)], U)",
    "join": f"{SOME}, join(T, S, [id, [>, other, 1]], U)",
    "left join": f"{SOME}, left_join(T, S, [id, [>, other, 1]], U)",
    "semi join": f"{SOME}, semi_join(T, S, [n = other], U)",
    "anti join": f"{SOME}, anti_join(T, S, [n = other], U)",
    "anomaly": "anomaly(T, U)",
    "a local table": "get_labels(L), left_join(T, L, [k], S), derive(S, [h = hour(opens)], U)",
    "an empty local table": "query_data(labels, [k, 9], [], L), left_join(T, L, [k], U)",
    "a written table": "join(T, [[id, note, none], [1, a, null], [3, null, null]], [id], U)",
    "a tool's table": "doubled(T, D), project(D, [id, doubled], S), join(T, S, [id], U)",
}
PLANS = {name: f"get_things(T), {steps}, order(U, [id], Answer)" for name, steps in BY_ID.items()}
PLANS |= {
    "groups": "get_things(T), summarize(T, [short_word], [total = sum(n)], Answer)",
    "no rows": "query_data(things, [id, 9], [], T),"
    " summarize(T, [], [n = count, s = sum(x)], Answer)",
    "distinct": "query_data(things, [], [m], T), distinct(T, Answer)",
    "limit": "get_things(T), order(T, [desc(x)], U), limit(U, 3, Answer)",
    "exists": "get_things(T), exists(T, Answer)",
    "a shared step": "get_things(T), summarize(T, [m], [s = sum(n)], S),"
    " union(S, S, U), order(U, [m], Answer)",
    "a local order": "get_labels(L), order(L, [label], O), get_things(T), join(O, T, [k], Answer)",
    "facts": "findall(Id-Buyer, orders(_, Id, _, Buyer), All), msort(All, Answer)",
    **{
        f"calendar of {unit}s": f"get_things(T), calendar(T, t, {unit}, Answer)"
        for unit in ("day", "week", "month", "quarter", "year")
    },
}
SCOPED = {
    "get_orders(T), summarize(T, [], [total = sum(amount)], Answer)": [[30]],
    f"query_data(orders, [tenant, '{BOLT}'], [], Answer)": [],
    "get_orders(T), join(T, T, [], U), count(U, Answer)": [[4]],
    "get_orders(O), get_targets(T), join(O, T, [id], J), project(J, [amount, target], Answer)": [
        [10, 15]
    ],
    # Only Bolt's amounts overflow, and the error would tell of them.
    "query_data(orders, [>, amount * 100000000000000000, 0], [], T), count(T, Answer)": [[2]],
    "query_data(orders, [month(date(2024, amount // 10, 1)), 1], [id], Answer)": [[1]],
}


@pytest.mark.parametrize("name", PLANS)
def test_operations(remote, local, name):
    assert_same_reply(remote, local, PLANS[name])


@pytest.mark.parametrize("plan", SCOPED)
def test_row_scope(remote, local, plan):
    assert rows(remote, plan) == rows(local, plan) == SCOPED[plan]


def test_windows_that_only_postgresql_lacks(local, spark, postgresql):
    functions = "c = over(where(count_distinct(m), [b, true]), []), d = over(median(x), [b], [id])"
    plan = f"get_things(T), derive(T, [{functions}], U), order(U, [id], Answer)"
    assert_same_reply(spark, local, plan)
    assert "no median, quantile or count_distinct inside over" in postgresql.run(plan).result


def test_a_question(remote):
    assert remote.ask("What is the total amount of orders for Ann?").rows == [[10]]
    assert remote.ask("What is the total amount of orders for Zebulon?").status == "gap"


@pytest.mark.parametrize(("source", "cases"), [("postgresql", 250), ("spark", 25)])
def test_random_plans_agree_with_the_reference(request, source, cases):
    domain, faults, refused = request.getfixturevalue(source), [], 0
    cases = int(os.environ.get("KERNEL_CASES", cases))
    for seed in range(cases):
        text, table = StoredPlan(seed, RANDOM).grown()
        problem = table.difference(domain.run(text))
        if problem and ("is at the grain of" in problem or "inside over" in problem):
            refused += 1
        elif problem:
            faults.append(f"seed {seed}: {text}\n{problem}")
    if faults:
        pytest.fail(f"{len(faults)} of {cases}\n\n" + "\n\n".join(sorted(faults, key=len)), False)
    assert refused < cases / 5


def test_spark_connect_answers_and_stops_a_slow_query(tmp_path, lake, local, monkeypatch):
    files, url = lake
    monkeypatch.setenv("LAKE_URL", url)
    duckdb.execute(f"COPY (SELECT range AS n FROM range(10000000)) TO '{files}/many.parquet'")
    settings = {
        "sources": {"lake": {"kind": "spark", "url_env": "LAKE_URL", "namespace": "parquet"}},
        "tables": {name: {"source": f"lake:{files}/{name}.parquet"} for name in ("things", "many")},
    }
    with built(tmp_path, {"domain.yaml": json.dumps(settings)}) as domain:
        assert_same_reply(domain, local, PLANS["every type"])
        write_files(tmp_path, {"domain.yaml": json.dumps(settings | {"limits": {"seconds": 12}})})
        slow = (
            "get_many(T), query_data(many, [<, n, 5000], [m = n], Some), join(T, Some, [], J),"
            " summarize(J, [], [s = sum(per_row(n mod (m + 1)))], Answer)"
        )
        assert "did not answer in the time" in domain.run(slow).result
        assert_same_reply(domain, local, PLANS["groups"])


@pytest.fixture
def connected(lake, monkeypatch):
    monkeypatch.setenv("LAKE_URL", lake[1])
    settings = SourceSettings(kind="spark", url_env="LAKE_URL", namespace="parquet")
    with closing(Spark("lake", settings, 300)) as backend:
        yield backend


def forget_sessions(_):
    """As a server does when it restarts."""
    from pyspark.sql import SparkSession

    package = SparkSession.builder.getOrCreate()._jvm.org.apache.spark.sql.connect.service
    service = getattr(getattr(package, "SparkConnectService$"), "MODULE$")
    service.sessionManager().invalidateAllSessions()


def close_session(session):
    """As a server does with one that has been idle."""
    session.client.release_session()


@pytest.mark.parametrize("end", [close_session, forget_sessions])
def test_a_spark_connect_session_that_the_server_ends_is_made_again(connected, end):
    connected.use_timezone("Asia/Tokyo")
    end(first := connected._session)
    assert connected._run("SELECT current_timezone(), '${a}'") == [("Asia/Tokyo", "${a}")]
    assert connected._session.session_id != first.session_id


def test_spark_keeps_wide_integers_and_gives_a_struct_no_order(lake, connected):
    wide = f"SELECT {10**19 + 1}::DECIMAL(20, 0) AS serial, {{'a': 1}} AS extra, 'b' AS word"
    duckdb.execute(f"COPY ({wide}) TO '{lake[0]}/wide.parquet'")
    table = connected.describe(f"{lake[0]}/wide.parquet")
    read_as = [(column.type, column.order) for column in table.columns.values()]
    assert read_as == [("integer", None), ("text", []), ("text", None)]
    assert connected.rows(connected.scan(table)) == [(10**19 + 1, "{1}", "b")]


@pytest.mark.parametrize("text", ["DROP TABLE things", "INSERT INTO things SELECT 1"])
def test_spark_which_has_no_read_only_session_is_sent_only_queries(lake, text):
    with pytest.raises(PlanError, match="is only read"):
        Spark("lake", SourceSettings(kind="spark"), 1).rows(sqlglot.parse_one(text))
