"""Each pass of the minimizer, on drafts that call for it."""

import pytest
from support.drafts import BY_COUNT, BY_VALUE, controller, drafts_in, rate

from specgen.planning.order import Planners
from specgen.planning.request import Request
from specgen.spec.approval import Approval
from specgen.spec.columns import Column, Parameter
from specgen.spec.reports.conflicts import conflicts
from specgen.spec.reports.cost import component_cost
from specgen.spec.reports.evidence import evidence
from specgen.spec.views import STANDARD_VIEWS
from specgen.workflow.minimize import minimize
from specgen.workflow.minimize.rewriter import Rewriter


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    with drafts_in(tmp_path_factory.mktemp("drafts")) as made:
        yield made


def minimized(drafts, components, plans):
    before = drafts.of(components, plans)
    after = minimize(before, drafts.rewriter)
    assert drafts.results(after) == drafts.results(before)
    return after


def calling(*names):
    return {f"What of {name}?": f"get_payments(P), {name}(P, Answer)" for name in names}


def names(components):
    return [component.name for component in components]


def test_steps_that_do_nothing_go(drafts):
    plan = (
        "query_data(payments, [], [], P), get_merchants(Unused), filter(P, [], Q),"
        " filter(Q, [and, [and, [=, country, 'FR']], [>, amount, 9]], R), Answer = R"
    )
    assert minimized(drafts, [], {"Over 9 in FR?": plan}).questions[0].plan == [
        "get_payments(P)",
        "filter(P, [and, [country, 'FR'], [>, amount, 9]], Answer)",
    ]


def test_groupings_become_a_parameter(drafts):
    twins = [
        rate(f"fraud_rate_by_{group}", group) for group in ("merchant", "country", "payment_id")
    ]
    spec = minimized(drafts, twins, calling(*names(twins)))
    (only,) = spec.controllers
    assert (only.name, only.definition) == ("fraud_rate", "The share of fraud for each group.")
    assert [(p.name, p.type) for p in only.inputs] == [("rows", "table"), ("group_by", "columns")]
    assert set(names(twins)) <= set(only.replaces)
    assert [q.plan[1] for q in spec.questions][:2] == [
        "fraud_rate(P, [merchant], Answer)",
        "fraud_rate(P, [country], Answer)",
    ]
    assert (evidence(spec).before.components, evidence(spec).after.components) == (5, 3)


def test_a_grouping_that_is_also_sorted_by_is_one_parameter(drafts):
    body = f"summarize(Rows, [GROUP], [rate = {BY_COUNT}], S), order(S, [desc(GROUP)], Out)"
    twins = [
        controller(f"{g}_fraud", body.replace("GROUP", g), f"Fraud for each {g}.")
        for g in ("merchant", "country")
    ]
    (only,) = minimized(drafts, twins, calling(*names(twins))).controllers
    assert [parameter.type for parameter in only.inputs] == ["table", "column"]
    assert only.definition == "Fraud for each group."


def test_a_constant_is_lifted_only_where_the_questions_state_it(drafts):
    def over(name, amount):
        return controller(name, f"filter(Rows, [>, amount, {amount}], Out)")

    twins = [over("payments_over_20", 20), over("payments_over_50", 50)]
    plans = dict(zip(["Above 20?", "Above 50?"], calling(*names(twins)).values(), strict=True))
    assert "payments_over_50" not in names(minimized(drafts, twins, plans).controllers)
    segments = [over("large", 20), over("huge", 50)]
    assert names(minimized(drafts, segments, calling("large", "huge")).controllers) == [
        "huge",
        "large",
    ]


@pytest.mark.slow
def test_a_controller_that_comes_to_serve_two_tables_claims_neither(drafts):
    def share_of(table, merchant):
        body = f"summarize(Rows, [], [part = where(count, [merchant, '{merchant}']) / count], Out)"
        inputs = [Parameter(name="rows", type="table", table=table)]
        plan = f"get_{table}(R), share_of_{table}(R, Answer)"
        return controller(f"share_of_{table}", body, inputs=inputs), {f"{merchant}?": plan}

    (first, asked), (second, more) = share_of("payments", "Ash"), share_of("merchants", "Birch")
    (only,) = minimized(drafts, [first, second], asked | more).controllers
    assert [(p.type, p.table) for p in only.inputs] == [("table", ""), ("text", "")]


