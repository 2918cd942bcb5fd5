"""Random kernel plans against reference_kernel. KERNEL_CASES=5000 makes a longer hunt."""

import pytest
from support import built
from support.random_plans import CASES, NUMBERS, STORED, VALUES, Plan
from support.reference_kernel import (
    KERNEL,
    cells,
    matches,
)

from specgen.spec.terms import call

pytestmark = pytest.mark.slow
RARE = {
    "filter([[x], [1], [null]], [not, [in, x, []]], Answer)": [[1]],
    "project([[d], [null]], [m = month_start(d + 1)], Answer)": [[None]],
}


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    def csv(table):
        lines = [table.kinds, *cells(table.rows, table.kinds)]
        return "".join(",".join("" if v is None else str(v) for v in ln) + "\n" for ln in lines)

    return built(tmp_path_factory.mktemp("kernel"), {f"data/{t.term}.csv": csv(t) for t in STORED})


@pytest.mark.parametrize("source", ["csv", "literal"])
def test_random_plans_agree_with_the_reference(domain, source):
    faults, refused = [], 0
    for seed in range(CASES):
        plan, stages = Plan(seed, source), []
        table = plan.table()
        for _ in range(plan.rng.randint(1, 5)):
            table = plan.step(table)
            stages.append((plan.text(table), table))
        text = plan.text(table)
        problem = table.difference(domain.run(text))
        if problem and "grain" in problem and {g.name for g in plan.goals} & {"join", "left_join"}:
            refused += 1
        elif problem:  # show the shortest prefix that goes wrong
            prefixes = ((text, table.difference(domain.run(text))) for text, table in stages)
            text, problem = next((pair for pair in prefixes if pair[1]), (text, problem))
            faults.append(f"seed {seed}: {text}\n{problem}")
    if faults:
        pytest.fail(f"{len(faults)} of {CASES}\n\n" + "\n\n".join(sorted(faults, key=len)), False)
    assert refused < CASES / 10


@pytest.mark.parametrize("plan", RARE)
def test_cases_that_only_a_long_hunt_finds(domain, plan):
    reply = domain.run(plan)
    assert (reply.status, reply.rows) == ("answered", RARE[plan]), reply.result


@pytest.mark.parametrize("source", ["csv", "literal"])
def test_an_answered_sum_after_a_join_counts_no_left_row_twice(domain, source):
    statuses = []
    for seed in range(CASES // 4):
        plan = Plan(seed, source)
        left, right, kind = plan.table(), plan.table(), plan.pick(*VALUES)
        key, unique = plan.column(right.kinds, kind), plan.pick(True, False, False)
        if unique:
            right = plan.add("summarize", {key: kind}, right, [key], [call("=", "n", "count")])
        keys = [call("=", plan.column(left.kinds, kind), key)]
        name, column = plan.pick("join", "left_join"), plan.column(left.kinds, *NUMBERS)
        joined = plan.add(name, left.kinds | right.kinds, left, right, keys)
        sums = [call("=", "total", call("sum", column))]
        text = plan.text(plan.add("summarize", {"total": "real"}, joined, [], sums))
        once = [r for r in left.rows if name == "left_join" or matches(r, right.rows, keys)]
        reply = domain.run(text)
        statuses.append(reply.status)
        if reply.status == "answered":
            assert reply.rows == cells(KERNEL["summarize"](once, [], sums), ["total"]), text
        else:
            assert "grain" in reply.result and not unique, text
    assert len(statuses) / 5 < statuses.count("answered") < len(statuses)
