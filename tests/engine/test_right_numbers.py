"""Grain after a regrouping, exact money, local days, and rows that would vanish in silence."""

import json

import pytest
from support import built, rows

FILES = {
    "domain.yaml": """
timezone: Pacific/Auckland
today: 2031-04-07
glossary:
  slope: {table: clubs, type: number}
  tilt: {table: clubs, type: number}
""",
    "tools/slope.py": "def slope(clubs):\n"
    "    return [{**c, 'slope': float('inf')} for c in clubs]\n",
    "tools/tilt.py": "def tilt(clubs):\n"
    "    return [{**c, 'tilt': float('nan') if c['club_id'] == 1 else 2.0} for c in clubs]\n",
    "data/towns.csv": "town_id,name,people\n1,Gore,50\n2,Bluff,7\n",
    "data/clubs.csv": "club_id,name,town_id,funds\n1,Kea,1,300\n2,Tui,1,45\n3,Moa,2,8\n",
    "data/games.csv": "game_id,club_id,outcome,played_on\n1,1,won,2031-03-01\n2,1,lost,2031-03-01\n"
    "3,2,won,2031-03-02\n4,,won,2031-03-08\n5,9,lost,2031-03-08\n",
    "data/items.csv": "item_id,price,weight,off\n1,4.35,1.15,15\n2,0.10,0.70,0\n3,0.20,0.70,0\n",
    "data/loads.json": json.dumps([{"a": 4.35, "b": 100.0}, {"a": 0.1, "b": 3.0}]),
    "data/pings.json": json.dumps([{"seen_at": "2031-03-31T20:00:00Z", "sent_at": 1617220800}]),
    "data/huge.csv": "x\n999999999999.5\n",
    "data/calls.csv": "call_id,began,ended,noted\n"
    "1,2031-03-31T10:59:00Z,2031-03-31T11:01:00Z,2031-09-28 02:30:00\n"
    "2,2031-04-05T12:00:00Z,2031-04-05T16:00:00Z,2031-04-01 00:30:00\n",
}
JOINED = "get_clubs(C), get_games(G), join(C, G, [club_id], J), "
TOTAL = "summarize(K, [], [total = sum(funds)], Answer)"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("numbers"), FILES) as opened:
        yield opened


def findings(domain, plan):
    reply = domain.run(f"{plan}.")
    assert reply.status == "answered", reply.result
    return " ".join(reply.findings)


@pytest.mark.parametrize(
    "plan",
    [
        "summarize(J, [club_id, funds, outcome], [n = count], K), " + TOTAL,
        "project(J, [funds, outcome], P), distinct(P, K), " + TOTAL,
        "summarize(J, [funds, outcome, played_on], [], P), "
        "summarize(P, [funds, outcome], [], K), " + TOTAL,
        "column(J, funds, L), sum_list(L, Answer)",
        "column(J, funds, L), aggregate_all(sum(X), member(X, L), Answer)",
    ],
)
def test_a_regrouping_keeps_what_a_join_repeated(domain, plan):
    reply = domain.run(JOINED + plan)
    assert reply.status == "error" and "more than once" in reply.findings[0]


@pytest.mark.parametrize(
    "plan",
    [
        JOINED + "summarize(J, [club_id, funds], [n = count], K), ",
        "get_clubs(C), get_games(G), join(G, C, [club_id], J), "
        "summarize(J, [club_id, funds], [n = count], K), ",
        JOINED + "get_towns(T), join(J, T, [town_id], W), "
        "summarize(W, [club_id, towns_name, funds], [n = count], K), ",
        JOINED + "summarize(J, [club_id, funds, outcome], [n = count], P), "
        "summarize(P, [club_id, funds], [n = sum(n)], K), ",
    ],
)
def test_a_regrouping_to_one_row_each_can_be_summed(domain, plan):
    assert rows(domain, plan + TOTAL) == [[345]]


@pytest.mark.parametrize(
    ("table", "expression", "value"),
    [
        ("items", "price * weight", 5.0025),
        ("items", "price * (1 - off / 100)", 3.6975),
        ("items", "price * weight - 5", 0.0025),
        ("items", "round(price * weight, 3)", 5.003),
        ("items", "price / 0.3 * 0.1", 1.45),
        ("loads", "a * b", 435),
    ],
)
def test_money_is_exact(domain, table, expression, value):
    start = f"get_{table}(T), derive(T, [x = {expression}], D), "
    assert rows(domain, start + "summarize(D, [], [most = max(x)], Answer)") == [[value]]
    counts = ", ".join(
        f"n{n} = where(count, [{test}, x, {value}])" for n, test in enumerate([">=", "=", ">"])
    )
    assert rows(domain, start + f"summarize(D, [], [{counts}], Answer)") == [[1, 1, 0]]


