"""The checker holds every plan to snapshots, units and periods of validity."""

import pytest
from support import built, rows

FILES = {
    "domain.yaml": """
today: 2031-05-10
tables:
  meters:
    snapshot: read_at
glossary:
  takings: {table: bills, measure: sum(amount)}
  padded: {table: bills, type: boolean}
""",
    "tools/padded.py": """
def padded(bills):
    return [{**bill, "padded": bill["amount"] > 50} for bill in bills]
""",
    "data/depots.csv": "depot_id,name,coast\n1,Leith,east\n2,Oban,west\n3,Wick,east\n",
    "data/stock_levels.csv": "counted_on,depot_id,crates\n"
    "2031-01-31,1,10\n2031-01-31,2,20\n2031-01-31,3,7\n"
    "2031-02-28,1,11\n2031-02-28,2,25\n2031-03-31,1,13\n2031-03-31,2,21\n",
    "data/meters.csv": "read_at,meter,litres\n"
    "2031-01-01 06:00:01,a,1\n2031-01-01 06:00:07,b,2\n"
    "2031-01-02 06:00:02,a,4\n2031-01-02 06:00:09,b,8\n",
    "data/bills.csv": "bill_id,depot_id,amount,currency\n"
    "1,1,40,GBP\n2,1,60,GBP\n3,2,900,NOK\n4,2,30,GBP\n",
    "data/credits.csv": "credit_id,bill_id,amount\n1,1,4\n2,2,6\n3,3,90\n",
    "data/fx.csv": "code,worth\nGBP,1\nNOK,0.1\n",
    "data/leases.csv": "lease_id,start_date,end_date,rent\n"
    "1,2029-01-01,2030-06-30,1\n2,2030-03-01,,2\n3,2031-06-01,,4\n4,2030-07-01,2031-05-10,8\n",
}
STOCK, BILLS = "get_stock_levels(S), ", "get_bills(B), "
BY_DEPOT = "get_depots(D), join(S, D, [depot_id], J), "
TOTAL = "summarize({}, [], [total = sum({})], Answer)"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("meanings"), FILES) as opened:
        yield opened


def refusal(domain, plan):
    reply = domain.run(plan)
    assert (reply.status, reply.rows, reply.evaluation) == ("error", [], 0), reply.result
    return reply.findings[0]


@pytest.mark.parametrize(
    "plan",
    [
        TOTAL.format("S", "crates"),
        "project(S, [boxes = crates * 2], P), " + TOTAL.format("P", "boxes"),
        BY_DEPOT + "summarize(J, [coast], [total = sum(crates)], Answer)",
        "get_depots(D), join(D, S, [depot_id], J), " + TOTAL.format("J", "crates"),
        "summarize(S, [counted_on], [day = sum(crates)], K), " + TOTAL.format("K", "day"),
        "filter(S, [counted_on, '2031-Q1'], F), " + TOTAL.format("F", "crates"),
        "summarize(S, [year = year(counted_on)], [total = sum(crates)], Answer)",
        "order(S, [crates], O), limit(O, 5, L), " + TOTAL.format("L", "crates"),
        "derive(S, [running = over(sum(crates), [depot_id], [counted_on])], Answer)",
        "latest(S, A), latest(S, '2031-01', B), union(A, B, U), " + TOTAL.format("U", "crates"),
        TOTAL.format("S", "per_row(crates)"),
    ],
)
def test_a_snapshot_is_not_summed_across_dates(domain, plan):
    problem = refusal(domain, STOCK + plan)
    assert "latest(Rows, Out)" in problem and "group by counted_on" in problem


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("latest(S, L), " + TOTAL.format("L", "crates"), [[34]]),
        ("latest(S, '2031-03-30', L), " + TOTAL.format("L", "crates"), [[36]]),
        ("latest(S, today - 120, L), " + TOTAL.format("L", "crates"), [[None]]),
        ("filter(S, [counted_on, '2031-01'], F), " + TOTAL.format("F", "crates"), [[37]]),
        (TOTAL.format("S", "if([counted_on, '2031-02'], crates, 0)"), [[36]]),
        ("summarize(S, [], [t = where(sum(crates), [counted_on, '2031-02'])], Answer)", [[36]]),
        (
            "project(S, [m = month(counted_on), crates], P), "
            "summarize(P, [m], [total = sum(crates)], Answer)",
            [[1, 37], [2, 36], [3, 34]],
        ),
        (
            "summarize(S, [counted_on], [day = sum(crates)], K), "
            "summarize(K, [], [most = max(day)], Answer)",
            [[37]],
        ),
        (
            BY_DEPOT + "latest(J, L), summarize(L, [coast], [total = sum(crates)], Answer)",
            [["east", 13], ["west", 21]],
        ),
        (
            "derive(S, [before = over(lag(crates), [depot_id], [counted_on])], P), "
            + TOTAL.format("P", "crates - before"),
            [[4]],
        ),
        (TOTAL.format("S", "across(crates, counted_on)"), [[107]]),
    ],
)
def test_one_date_at_a_time_passes(domain, plan, expected):
    assert rows(domain, STOCK + plan) == expected


