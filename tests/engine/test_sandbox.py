"""What a plan may not do, and that the next plan works all the same."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from support import built, rows

FILES = {
    "data/nums.csv": "n\n" + "".join(f"{n}\n" for n in range(2000)),
    "rules/helpers.pl": "apply_it(Goal) :- call(Goal).\nforever :- between(1, inf, _), fail.",
    "tools/hoard.py": "def hoard(nums):\n    return [b'x' * 10**7 for _ in range(300)]\n",
    "domain.yaml": """
limits: {seconds: 60, memory_mb: 500, prolog_rows: 1000, plan_characters: 20000}
glossary:
  hoard: {table: nums, type: number}
""",
}
COUNT = "get_nums(T), count(T, Answer)"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("sandbox"), FILES) as opened:
        yield opened


@pytest.mark.parametrize(
    "way",
    [
        "{}",
        "G = {}, call(G)",
        "findall(x, {}, _)",
        "\\+ {}",
        "system:{}",
        "maplist(call, [{}])",
        "apply_it({})",
        "assertz((mine :- {})), mine",
        "C = (mine :- {}), assertz(C)",
        "catch({}, _, true)",
        "setof(x, Y^{}, _)",
    ],
)
def test_no_way_leads_to_a_file(domain, tmp_path, way):
    target = tmp_path / "written"
    reply = domain.run(way.format(f"open('{target}', write, _)") + ", Answer = done")
    assert reply.status == "error"
    assert not target.exists()


@pytest.mark.parametrize(
    "goal",
    [
        "shell(true)",
        "halt",
        "sleep(1)",
        "set_prolog_flag(double_quotes, codes)",
        "nb_setval(a, 1)",
        "retract(forever)",
        "consult(user)",
        "format(hello)",
        "assertz(forever)",
        "assertz(user:portray(_))",
        "X = {|string(Y)||text|}",
        "query_data('nums\"; DROP TABLE nums; --', [], [], _)",
        "count('$table'(99), _)",
    ],
)
def test_refused_goals(domain, goal):
    assert domain.run(f"{goal}, Answer = done").status == "error"
    assert rows(domain, COUNT) == [[2000]]


def test_asserted_facts_end_with_their_plan(domain):
    assert rows(domain, "assertz(seen(1)), seen(Answer)") == [[1]]
    assert rows(domain, "assertz(seen(2)), seen(Answer)") == [[2]]
    assert domain.run("seen(Answer)").status == "error"


@pytest.mark.parametrize(
    ("plan", "said"),
    [
        ("numlist(1, 100000000, L), length(L, Answer)", "memory"),
        ("get_nums(T), hoard(T, Answer)", "memory"),
        ("get_nums([_|Rows]), length(Rows, Answer)", "over 1,000 rows"),
        ("Answer is 10 ** 5000", "out of range"),
        ("between(1, inf, Answer)", "over 1,000 solutions"),
        (f"Answer = '{'x' * 20000}'", "longer than 20,000"),
        (f"Answer = {'f(' * 5000}x{')' * 5000}", "nested too deeply"),
    ],
    ids=["prolog memory", "python memory", "rows", "digits", "solutions", "length", "depth"],
)
def test_each_limit_is_named_and_the_next_plan_works(domain, plan, said):
    reply = domain.run(plan)
    assert reply.status == "error"
    assert said in reply.result
    assert rows(domain, COUNT) == [[2000]]


def test_threads_get_their_own_answers_beside_an_endless_plan(tmp_path):
    domain = built(tmp_path, FILES | {"domain.yaml": "limits: {seconds: 3}"})
    plans = [f"query_data(nums, [<, n, {n}], [], T), count(T, Answer)" for n in range(24)]
    with domain, ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(domain.run, [*plans[:5], "forever, Answer = 1", *plans[5:]]))
    assert "stopped after 3 s" in replies.pop(5).result
    assert [reply.rows for reply in replies] == [[[n]] for n in range(24)]


def test_an_abandoned_plan_does_not_answer_the_next(domain, monkeypatch):
    def interrupted(*_):
        raise KeyboardInterrupt

    assert rows(domain, "Answer = warm") == [["warm"]]
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("multiprocessing.connection.Connection.poll", interrupted)
        domain.run("Answer = abandoned")
    assert rows(domain, "Answer = next") == [["next"]]
