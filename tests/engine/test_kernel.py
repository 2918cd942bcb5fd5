"""The kernel's promises about grain, dates, missing values and text, and what the checker says."""

import json
import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PROJECT, built, cli, rows

from specgen.engine.kernel.functions import FUNCTIONS
from specgen.engine.kernel.predicates import KERNEL
from specgen.spec.terms import write

TEXTS = [
    "peñarol",
    "O'Brien",
    "東京",
    "GB",
    "007",
    "a\\b",
    "",
    "null",
    "x'); DROP TABLE orders; --",
]
FILES = {
    "domain.yaml": "today: 2024-02-01\ntables: {teams: {columns: {team: {verbatim: true}}}}",
    "data/orders.csv": "order_id,amount,country\n1,10,GB\n2,10,FR\n3,5,\n",
    "data/lines.csv": "line_id,order_id,qty\n1,1,1\n2,1,1\n3,1,2\n4,2,1\n5,3,1\n",
    "data/events.csv": "at\n2024-01-31 00:00:00\n2024-01-31 23:59:59.5\n2024-02-01 00:00:00\n",
    "data/refunds.csv": "order_id,amount\n",
    "data/many.csv": "n\n" + "".join(f"{n}\n" for n in range(12_340)),
    "data/teams.json": json.dumps([{"team": text, "big": 2**40} for text in TEXTS if text]),
}
JOINED = "get_orders(O), get_lines(L), join(O, L, [order_id], J)"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("kernel"), FILES) as opened:
        yield opened


def test_the_papers_predicates(domain):
    plan = "query_data(orders, [>, amount, 5], [country, amount], T)"
    assert rows(domain, f"{plan}, Answer = T") == [["GB", 10], ["FR", 10]]
    assert rows(domain, f"{plan}, filter(T, [country, 'FR'], F), count(F, Answer)") == [[1]]
    assert rows(domain, f"{plan}, project(T, [], Answer), visualize_map(T)") == rows(
        domain, f"{plan}, Answer = T"
    )


def test_a_table_is_a_header_and_rows(domain):
    assert rows(domain, "get_orders([Header|Rows]), length(Rows, N), Answer = [N|Header]") == [
        [[3, "order_id", "amount", "country"]]
    ]
    literal = "[[order_id, note], [1, a], [9, b]]"
    plan = f"get_orders(O), join({literal}, O, [order_id], J), project(J, [note, amount], Answer)"
    assert rows(domain, plan) == [["a", 10]]


def test_anomaly_is_a_robust_outlier_test(domain):
    table = [["row_id", "x"], *([n * 1000, x] for n, x in enumerate([10, 11, 9, 10, 12, 95, None]))]
    reply = domain.run(f"anomaly({write(table)}, Answer)")
    assert reply.columns == ["is_anomaly", "row_id", "x"]
    assert [row[2] for row in reply.rows if row[0]] == [95]


@pytest.mark.parametrize(
    "then",
    [
        "summarize(J, [], [t = sum(amount)], Answer)",
        "derive(J, [copy = amount + 0], D), summarize(D, [country], [t = avg(copy)], Answer)",
        "project(J, [amount], P), union(P, P, U), summarize(U, [], [t = sum(amount)], Answer)",
        "derive(J, [t = over(sum(amount), [])], Answer)",
    ],
)
def test_a_join_never_inflates_a_sum(domain, then):
    reply = domain.run(f"{JOINED}, {then}")
    assert reply.status == "error"
    assert "grain of orders" in reply.result


def test_sums_at_a_sound_grain(domain):
    assert rows(domain, f"{JOINED}, summarize(J, [], [t = sum(qty * amount)], Answer)") == [[55]]
    assert rows(domain, f"{JOINED}, summarize(J, [], [t = sum(per_row(amount))], Answer)") == [[45]]
    plan = "get_orders(O), get_lines(L), semi_join(O, L, [order_id], J)"
    assert rows(domain, f"{plan}, summarize(J, [], [t = sum(amount)], Answer)") == [[25]]


