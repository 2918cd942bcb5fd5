"""Building on a real PostgreSQL server, and asking while its tables change: make test-sources."""

import json
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import built, cli, rows, write_files
from support.fake_model import prompt_of

from specgen import Cancellation, Domain, SpecgenError
from specgen.project.storage import read_spec

pytestmark = pytest.mark.sources

URL = "SPECGEN_TEST_POSTGRESQL"
SHOP = """
DROP SCHEMA IF EXISTS shop CASCADE; CREATE SCHEMA shop; SET search_path = shop;
CREATE TABLE "Shoppers" ("ShopperID" int CONSTRAINT own PRIMARY KEY, city text, email text UNIQUE);
INSERT INTO "Shoppers" VALUES (1, 'Oslo', NULL), (2, 'Lima', NULL);
CREATE TABLE sales (id int NOT NULL, buyer int REFERENCES "Shoppers", state text, amount int);
-- Its ids repeat, and one state is there, only in a row that the sample does not have.
INSERT INTO sales SELECT n, n % 2 + 1, (ARRAY['paid', 'due'])[n % 2 + 1], 1
FROM generate_series(1, 200000) n;
INSERT INTO sales VALUES (7, 1, 'Bad Debt', 50);
CREATE UNIQUE INDEX ON sales (id) WHERE amount = 1;
CREATE SEQUENCE counter;
CREATE VIEW counted AS SELECT 1 AS n;
ANALYZE;
"""
SETTINGS = {
    "sources": {
        name: {"kind": "postgresql", "url_env": URL, "namespace": "shop"}
        for name in ("shop", "other")
    },
    "tables": {
        "sales": {"source": "shop"},
        "shoppers": {"source": "shop:Shoppers"},
        "counted": {"source": "other"},
    },
    "limits": {"seconds": 5, "sent_rows": 3},
}
SALES = "How many sales are there?"


def execute(sql):
    import psycopg

    with psycopg.connect(os.environ[URL], autocommit=True) as connection:
        cursor = connection.execute(sql)
        return cursor.fetchall() if cursor.description else None


def files(**tables):
    return {
        "domain.yaml": json.dumps(SETTINGS | {"tables": SETTINGS["tables"] | tables}),
        "data/notes.csv": "id,weight\n7,1\n8,2\n9,3\n10,4\n",
        "questions.jsonl": json.dumps({"question": SALES, "answer": 200_001}),
    }


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    execute(SHOP)
    with built(tmp_path_factory.mktemp("shop"), files()) as domain:
        yield domain


def model_of(domain, table):
    return read_spec(domain.path / "spec.yaml").component(f"get_{table}")


def test_keys_and_joins_come_from_constraints_and_not_from_a_sample(shop):
    sales, shoppers = model_of(shop, "sales"), model_of(shop, "shoppers")
    assert (sales.source, sales.key, shoppers.key) == ("shop:sales", [], ["shopper_id"])
    assert [c.name for c in (*sales.columns, *shoppers.columns) if c.unique] == ["shopper_id"]
    assert [(j.column, j.table, j.optional) for j in sales.joins] == [("buyer", "shoppers", True)]
    plan = "get_notes(N), get_sales(S), join(N, S, [id], J),"
    plan += " summarize(J, [], [w = sum(weight)], Answer)"
    assert "would count more than once" in shop.run(plan).result
    reply = shop.ask("What is the total amount of sales for each city?")
    assert (reply.rows, len(reply.sql)) == ([["Lima", 100_000], ["Oslo", 100_050]], 1)


def test_a_value_that_the_sample_lacks_is_not_called_absent(shop, model):
    assert model_of(shop, "sales").column("state").values == ["due", "paid"]
    plan = "query_data(sales, [state, 'Bad Debt'], [amount], Answer)"
    assert not any("No row" in finding for finding in shop.run(plan).findings)
    assert shop.ask("What is the total amount of bad debt sales?").rows == [[50]]
    assert shop.ask("What is the total amount of good debt sales?").status == "gap"
    misspelt = {"action": [plan.replace("Debt", "debt")]}
    model.queue += [misspelt, {"action": [plan]}]
    with Domain(shop.path, model="fake") as domain:
        assert domain.ask("What did we lose?").rows == [[50]]
    first, second = map(prompt_of, model.requests)
    assert "such as [due, paid]" in first and "But sales.state has 'Bad Debt'" in second


