"""PostgreSQL's own types, settings and grants, and a pooler before it: make test-sources."""

import json
import os
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from support import built, rows, write_files

from specgen import Domain, SpecgenError
from specgen.data.remote.backends.postgresql import PostgreSQL
from specgen.diagnostics import PlanError
from specgen.project.source_settings import SourceSettings
from specgen.project.storage import read_spec

pytestmark = pytest.mark.sources

URL, POOLED, ODD = "SPECGEN_TEST_POSTGRESQL", "SPECGEN_TEST_PGBOUNCER", "ODD_URL"
BIG = 2**64 - 3
UUID = "0000000{}-0000-0000-0000-000000000000"
COLUMNS = {
    "id": ("int NOT NULL", 1, 2, 3),
    "serial": ("numeric(20,0) PRIMARY KEY", BIG, BIG + 1, BIG + 2),
    "wei": ("numeric(78,0)", 10**70 + 1, "NaN", 2),
    "loose": ("numeric", 2**53 + 1, 1, "NaN"),
    "price": ("money", "9.50", 20, 1000),
    "fee": ("fee", "9.50", 20, 1000),
    "urgency": ("level", "high", "low", "medium"),
    "levels": ("level[]", "{low,high}", "{}", None),
    "took": ("interval", "9 minutes", "362 days", "1 year"),
    "token": ("uuid", *map(UUID.format, "a19")),
    "email": ("citext", "Ann@x.no", "ann@x.no", "Bo@x.no"),
    "host": ("inet", "10.0.0.9", "10.0.0.10", "10.0.0.0/8"),
    "extra": ("jsonb", 9, 10, '{"a": 1}'),
    "seats": ("int4range", "[9,12)", "[10,11)", "empty"),
    "stay": ("daterange", "[2024-02-01,2024-03-01)", None, None),
    "raw": ("bytea", r"\x0a", r"\x00ff", None),
    "code": ("char(4)", "ab", "b", "é"),
    "opens": ("timetz", "09:00+02", "08:00+00", None),
    "closes": ("time", "24:00", "17:30", "09:00"),
    "ends": ("date", "infinity", "2024-02-01", "0044-03-15 BC"),
    "seen": ("timestamptz", "-infinity", "2024-02-01 10:00Z", "12000-01-01 00:00Z"),
    "grid": ("int[][]", "{{1,2},{3,4}}", "{5}", None),
    "scores": ("float8[]", "{{0.5},{NaN}}", "{}", None),
    "ratio": ("float8", 0.1 + 0.2, "NaN", 1),
    "spot": ("point", "(1,2)", None, None),
}
SCHEMA = """
DROP SCHEMA IF EXISTS odd CASCADE; CREATE SCHEMA odd; SET search_path = odd;
CREATE EXTENSION citext; CREATE TYPE level AS ENUM ('low', 'high');
ALTER TYPE level ADD VALUE 'medium' BEFORE 'high';
CREATE DOMAIN amount AS numeric(8,2); CREATE DOMAIN fee AS amount;
CREATE TABLE jobs ({});
CREATE TABLE staff (id int PRIMARY KEY, job numeric(20,0) REFERENCES jobs, pay money, gone int);
ALTER TABLE staff DROP gone; CREATE SEQUENCE counter;
DROP ROLE IF EXISTS odd; CREATE ROLE odd LOGIN PASSWORD 'sesame';
GRANT USAGE ON SCHEMA odd TO odd; GRANT SELECT ON jobs TO odd; GRANT SELECT (id) ON staff TO odd;
ALTER ROLE odd SET DateStyle = 'SQL, DMY'; ALTER ROLE odd SET IntervalStyle = sql_standard;
ALTER ROLE odd SET TimeZone = 'Asia/Tokyo'; ALTER ROLE odd SET lc_monetary = 'is_IS';
ALTER ROLE odd SET extra_float_digits = -3; ALTER ROLE odd SET bytea_output = escape;
ALTER ROLE odd SET client_encoding = SQL_ASCII;
"""


def execute(sql, *values):
    import psycopg

    with psycopg.connect(os.environ[URL], autocommit=True) as connection:
        connection.execute(sql, values or None)


def files(url, skipped=None, **tables):
    source = {"kind": "postgresql", "url_env": url, "namespace": "odd"}
    source["skip_columns"] = skipped or {}
    tables = {name: {"source": "db", "columns": tables.get(name, {})} for name in ("jobs", "staff")}
    return {
        "domain.yaml": json.dumps({"sources": {"db": source}, "tables": tables}),
        "questions.md": "How many jobs are there?",
    }