def test_by_count_and_by_value_stay_apart_as_a_conflict(drafts):
    rivals = [rate("fraud_rate_by_merchant", "merchant"), rate("fraud_rate", "country", BY_VALUE)]
    spec = minimized(drafts, rivals, calling(*names(rivals)))
    assert len(spec.controllers) == 2
    assert [conflict.term for conflict in conflicts(spec)] == ["fraud rate"]


def test_a_measured_column_is_never_a_parameter(drafts):
    rivals = [rate(f"mean_{c}", "country", f"sum({c}) / count") for c in ("amount", "payment_id")]
    assert len(minimized(drafts, rivals, calling(*names(rivals))).controllers) == 2


def test_twins_merge_whatever_their_names_and_order(drafts):
    body = "filter(Rows, [and, {}, {}], F), summarize(F, [], [{} = sum({} * {})], Out)"
    tests = ["[fraud, true]", "[>, amount, 5]"]
    twins = [
        controller("loss", body.format(*tests, "loss", "amount", "payment_id")),
        controller("damage_done", body.format(*tests[::-1], "damage", "payment_id", "amount")),
    ]
    plans = calling("loss") | {
        "B?": "get_payments(P), damage_done(P, D), scalar(D, damage, Answer)"
    }
    spec = minimized(drafts, twins, plans)
    assert names(spec.controllers) == ["loss"]
    assert spec.questions[1].plan[1:] == ["loss(P, D)", "scalar(D, loss, Answer)"]


def test_views_that_differ_in_their_subject_become_one(drafts):
    twins = [STANDARD_VIEWS["display_bar"].but(name=f"display_{s}_bar") for s in ("fee", "fraud")]
    plans = {v.name: f"get_merchants(Answer), {v.name}(Answer, merchant, tariff)" for v in twins}
    assert names(minimized(drafts, twins, plans).views) == ["display_bar"]


def test_a_plan_that_spells_out_a_controller_calls_it(drafts):
    spelled = f"get_payments(P), summarize(P, [country], [fraud_rate = {BY_COUNT}], Answer)"
    plans = calling("country_fraud") | {"Spelled out?": spelled}
    spec = minimized(drafts, [rate("country_fraud", "country")], plans)
    assert spec.questions[0].plan == spec.questions[1].plan


def fee_plans(count):
    plan = (
        "query_data(payments, [>, amount, {}], [], P), get_merchants(M),"
        " project(M, [merchant, tariff], T), join(P, T, [merchant], J),"
        " derive(J, [fee = amount * tariff / 100], F), summarize(F, [], [total = max(fee)], Answer)"
    )
    return {f"Highest fee over {n}?": plan.format(n) for n in range(10, 10 + count)}


def test_a_repeated_fragment_is_named_when_that_is_shorter(drafts):
    assert minimized(drafts, [], fee_plans(2)).controllers == []
    spec = minimized(drafts, [], fee_plans(4))
    (fee,) = spec.controllers
    assert (fee.name, [c.name for c in fee.output.columns]) == ("fee", ["fee"])
    # The value stays in the plan, where recall can change it.
    assert "10" in "".join(spec.questions[0].plan)
    assert evidence(spec).after.plans < evidence(spec).before.plans


def test_a_wrapper_that_knows_nothing_is_inlined_and_a_formula_never(drafts):
    plain = controller("how_many", "summarize(Rows, [], [n = count], Out)")
    spec = minimized(drafts, [plain, rate("share", "country")], calling("how_many", "share"))
    assert names(spec.controllers) == ["share"]


def test_a_controller_with_one_caller_goes_into_it_with_its_definition(drafts):
    inner = controller("large", "filter(Rows, [>, amount, 50], Out)", "Over 50.")
    outer = controller("large_fraud", f"large(Rows, L), summarize(L, [], [r = {BY_COUNT}], Out)")
    (only,) = minimized(drafts, [inner, outer], calling("large_fraud")).controllers
    assert (only.replaces, "Over 50." in only.definition) == (["large"], True)


def measure(name, body, *columns):
    output = Parameter(name="out", type="table", columns=numbers(*columns or [name]))
    return controller(name, body, f"The {name}.", output=output)


def numbers(*columns):
    return [Column(name=column, type="number") for column in columns]


def share(name, test):
    return measure(
        name, f"summarize(Rows, [country], [{name} = where(count, {test}) / count], Out)"
    )