def test_latest_says_which_date_it_took(domain):
    reply = domain.run(STOCK + "latest(S, '2031-02', Answer)")
    assert (
        "This is the snapshot of 2031-02-28, the latest on or before 2031-02-28." in reply.findings
    )
    reply = domain.run(STOCK + "filter(S, [depot_id, 3], F), latest(F, Answer)")
    assert any("2031-01-31. stock_levels has later ones" in text for text in reply.findings)


def test_timestamps_of_one_day_are_one_snapshot(domain):
    assert rows(domain, "get_meters(M), latest(M, L), " + TOTAL.format("L", "litres")) == [[12]]
    assert "read_at" in refusal(domain, "get_meters(M), " + TOTAL.format("M", "litres"))


@pytest.mark.parametrize(
    "plan",
    [
        TOTAL.format("B", "amount"),
        "summarize(B, [depot_id], [mean = avg(amount)], Answer)",
        "summarize(B, [], [most = max(amount)], Answer)",
        "top(B, 1, [desc(amount)], Answer)",
        "order(B, [desc(amount)], O), limit(O, 1, Answer)",
        "derive(B, [place = over(rank, [], [desc(amount)])], Answer)",
        "summarize(B, [currency], [t = sum(amount)], K), top(K, 1, [desc(t)], Answer)",
        "takings(B, [depot_id], Answer)",
        "padded(B, P), " + TOTAL.format("P", "amount"),
        "get_credits(C), " + TOTAL.format("C", "amount"),
        "get_credits(C), filter(C, [>, bill_id, 1], F), " + TOTAL.format("F", "amount"),
        "filter(B, [currency, 'GBP'], G), join(G, B, [depot_id], J), "
        + TOTAL.format("J", "per_row(right_amount)"),
    ],
)
def test_units_are_not_mixed(domain, plan):
    problem = refusal(domain, BILLS + plan)
    assert "roup by currency" in problem and "across(amount, currency)" in problem


def test_prolog_may_not_add_up_what_the_kernel_would_not(domain):
    assert "currency" in refusal(domain, BILLS + "column(B, amount, L), sum_list(L, Answer)")
    plan = "filter(B, [currency, 'GBP'], G), column(G, amount, L), sum_list(L, Answer)"
    assert rows(domain, BILLS + plan) == [[130]]


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("takings(B, [currency], Answer)", [["GBP", 130], ["NOK", 900]]),
        ("filter(B, [depot_id, 1], F), " + TOTAL.format("F", "amount"), [[100]]),
        ("top(B, 1, [desc(amount)], [currency], T), project(T, [bill_id], Answer)", [[2], [3]]),
        ("summarize(B, [], [n = count(amount)], Answer)", [[4]]),
        (
            "get_fx(X), join(B, X, [currency = code], J), " + TOTAL.format("J", "amount * worth"),
            [[220]],
        ),
        (
            "derive(B, [pounds = if([currency, 'NOK'], amount / 10, amount)], P), "
            + TOTAL.format("P", "across(pounds, currency)"),
            [[220]],
        ),
        (
            "get_credits(C), join(C, B, [bill_id], J), "
            "summarize(J, [currency], [total = sum(credits_amount)], Answer)",
            [["GBP", 10], ["NOK", 90]],
        ),
        (
            "get_credits(C), join(C, B, [bill_id], J), "
            "summarize(J, [], [share = avg(credits_amount / bills_amount)], Answer)",
            [[0.1]],
        ),
        (
            "get_credits(C), filter(C, [<, bill_id, 3], F), project(F, [amount], P), "
            "query_data(bills, [bill_id, 4], [amount], Q), union(P, Q, U), "
            + TOTAL.format("U", "amount"),
            [[40]],
        ),
    ],
)
def test_one_unit_at_a_time_passes(domain, plan, expected):
    assert rows(domain, BILLS + plan) == expected


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("order(B, [amount], Answer)", "in different units"),
        ("filter(B, [>, amount, 50], Answer)", "whatever its currency"),
        (TOTAL.format("B", "across(amount, currency)"), "as the plan asks"),
    ],
)
def test_a_lesser_mixing_of_units_gets_a_finding(domain, plan, said):
    reply = domain.run(BILLS + plan)
    assert reply.status == "answered" and said in " ".join(reply.findings)


@pytest.mark.parametrize(
    ("goal", "rent", "said"),
    [
        ("valid_on(L, today, V)", 10, "on 2031-05-10"),
        ("valid_on(L, today + 1, V)", 2, "on 2031-05-11"),
        ("valid_on(L, '2030-06-30', V)", 3, "on 2030-06-30"),
        ("valid_during(L, '2030', V)", 11, "from 2030-01-01 to 2030-12-31"),
        ("valid_during(L, '2030-07', '2031-Q2', V)", 14, "from 2030-07-01 to 2031-06-30"),
    ],
)
def test_the_rows_valid_at_a_time(domain, goal, rent, said):
    reply = domain.run(f"get_leases(L), {goal}, " + TOTAL.format("V", "rent"))
    assert reply.rows == [[rent]] and said in " ".join(reply.findings)


def test_a_table_without_the_meaning_is_refused(domain):
    assert "no snapshot" in refusal(domain, BILLS + "latest(B, Answer)")
    assert "valid_during" in refusal(domain, "get_leases(L), valid_on(L, '2030', Answer)")