@pytest.fixture(scope="module", autouse=True)
def database():
    execute(SCHEMA.format(", ".join(f"{name} {kind}" for name, (kind, *_) in COLUMNS.items())))
    for row in zip(*(cells for _, *cells in COLUMNS.values()), strict=True):
        texts = [None if cell is None else str(cell) for cell in row]
        execute(f"INSERT INTO odd.jobs VALUES ({', '.join(['%s'] * len(row))})", *texts)
    execute(f"INSERT INTO odd.staff VALUES (1, {BIG + 1}, 5)")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(ODD, f"postgresql://odd:sesame@{os.environ[URL].partition('@')[2]}")
        yield


@pytest.fixture(scope="module")
def pooled(tmp_path_factory):
    with built(tmp_path_factory.mktemp("pooled"), files(POOLED)) as domain:
        yield domain


def of_jobs(steps):
    return f"get_jobs(T), {steps}"


def ids_where(condition):
    return of_jobs(f"filter(T, {condition}, U), order(U, [id], V), project(V, [id], Answer)")


def cells_of(name):
    return of_jobs(f"order(T, [id], U), project(U, [{name}], Answer)")


@pytest.mark.parametrize(
    ("name", "least", "greatest"),
    [
        ("serial", BIG, BIG + 2),
        ("wei", 2, 10**70 + 1),
        ("loose", 1, 2**53 + 1),
        ("price", 9.5, 1000),
        ("fee", 9.5, 1000),
        ("urgency", "low", "high"),
        ("took", 540, 362 * 86400),
        ("token", UUID.format(1), UUID.format("a")),
        ("raw", r"\x00ff", r"\x0a"),
        ("code", "ab", "é"),
        ("closes", "09:00:00", "24:00:00"),
        ("ends", "0044-03-15 BC", "infinity"),
        ("seen", "-infinity", "12000-01-01 00:00:00+00"),
        ("ratio", 0.3, 1),
    ],
)
def test_each_type_has_its_own_order(pooled, name, least, greatest):
    plan = of_jobs(f"summarize(T, [], [a = min({name}), z = max({name})], Answer)")
    assert rows(pooled, plan) == [[least, greatest]]


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        (ids_where(f"[serial, {BIG + 1}]"), [2]),
        (of_jobs("summarize(T, [], [s = sum(serial)], Answer)"), [3 * BIG + 3]),
        (
            of_jobs("get_staff(S), semi_join(T, S, [serial = job], U), project(U, [id], Answer)"),
            [2],
        ),
        (ids_where("[>, price, 10]"), [2, 3]),
        (ids_where("[>, ends, '2030-01-01']"), [1]),
        (ids_where("[>, closes, '23:59:59']"), [1]),
        (ids_where("[has, grid, 4]"), [1]),
        (ids_where("[has, levels, high]"), [1]),
        (ids_where("[host, '10.0.0.9']"), [1]),
        (ids_where("[code, ab]"), [1]),
        (cells_of("grid"), [[1, 2, 3, 4], [5], None]),
        (cells_of("scores"), [[0.5, None], [], None]),
        (ids_where("[>=, urgency, medium]"), [1, 3]),
        (ids_where("[between, urgency, low, medium]"), [2, 3]),
        (cells_of("u = greatest(urgency, text(medium))"), ["high", "medium", "medium"]),
        (cells_of("u = over(max(urgency), [], [desc(id)])"), ["high", "medium", "medium"]),
        (of_jobs("summarize(T, [urgency], [], Answer)"), ["low", "medium", "high"]),
        (of_jobs("summarize(T, [], [u = where(max(urgency), [>, id, 1])], Answer)"), ["medium"]),
        (of_jobs("top(T, 1, [desc(urgency)], U), project(U, [id], Answer)"), [1]),
        (
            of_jobs(
                "summarize(T, [id], [u = max(coalesce(urgency, text(low)))], S), union(S, S, U),"
                " summarize(U, [], [m = max(u)], Answer)"
            ),
            ["high"],
        ),
        (of_jobs("summarize(T, [seats], [], U), count(U, Answer)"), [3]),
    ],
)
def test_values_are_exact(pooled, plan, expected):
    assert [cell for (cell,) in rows(pooled, plan)] == expected