def test_only_a_few_local_rows_are_sent_and_one_source_is_read(shop):
    joined = "get_sales(S), semi_join(S, N, [id], J), count(J, Answer)"
    assert "limits.sent_rows" in shop.run(f"get_notes(N), {joined}").result
    assert rows(shop, f"query_data(notes, [<, id, 9], [], N), {joined}") == [[3]]
    both = shop.run("get_counted(C), get_sales(S), join(S, C, [id = n], Answer)")
    assert "cannot read both other and shop" in both.result
    in_turn = "get_counted(C), column(C, n, Ns), query_data(sales, [in, id, Ns], [id], Answer)"
    assert rows(shop, in_turn) == [[1]]


def test_the_server_lets_no_query_write(shop):
    execute("CREATE OR REPLACE VIEW shop.counted AS SELECT nextval('shop.counter')::int AS n")
    result = shop.run("get_counted(Answer)").result
    execute("CREATE OR REPLACE VIEW shop.counted AS SELECT 1 AS n")
    assert "read-only transaction" in result


def test_a_slow_query_ends_on_the_server_and_a_lost_connection_is_made_again(shop):
    slow = "get_sales(S), join(S, S, [[<, left_id + right_id, 0]], J), count(J, Answer)"
    assert "did not answer in the time" in shop.run(slow).result
    others = (
        "FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
    )
    assert execute(f"SELECT count(*) {others} AND state = 'active'") == [(0,)]
    assert execute(f"SELECT pg_terminate_backend(pid, 5000) {others} AND usename = 'tester'")
    assert shop.ask(SALES).rows == [[200_001]]


def test_cancelling_ends_a_query_on_the_server(tmp_path):
    slow = "get_sales(S), join(S, S, [[<, left_id + right_id, 0]], J), count(J, Answer)"
    active = "SELECT 1 FROM pg_stat_activity WHERE state = 'active' AND query LIKE '%left_id%'"
    active += " AND pid <> pg_backend_pid()"
    execute(SHOP)
    settings = json.dumps(SETTINGS | {"limits": {"seconds": 120}})
    cancellation = Cancellation()
    with (
        built(tmp_path, files() | {"domain.yaml": settings}) as domain,
        ThreadPoolExecutor() as threads,
    ):
        running = threads.submit(domain.for_caller("ann", cancellation=cancellation).run, slow)
        while not (running.done() or execute(active)):
            time.sleep(0.05)
        cancellation.cancel()
        with pytest.raises(SpecgenError, match="cancelled"):
            running.result()
        assert domain.ask(SALES).rows == [[200_001]]
        assert not execute(active)


def test_nothing_takes_a_remote_table_to_be_unchanged(tmp_path):
    execute(SHOP)
    with built(tmp_path, files()) as domain:
        assert domain.ask(SALES).rows == [[200_001]]
        execute("DELETE FROM shop.sales WHERE id > 10; ALTER TABLE shop.sales ADD extra int")
        assert domain.ask(SALES).rows == [[11]]
        execute('ALTER TABLE shop."Shoppers" DROP CONSTRAINT own CASCADE')
        assert "since the build: the key ShopperID" in domain.run("get_shoppers(Answer)").result
        assert {"column-added", "seed-mismatch"} <= {f.code for f in domain.findings()}
        assert domain.build(yes=True).questions[0].status == "ran"
        assert model_of(domain, "shoppers").key == []
        assert rows(domain, "query_data(sales, [id, 1], [extra], Answer)") == [[None]]


def test_a_declared_key_is_trusted_unless_the_sample_refutes_it(tmp_path):
    execute(SHOP)
    own = files(sales={"source": "shop", "key": "state", "columns": {"id": {"unique": True}}})
    with Domain(write_files(tmp_path, own)) as domain:
        warnings = domain.build(yes=True, expand=0).warnings
        assert "shop:sales: state does not tell its rows apart, so is no key." in warnings
        assert model_of(domain, "sales").key == ["id"]