@pytest.mark.slow
def test_shares_of_one_total_become_columns_of_one_controller(drafts):
    tests = {"fraud": "[fraud, true]", "large": "[>, amount, 50]", "ash": "[merchant, 'Ash']"}
    shares = [share(f"{name}_share", test) for name, test in tests.items()]
    plans = calling("fraud_share", "large_share") | {
        "Top?": "get_payments(P), ash_share(P, S), top(S, 1, [desc(ash_share)], T),"
        " project(T, [country], Answer)"
    }
    spec = minimized(drafts, shares, plans)
    (only,) = spec.controllers
    assert sorted(names(only.output.columns)) == sorted(names(shares))
    assert all(part.definition in only.definition for part in shares)
    assert set(names(shares)) <= set(only.replaces)
    assert spec.questions[0].plan[-1] == "project(Figures, [country, fraud_share], Answer)"
    assert len(spec.questions[2].plan) == 4


@pytest.mark.slow
def test_a_controller_that_adds_a_column_to_another_takes_its_place(drafts):
    fee = measure("fee", "derive(Rows, [fee = amount * 3 / 100 + 1], Out)")
    net = measure("net", "fee(Rows, F), derive(F, [net = amount - fee], Out)")
    total = "get_payments(P), fee(P, F), summarize(F, [], [most = max(fee)], Answer)"
    spec = minimized(drafts, [fee, net], calling("net") | {"The highest fee?": total})
    (only,) = spec.controllers
    assert (only.name, names(only.output.columns)) == ("net_and_fee", ["net", "fee"])


def worded_share(name, test, word):
    rows = Parameter(name="rows", type="table", table="payments", columns=numbers("amount"))
    clause = f"{name}(R, G, Out) :- summarize(R, G, [{name} = where(count, {test}) / count], Out)."
    inputs = [rows, Parameter(name="group_by", type="columns")]
    return share(name, test).with_clause(clause).but(inputs=inputs, words=[word])


def two_shares(drafts, *words):
    tests = {"big_share": "[>, amount, 50]", "tiny_share": "[<, amount, 20]"}
    shares = [worded_share(*pair, word) for pair, word in zip(tests.items(), words, strict=True)]
    plans = {f"What of {name}?": f"get_payments(P), {name}(P, [country], Answer)" for name in tests}
    return minimized(drafts, shares, plans)


@pytest.mark.slow
def test_the_built_in_planner_still_knows_each_combined_figure(drafts):
    spec = two_shares(drafts, "jumbo rate", "micro rate")
    assert names(spec.controllers) == ["payments_share"]
    request = Request(spec, "What is the micro rate for each country?", drafts.bench.default_caller)
    result = Planners(drafts.bench, has_model=False).builtin.plan(request).outcome.result
    assert result.columns == ["country", "tiny_share"]
    assert sorted(result.rows) == sorted(drafts.results(spec)[spec.questions[1].id])


def test_two_meanings_of_a_term_are_not_combined(drafts):
    assert [c.term for c in conflicts(two_shares(drafts, "odd rate", "odd rate"))] == ["odd rate"]


@pytest.mark.slow
def test_a_controller_with_a_further_column_serves_for_the_other(drafts):
    body = f"summarize(Rows, [country], [fraud_rate = {BY_COUNT}{{}}], Out)"
    narrow = measure("fraud_rate", body.format(""))
    wide = measure("fraud_figures", body.format(", paid = sum(amount)"), "fraud_rate", "paid")
    spec = minimized(drafts, [narrow, wide], calling("fraud_rate", "fraud_figures"))
    assert names(spec.controllers) == ["fraud_figures"]


@pytest.mark.parametrize(
    "bodies",
    [
        # Nothing relates the two figures.
        [
            "summarize(Rows, [], [a = max(amount) - min(amount)], Out)",
            f"summarize(Rows, [], [b = {BY_COUNT}], Out)",
        ],
        # The first would replace a column that the second reads.
        [
            "project(Rows, [amount = amount * 2, a = abs(payment_id)], Out)",
            "project(Rows, [b = amount + abs(payment_id)], Out)",
        ],
        # A further column could make rows differ, though on this data it does not.
        [
            "project(Rows, [a = abs(payment_id) * 2], P), distinct(P, Out)",
            "project(Rows, [b = abs(payment_id) * 3], P), distinct(P, Out)",
        ],
    ],
)
def test_figures_that_are_unrelated_or_would_interfere_stay_apart(drafts, bodies):
    parts = [measure(name, body) for name, body in zip("ab", bodies, strict=True)]
    assert names(minimized(drafts, parts, calling("a", "b")).controllers) == ["a", "b"]