def test_a_product_too_large_for_a_decimal_is_still_computed(domain):
    ((cube,),) = rows(domain, "get_huge(H), project(H, [y = x * x * x * x], Answer)")
    assert cube == pytest.approx(1e48)


def test_a_tools_infinity_is_an_error_and_its_nan_a_finding(domain):
    reply = domain.run("get_clubs(C), slope(C, Answer)")
    assert reply.status == "error" and "slope gave infinity" in reply.findings[0]
    assert "NaN as tilt in 1 row" in findings(domain, "get_clubs(C), tilt(C, Answer)")


def test_days_and_months_are_cut_in_the_domains_zone(domain):
    plan = "get_calls(C), project(C, [a = date(began), b = month(ended), noted], Answer)"
    assert rows(domain, plan) == [
        ["2031-03-31", 4, "2031-09-28T02:30:00"],  # with no offset, a time is kept as written
        ["2031-04-06", 4, "2031-04-01T00:30:00"],
    ]
    plan = "query_data(calls, [>=, ended, '2031-04-05T16:00:00+00:00'], [call_id], Answer)"
    assert rows(domain, plan) == [[2]]


def test_a_duration_is_right_across_a_change_of_the_clocks(domain):
    plan = "get_calls(C), project(C, [s = seconds_between(began, ended)], Answer)"
    assert rows(domain, plan) == [[120], [4 * 3600]]


def test_every_format_moves_its_moments_to_the_domains_zone(domain):
    plan = "get_pings(P), project(P, [a = date(seen_at), b = date(sent_at)], Answer)"
    assert rows(domain, plan) == [["2031-04-01", "2021-04-01"]]


@pytest.mark.parametrize(
    "plan",
    [
        JOINED + "filter(J, [not, [name, 'Kea']], F), count(F, Answer)",
        "get_games(G), query_data(clubs, [\\=, name, 'Kea'], [], C), "
        "semi_join(G, C, [club_id], F), count(F, Answer)",
        JOINED + "summarize(J, [town_id], [n = count], Answer)",
    ],
)
def test_rows_that_a_join_drops_are_counted(domain, plan):
    assert "2 rows had no match in clubs by club_id" in findings(domain, plan)


@pytest.mark.parametrize(
    "plan",
    [
        JOINED + "summarize(J, [name], [n = count], Answer)",
        "get_games(G), summarize(G, [club_id], [n = count], K), top(K, 1, [asc(n)], Answer)",
    ],
)
def test_groups_with_no_rows_are_counted(domain, plan):
    assert "leave out 1 row of clubs" in findings(domain, plan)


@pytest.mark.parametrize(
    "plan",
    [
        "get_games(G), summarize(G, [club_id], [n = count], K), top(K, 1, [desc(n)], Answer)",
        "query_data(games, [<, game_id, 4], [], G), summarize(G, [club_id], [n = count], K), "
        "get_clubs(C), left_join(C, K, [club_id], Answer)",
        "get_clubs(C), get_towns(T), join(C, T, [town_id], J), "
        "summarize(J, [towns_name], [n = count], Answer)",
        "get_games(G), query_data(clubs, [name, 'Kea'], [], C), semi_join(G, C, [club_id], Answer)",
        "get_games(G), calendar(G, played_on, day, D), left_join(D, G, [day = played_on], J), "
        "summarize(J, [day], [n = count(game_id)], K), summarize(K, [], [mean = avg(n)], Answer)",
    ],
)
def test_there_is_no_finding_where_nothing_that_matters_is_left_out(domain, plan):
    assert findings(domain, plan) == ""


@pytest.mark.parametrize(
    ("groups", "said"), [("played_on", "5 days"), ("outcome, played_on", "11 days")]
)
def test_an_average_over_days_says_how_many_were_empty(domain, groups, said):
    plan = f"get_games(G), summarize(G, [{groups}], [n = count], K), "
    assert f"leaves out {said}" in findings(domain, plan + "summarize(K, [], [m = avg(n)], Answer)")