def test_a_cut_list_says_so_and_totals_use_every_row(domain):
    reply = domain.run("get_many(Answer).")
    assert (reply.row_count, len(reply.rows)) == (12_340, 10_000)
    assert reply.findings == ["Only the first 10,000 of 12,340 rows are listed."]
    assert rows(domain, "get_many(M), summarize(M, [], [t = sum(n)], Answer)") == [[76_131_630]]


@pytest.mark.parametrize(
    "test", ["[=<, at, '2024-01-31']", "[at, '2024-01']", "[at, '2024-01-31']", "[<, at, today]"]
)
def test_a_date_covers_its_whole_day(domain, test):
    assert rows(domain, f"query_data(events, {test}, [], E), count(E, Answer)") == [[2]]


def test_today_is_the_domains_and_not_the_machines(tmp_path):
    files = {"domain.yaml": "timezone: Etc/GMT-8", "data/events.csv": FILES["data/events.csv"]}
    built(tmp_path, files)
    clock = tmp_path / "clock"
    clock.mkdir()
    # 20:00 UTC on 31 January is already 1 February at UTC+8.
    (clock / "sitecustomize.py").write_text(
        "import datetime as d\n"
        "class Fixed(d.datetime):\n"
        "    now = classmethod(lambda _, tz=None: d.datetime.fromtimestamp(1706731200, tz))\n"
        "import specgen.project.settings as s; s.datetime = Fixed\n"
    )
    for zone in ("America/Los_Angeles", "Pacific/Auckland"):
        environment = os.environ | {"TZ": zone, "PYTHONPATH": str(clock)}
        printed = cli(
            "ask", tmp_path, "How many events in the last 7 days?", env=environment
        ).stdout
        assert "There are 3 events" in printed
        assert "2024-01-26" in printed and "2024-02-01" in printed


def test_undefined_is_not_zero(domain):
    none = "query_data(orders, [>, amount, 99], [], N)"
    aggregates = "[a = avg(amount), r = where(count, [country, 'GB']) / count]"
    reply = domain.run(f"{none}, summarize(N, [], {aggregates}, Answer)")
    assert reply.rows == [[None, None]]
    assert "undefined" in reply.result
    assert rows(domain, f"{none}, scalar(N, amount, A), Answer is A + 1") == [[None]]
    assert rows(domain, "get_refunds(R), summarize(R, [], [a = avg(amount)], Answer)") == [[None]]
    assert rows(domain, "Answer is 0 / 0") == [[None]]


@pytest.mark.parametrize("test", ["[not, [country, 'GB']]", "[\\=, country, 'GB']"])
def test_a_negation_counts_the_missing_values(domain, test):
    reply = domain.run(f"query_data(orders, {test}, [country], Answer).")
    assert reply.rows == [["FR"]]
    assert reply.findings == ["1 row had no country, and a negation does not keep such rows."]


def test_text_crosses_whole_in_the_c_locale(domain, tmp_path):
    plans = [
        f"member(Answer, {write([*TEXTS, 2**40])})",
        "get_teams([_|Rows]), member(Answer, Rows)",
    ]
    plans += [f"query_data(teams, [team, {write(text)}], [team], Answer)" for text in TEXTS]
    file = tmp_path / "plans.jsonl"
    file.write_text("".join(json.dumps({"plan": plan}) + "\n" for plan in plans))
    environment = os.environ | {"LANG": "C", "LC_ALL": "C"}
    printed = cli("run", domain.path, "--file", file, "--json", env=environment).stdout
    members, teams, *found = (json.loads(line)["rows"] for line in printed.splitlines())
    assert members == [[value] for value in (*TEXTS, 2**40)]
    assert teams == [[[text, 2**40]] for text in TEXTS if text]
    assert found == [[[text]] if text else [] for text in TEXTS]