def test_credentials_reach_no_file_output_or_prompt(tmp_path, model):
    execute(SHOP)
    user, password = os.environ[URL].removeprefix("postgresql://").partition("@")[0].split(":")
    write_files(tmp_path, files())
    model.reply_to = lambda _: {
        "action": ["query_data(sales, [>, date(2024, id, 1), 2024], [], Answer)"]
    }
    printed, kept = [cli("build", tmp_path, "--expand", 1)], []
    kept += [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]  # checkpoints
    printed += [
        cli("build", tmp_path, "--yes"),
        cli("ask", tmp_path, "When?", "--model", "m", "--explain"),
    ]
    printed += [cli("run", tmp_path, model.reply_to(None)["action"][0], "--json")]
    assert [done.returncode for done in printed] == [3, 0, 1, 1]
    assert "The query failed in shop" in printed[-1].stdout
    kept += [file.read_bytes() for file in tmp_path.rglob("*") if file.is_file()]
    kept += [str([printed, model.requests]).encode()]
    assert [word for word in (user, password) for text in kept if word.encode() in text] == []


@pytest.mark.parametrize("password", ["hunter2", "hun%zzter2", "hun@ter2", "hun/ter2", "hun ter2"])
def test_wrong_credentials_reach_no_message(tmp_path, monkeypatch, password):
    server = os.environ[URL].partition("@")[2]
    monkeypatch.setenv(URL, f"postgresql://annie:{password}@{server}")
    with pytest.raises(SpecgenError, match="cannot be reached") as raised:
        built(tmp_path, files())
    assert [
        part for part in ("annie", "hun", "ter2") if part in raised.value.diagnostic.message
    ] == []


@pytest.mark.parametrize(
    ("kind", "url"),
    [("postgresql", "postgresql://annie:hunter2@{}/shop"), ("spark", "sc://{}/;user_id=hunter2")],
)
def test_a_server_that_is_down_is_named(tmp_path, monkeypatch, kind, url):
    settings = {
        "sources": {"shop": {"kind": kind, "url_env": "SHOP"}},
        "tables": {"a": {"source": "shop"}},
    }
    with (
        socket.socket() as silent,
        pytest.raises(SpecgenError, match="shop cannot be reached") as raised,
    ):
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("SHOP", url.format("{}:{}".format(*silent.getsockname())))
        built(tmp_path, {"domain.yaml": json.dumps(settings)})
    assert "hunter2" not in str(raised.value)


def test_days_money_and_meanings_are_the_same_as_for_files(tmp_path):
    execute("""
    DROP SCHEMA IF EXISTS kiosk CASCADE; CREATE SCHEMA kiosk;
    CREATE TABLE kiosk.sales (id int PRIMARY KEY, sold timestamptz, price numeric, currency text);
    INSERT INTO kiosk.sales VALUES (1, '2031-03-31 10:59Z', 4.35, 'NZD'),
      (2, '2031-03-31 11:01Z', 1.15, 'NZD'), (3, '2031-04-05 16:00Z', 9, 'FJD');""")
    settings = {
        "timezone": "Pacific/Auckland",
        "sources": {"kiosk": {"kind": "postgresql", "url_env": URL, "namespace": "kiosk"}},
        "tables": {"sales": {"source": "kiosk"}},
    }
    with built(tmp_path, {"domain.yaml": json.dumps(settings)}) as kiosk:
        april = "query_data(sales, [sold, '2031-04'], [], S), "
        plan = april + "order(S, [id], O), project(O, [sold, day = day(sold)], Answer)"
        assert rows(kiosk, plan) == [["2031-04-01T00:01:00", 1], ["2031-04-06T04:00:00", 6]]
        plan = april + "summarize(S, [], [s = seconds_between(min(sold), max(sold))], Answer)"
        assert rows(kiosk, plan) == [[5 * 86400 + 5 * 3600 - 60]]
        plan = "query_data(sales, [id, 1], [x = price * 1.15 - 5], Answer)"
        assert rows(kiosk, plan) == [[0.0025]]
        total = "summarize(S, [m = month(sold)], [total = sum(price)], Answer)"
        assert "mix units" in kiosk.run(april + total).findings[0]
        plan = "query_data(sales, [<, id, 3], [], S), " + total
        assert rows(kiosk, plan) == [[3, 4.35], [4, 1.15]]
        plan = "get_sales(S), summarize(S, [d = date(sold)], [n = count], K), "
        findings = kiosk.run(plan + "summarize(K, [], [mean = avg(n)], Answer).").findings
        assert "4 days" in findings[0]