@pytest.mark.slow
def test_a_controller_that_is_another_after_a_filter_calls_it(drafts):
    steps = f"summarize(ROWS, [country], [RATE = {BY_COUNT}], S), filter(S, [>, RATE, 0.1], T)"
    steps += ", project(T, [country], Out)"
    inner = controller("risky", steps.replace("ROWS", "Rows").replace("RATE", "rate"))
    longer = steps.replace("ROWS", "L").replace("RATE", "large_rate")
    outer = controller("large_risky", f"filter(Rows, [>, amount, 50], L), {longer}")
    spec = minimized(drafts, [inner, outer], calling("risky", "large_risky"))
    assert spec.component("large_risky").uses == ["risky"]
    assert "0.1" not in spec.component("large_risky").clause


@pytest.mark.slow
def test_a_controller_that_is_another_and_a_plain_step_goes(drafts):
    fee = measure("fee", "derive(Rows, [fee = amount * 3 / 100 + 1], Out)")
    mean = measure("mean_fee", "summarize(Rows, [], [mean_fee = avg(amount * 3 / 100 + 1)], Out)")
    spec = minimized(drafts, [fee, mean], calling("fee", "mean_fee"))
    assert names(spec.controllers) == ["fee"]
    assert spec.questions[1].plan[-1].endswith("[mean_fee = avg(fee)], Answer)")


@pytest.mark.parametrize(
    ("body", "stays"),
    [
        ("summarize(Rows, [], [total_amount = sum(amount)], Out)", False),
        ("get_merchants(M), top(M, 1, [desc(tariff)], Out)", False),
        ("summarize(Rows, [], [revenue = sum(amount)], Out)", True),
        ("filter(Rows, [>, amount, col(payment_id)], Out)", True),
        (
            "summarize(Rows, [country], [n = count], C), summarize(C, [], [max_n = max(n)], Out)",
            True,
        ),
    ],
)
def test_a_wrapper_stays_only_if_it_defines_something(drafts, body, stays):
    spec = minimized(drafts, [controller("wrapper", body)], calling("wrapper"))
    assert bool(spec.controllers) == stays


def test_what_an_earlier_build_approved_is_pinned(drafts):
    twins = [rate(f"fraud_rate_by_{group}", group) for group in ("merchant", "country")]
    spec = drafts.of(twins, calling(*names(twins)))
    spec = spec.with_components(
        *(c.but(approval=Approval(by="Robin", hash=c.content_hash)) for c in spec.components)
    )
    assert minimize(spec, Rewriter(drafts.bench, spec)) == spec


def test_a_rewrite_that_changes_a_result_is_refused(drafts):
    rivals = [rate("by_count", "country"), rate("by_value", "country", BY_VALUE)]
    spec = drafts.of(rivals, calling(*names(rivals)))
    assert drafts.rewriter.redirected(spec, *spec.controllers) is None


def test_the_report_counts_a_copy_for_each_seed_that_reused_a_proposal(drafts):
    twins = [rate(f"fraud_rate_by_{group}", group) for group in ("merchant", "country")]
    again = "get_payments(P), fraud_rate_by_country(P, R), top(R, {}, [desc(fraud_rate)], Answer)"
    plans = calling(*names(twins)) | {f"The top {n}?": again.format(n) for n in (1, 2)}
    report = evidence(minimized(drafts, twins, plans))
    # One table counts once, and the other, which no question reads, not at all.
    assert (report.reuse.alone, report.reuse.with_reuse, report.reuse.minimized) == (5, 3, 2)
    assert report.reuse.reused == ["fraud_rate_by_country"]
    assert "there would be 5, so reuse saved 2." in report.sentences()[1]


def test_the_report_says_what_dropping_a_rarely_used_component_costs(drafts):
    large = controller("large", "filter(Rows, [>, amount, 50], Out)")
    parts = [large, rate("by_count", "country"), rate("by_value", "country", BY_VALUE)]
    plans = calling("by_count") | {"Large?": "get_payments(P), large(P, L), by_value(L, Answer)"}
    spec = drafts.of(parts, plans)
    seed, grown = spec.questions
    report = evidence(spec.with_questions(grown.but(origin="expanded", seed=seed.id)))
    by_value, _, by_count = report.rarely_used
    assert (by_value.questions, by_value.also_freed) == ([grown.id], ["large"])
    assert by_value.saves == sum(component_cost(spec.component(n)) for n in ("large", "by_value"))
    assert (by_value.loses_a_seed, by_count.loses_a_seed) == (False, True)
    assert "2 rarely used components would leave 1 expanded question" in report.sentences()[-1]
    shared = drafts.of(parts, plans | {"Again?": "get_payments(P), large(P, Answer)"})
    assert "large" not in names(evidence(shared).rarely_used)