VALUES = (
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False)
)
WORDS = st.text() | st.sampled_from(["is", "table", "=", "-", "[]", "!", "true", "\\+", "a.b", "|"])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.recursive(VALUES | WORDS, st.lists, max_leaves=8))
def test_any_value_survives_prolog(domain, value):
    assert rows(domain, f"Answer = [0, {write(value)}].") == [[[0, value]]]


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        (
            "get_order(Answer)",
            "goal 1: get_order/1 is not a predicate that a plan may call. Did you mean get_orders?",
        ),
        ("get_orders(O), count(O, 1, Answer)", "goal 2: count takes 2 arguments, not 3."),
        ("count(O, Answer)", "O has no value yet"),
        ("get_orders(O), project(O, [amont], Answer)", "Did you mean amount?"),
        ("get_orders(O), summarize(O, [], [t = sum(country)], Answer)", "the types (text)"),
        ("get_orders(O), filter(O, [>, amount, order_id], Answer)", "write col(order_id)"),
        ("get_orders(O), filter(O, [], O), Answer = O", "O already holds a table"),
        ("get_orders(O), summarize(O, [], [t = amount], Answer)", "many values in each group"),
        ("get_orders(O)", "never binds Answer"),
        ("get_orders(O),\ncount(O Answer)", "line 2, column"),
        ("get_orders(O), show(O, bar, [amount, country]), Answer = O", "must be a number"),
    ],
)
def test_diagnostics(domain, plan, said):
    reply = domain.run(plan)
    assert (reply.status, reply.evaluation) == ("error", 0.0)
    assert said in reply.result


def test_slips_with_one_reading_are_mended_aloud(domain):
    reply = domain.run(
        "```prolog\nquery_data(orders, [country, \u2018GB\u2019], [amount], Answer)\n```"
    )
    assert reply.rows == [[10]]
    assert len(reply.findings) == 3
    assert rows(domain, "Answer = 'it\u2019s \u2018so\u2019'.") == [["it\u2019s \u2018so\u2019"]]


@pytest.mark.parametrize(
    ("plan", "score"),
    [
        ("get_orders([_|Rows]), msort(Rows, Answer)", 1.0),
        ("assertz(big(10)), big(Answer)", 0.8),
        ("get_orders(T), msort(T, Answer)", 0.6),
        ("get_orders([H|R]), findall(X, member(X, [H|R]), Answer)", 0.6),
        ("assertz(big(10)), get_orders(T), sort(T, Answer)", 0.4),
        ("filter(T, [], Answer)", 0.0),
    ],
)
def test_the_papers_score(domain, plan, score):
    assert domain.run(plan).evaluation == score


def test_an_unreviewed_formula_is_flagged_or_forbidden(domain, tmp_path):
    plan = "get_orders(O), derive(O, [gross = amount * 1.2], Answer)."
    assert domain.run(plan).findings == ["No one has reviewed the formula amount * 1.2."]
    for tucked_away in ("filter(O, [>, amount - 2, 5]", "derive(O, [x = amount * year(today)]"):
        assert (
            "No one has reviewed"
            in domain.run(f"get_orders(O), {tucked_away}, Answer).").findings[-1]
        )
    files = {
        "domain.yaml": "allow_unreviewed_formulas: false",
        "data/orders.csv": FILES["data/orders.csv"],
    }
    with built(tmp_path, files) as strict:
        assert (strict.run(plan).status, strict.run(plan).rows) == ("error", [])


def test_a_join_on_a_key_of_two_columns_repeats_nothing(tmp_path):
    files = {
        "data/lines.csv": "bill,line,price\n1,1,5\n1,2,6\n2,1,7\n",
        "data/returns.csv": "bill,line,refund\n1,1,2\n1,1,3\n2,1,3\n",
        "domain.yaml": "tables: {lines: {key: [bill, line]}}",
    }
    plan = "get_returns(R), get_lines(L), join(R, L, [bill, line], J)"
    plan += ", summarize(J, [], [s = sum({})], Answer)"
    with built(tmp_path, files) as shop:
        assert rows(shop, plan.format("refund")) == [[8]]
        assert shop.run(plan.format("price")).status == "error"


def test_the_kernel_page_names_all_of_it():
    pages = (PROJECT / "templates/prompts" / name for name in ("kernel.md", "operations.md"))
    page = "".join(path.read_text(encoding="utf-8") for path in pages)
    names = {name for name, _ in KERNEL} - {"show", "python_tool"} | {f.name for f in FUNCTIONS}
    assert [n for n in names if not re.search(rf"[` ]{re.escape(n)}[`(/ ]", page)] == []
