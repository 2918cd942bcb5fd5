"""Random sums over a snapshot in several currencies: refused just where the reference mixes."""

import random
from datetime import date

from support import built
from support import reference_kernel as reference
from support.random_plans import CASES

from specgen.spec.terms import call, write

DAYS = [date(2030, 1, 1), date(2030, 1, 15), date(2030, 2, 1)]
PURSES = [("a", "EUR"), ("b", "EUR"), ("c", "ISK"), ("d", None)]
ROWS = [
    {
        "as_of": day,
        "purse": purse,
        "currency": currency,
        "balance": 2 ** (4 * n + m) if m != n else None,
    }
    for n, day in enumerate(DAYS)
    for m, (purse, currency) in enumerate(PURSES)
]
FILTERS = [
    ["currency", "EUR"],
    ["in", "purse", ["a", "b"]],
    ["in", "purse", ["b", "d"]],
    ["as_of", "2030-01"],
    ["as_of", "2030-02"],
    ["purse", "a"],
]
GROUPS = ["as_of", "purse", "currency", call("=", "month", call("month", "as_of"))]


def random_sum(rng):
    """A plan, and the rows that it should give, or None if it should be refused."""
    rows, goals = ROWS, ["get_purses(T0)"]
    for step in range(rng.randint(1, 2)):
        if rng.random() < 0.35:
            until = rng.choice(["2030-01", "2030-01-14", "2030"])
            rows = reference.latest(rows, "as_of", until)
            goals.append(f"latest(T{step}, '{until}', T{step + 1})")
        else:
            rows = reference.filter_rows(rows, test := rng.choice(FILTERS))
            goals.append(f"filter(T{step}, {write(test)}, T{step + 1})")
    groups, total = rng.sample(GROUPS, rng.randint(0, 2)), [call("=", "t", call("sum", "balance"))]
    names = [name for name, _ in reference.named(groups)]
    # The projection drops the date and the currency, unless the sum is grouped by them.
    goals.append(f"project(T{step + 1}, {write([*groups, 'balance'])}, P)")
    goals.append(f"summarize(P, {write(names)}, {write(total)}, S), project(S, [t], Answer)")
    if any(reference.mixes(rows, groups, "balance", axis) for axis in ("as_of", "currency")):
        return ", ".join(goals), None
    return ", ".join(goals), [[row["t"]] for row in reference.summarize(rows, groups, total)]


def test_a_sum_is_refused_exactly_where_it_would_mix_dates_or_units(tmp_path):
    lines = [ROWS[0], *(row.values() for row in ROWS)]
    text = "".join(",".join(str(cell or "") for cell in line) + "\n" for line in lines)
    cases = [random_sum(random.Random(seed)) for seed in range(min(CASES, 60))]
    assert 10 < sum(expected is None for _, expected in cases) < len(cases) - 10
    with built(tmp_path, {"data/purses.csv": text}) as domain:
        for plan, expected in cases:
            reply = domain.run(plan)
            if expected is None:
                assert reply.status == "error" and "across(balance" in reply.findings[0], plan
            else:
                assert sorted(reply.rows, key=str) == sorted(expected, key=str), plan