@pytest.mark.parametrize(
    "plan",
    [
        *(of_jobs(f"order(T, [{name}], Answer)") for name in ("host", "extra", "seats", "opens")),
        of_jobs("summarize(T, [], [m = max(host)], Answer)"),
        of_jobs("top(T, 1, [desc(host)], Answer)"),
        ids_where("[>, host, '10.0.0.9']"),
        ids_where("[>, urgency, urgent]"),
        ids_where("[>, urgency, col(code)]"),
    ],
)
def test_what_has_no_order_as_text_is_not_ordered(pooled, plan):
    assert "cannot be ordered" in pooled.run(plan).result


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        (ids_where("[email, 'ann@x.no']"), "compared here with its case"),
        (ids_where("[extra, '9']"), "extra is jsonb in its source"),
        (cells_of("took"), "took is in seconds"),
        (cells_of("grid"), "one flat list"),
    ],
)
def test_a_reply_says_how_a_column_is_read(pooled, plan, said):
    assert said in " ".join(pooled.run(plan).findings)


def test_questions_know_units_orders_and_wide_keys(pooled):
    assert pooled.ask("How many jobs have a took of more than 2 hours?").rows == [[2]]
    assert pooled.ask("What is the highest price of jobs?").rows == [[1000]]
    assert pooled.run("get_jobs(Answer)").row_count == 3
    spec = read_spec(pooled.path / "spec.yaml")
    assert spec.component("get_jobs").key == ["serial"]
    assert [(join.column, join.to) for join in spec.component("get_staff").joins] == [
        ("job", "serial")
    ]


def test_a_roles_own_settings_change_no_value_and_what_is_left_out_is_named(tmp_path, pooled):
    own = files(ODD, {"jobs": ["spot"]}, jobs={"host": "text"})
    with Domain(write_files(tmp_path, own)) as domain:
        warnings = domain.build(yes=True, expand=0).warnings
        left_out = [warning.split()[1] for warning in warnings if " is left out" in warning]
        assert left_out == ["price", "job", "pay"]
        assert not [warning for warning in warnings if "spot" in warning or "host" in warning]
        plan = cells_of(", ".join(name for name in COLUMNS if name not in ("price", "spot")))
        assert rows(domain, plan) == rows(pooled, plan)
        assert "no column spot" in domain.run(cells_of("spot")).result
        assert rows(domain, "get_staff(Answer)") == [[1]]
        assert rows(domain, ids_where("[>, host, '10.0.0.10']")) == [[1]]
        execute("REVOKE SELECT (id) ON odd.staff FROM odd")
        assert "since the build: the column id" in domain.run("get_staff(Answer)").result
        with pytest.raises(SpecgenError, match="No column of staff"):
            domain.build(yes=True)


@pytest.mark.parametrize("skipped", [{"jobs": ["sopt"]}, {"jbos": ["spot"]}])
def test_a_misspelt_column_to_skip_is_an_error(tmp_path, skipped):
    with pytest.raises(SpecgenError, match=r"names sopt|jbos is not a table"):
        built(tmp_path, files(URL, skipped))


def through_the_pooler(seconds=60, timezone="UTC"):
    backend = PostgreSQL("db", SourceSettings(kind="postgresql", url_env=POOLED), seconds)
    backend.use_timezone(timezone)
    return closing(backend)


def test_four_clients_share_a_poolers_two_sessions():
    def ask(zone):
        with through_the_pooler(timezone=zone) as backend:
            query = "SELECT current_setting('TimeZone'), pg_backend_pid(), pg_sleep(0.002)"
            return [backend._run(query)[0][:2] for _ in range(25)]

    zones = ["UTC", "Asia/Tokyo", "Europe/Oslo", "America/Lima"]
    with ThreadPoolExecutor(4) as clients:
        answers = list(clients.map(ask, zones))
    assert [{zone for zone, _ in own} for own in answers] == [{zone} for zone in zones]
    assert len({session for own in answers for _, session in own}) <= 2


@pytest.mark.parametrize(
    ("sql", "said"),
    [
        ("SELECT nextval('odd.counter')", "read-only transaction"),
        ("COMMIT; SELECT nextval('odd.counter')", "multiple commands"),
        ("SELECT pg_sleep(60)", "did not answer in the time"),
    ],
)
def test_the_limits_hold_behind_a_pooler(sql, said):
    with through_the_pooler(seconds=1) as backend:
        with pytest.raises(PlanError, match=said):
            backend._run(sql)
        backend.seconds = 60
        assert backend._run("SELECT is_called FROM odd.counter") == [(False,)]


def test_a_session_that_ends_behind_a_pooler_is_replaced():
    with through_the_pooler() as backend:
        ((session,),) = backend._run("SELECT pg_backend_pid()")
        execute("SELECT pg_terminate_backend(%s, 5000)", session)
        assert [backend._run("SELECT 1") for _ in range(3)] == [[(1,)]] * 3
