"""What holds for any draft. MINIMIZE_CASES sets how many random ones are tried."""

import itertools
import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import built
from support.drafts import BY_COUNT, BY_VALUE, DATA, controller, drafts_in, rate

from specgen.diagnostics import PlanError
from specgen.files.yaml_files import dump_yaml
from specgen.spec.reports.cost import component_cost, size
from specgen.workflow.minimize import AT_THE_END, minimize
from specgen.workflow.minimize.solver import Option, solve

pytestmark = pytest.mark.slow
CASES = range(int(os.environ.get("MINIMIZE_CASES", 12)))
GROUPS = ["merchant", "country", ""]
JOINED = "get_merchants(M), project(M, [merchant, tariff], T), join(B, T, [merchant], J)"


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    with drafts_in(tmp_path_factory.mktemp("drafts")) as made:
        yield made


def random_draft(draw):
    """Twins, rivals, wrappers, and plans that repeat each other's goals."""
    components, plans = [], {}
    for n in range(draw.randint(4, 11)):
        least, group = draw.choice([5, 20, 50]), draw.choice(GROUPS)
        formula = draw.choice([BY_COUNT, BY_VALUE])
        start = draw.choice(["get_payments(A)", "query_data(payments, [], [], A)"])
        test = draw.choice(["[]", f"[>, amount, {least}]", f"[and, [>, amount, {least}]]"])
        narrow = f"filter(A, {test}, B)"
        if draw.random() < 0.3:
            components.append(controller(f"segment_{n}", f"filter(Rows, {test}, Out)"))
            narrow = f"segment_{n}(A, B)"
        end = draw.choice(
            [
                f"rate_{n}(B, Answer)",
                f"rate_{n}(B, Answer)",
                f"summarize(B, [{group}], [share = {formula}], Answer)",
                f"{JOINED}, summarize(J, [{group}], [fee = max(amount * tariff / 100)], Answer)",
                f"{JOINED}, count(J, Answer), display_value(Answer)",
            ]
        )
        components.append(rate(f"rate_{n}", group, formula, draw.choice(["share", "part"])))
        plans[f"Case {'I' * n} {draw.choice([least, 'big'])}?"] = f"{start}, {narrow}, {end}"
    return components, plans


def cost(spec):
    return sum(map(component_cost, spec.components)) + sum(size(q.plan) for q in spec.questions)


def breaks_a_question(drafts, spec, name):
    try:
        return None in drafts.results(spec.without_components(name)).values()
    except PlanError:  # a controller that calls it no longer loads
        return True


@pytest.mark.parametrize("case", CASES)
def test_minimizing(drafts, case):
    components, plans = random_draft(random.Random(case))
    draft = spec = drafts.of(components, plans)
    expected = drafts.results(draft)
    for step in AT_THE_END:
        before, spec = spec, step(spec, drafts.rewriter)
        assert spec == before or drafts.results(spec) == expected, step.__name__

    spec = minimize(draft, drafts.rewriter)
    assert drafts.results(spec) == expected
    assert cost(spec) < cost(draft)
    assert minimize(spec, drafts.rewriter) == spec
    for component in (c for c in spec.components if not c.declared or spec.users(c.name)):
        # A table's rows are also read by query_data, which needs its model just the same.
        assert breaks_a_question(drafts, spec, component.name), component.name

    shuffled = draft.but(questions=random.Random(case).sample(draft.questions, len(plans)))
    assert minimize(shuffled, drafts.rewriter).components == spec.components


NAMES = "abcd"
options = st.builds(Option, st.integers(0, 12), st.frozensets(st.sampled_from(NAMES), max_size=3))


@settings(max_examples=80, deadline=None, derandomize=True)
@given(
    st.lists(st.lists(options, min_size=1, max_size=3).map(tuple), min_size=1, max_size=5),
    st.fixed_dictionaries({name: st.integers(1, 15) for name in NAMES}),
)
def test_the_selection_equals_brute_force(questions, prices):
    def total(choice):
        chosen = [options[n] for options, n in zip(questions, choice, strict=True)]
        needed = set().union(*(option.needs for option in chosen))
        return sum(option.cost for option in chosen) + sum(map(prices.get, needed)), sum(choice)

    solution = solve(questions, prices)
    every = itertools.product(*(range(len(options)) for options in questions))
    assert (total(solution.chosen), solution.gap) == (min(map(total, every)), 0)


def test_a_selection_that_is_cut_short_says_so():
    draw = random.Random(0)
    prices = {f"c{n}": draw.randint(30, 40) for n in range(40)}
    questions = [
        tuple(Option(draw.randint(1, 3), frozenset(draw.sample(sorted(prices), 1))) for _ in "abc")
        for _ in range(90)
    ]
    assert 0 < solve(questions, prices, most_nodes=0).gap <= 1


def test_shuffling_the_seeds_gives_as_many_components(tmp_path):
    fee = (
        f"query_data(payments, [>, amount, {{}}], [], B), {JOINED},"
        " derive(J, [fee = amount * tariff / 100], Answer)"
    )
    seeds = [
        *({"question": f"Fees over {n}?", "plan": fee.format(n)} for n in (5, 9, 20)),
        "Fees over 30?",
        "What is the total amount for each sector?",
        "What is the average amount for each sector?",
        "How many payments are there for each country?",
        "What is the average risk of payments?",
        "Which payments have a risk above 3?",
        "How many merchants are there?",
    ]
    counts = set()
    for turn in range(4):
        files = DATA | {"questions.yaml": dump_yaml(random.Random(turn).sample(seeds, len(seeds)))}
        with built(tmp_path / str(turn), files, expand=2) as domain:
            counts.add(len(domain.status().components))
    assert len(counts) == 1
