"""Each pass of the minimizer, on drafts that call for it."""

import pytest
from support.drafts import BY_COUNT, BY_VALUE, controller, drafts_in, rate

from specgen.spec.approval import Approval
from specgen.spec.reports.conflicts import conflicts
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
