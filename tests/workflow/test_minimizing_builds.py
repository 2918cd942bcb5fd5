"""Minimizing inside a build: what it asks reviewers, what it reports, and what a rebuild skips."""

import json
from xml.etree import ElementTree

import pytest
from support import cli, snapshot, write_files
from support.drafts import BY_COUNT, BY_VALUE, DATA, controller, rate
from support.fake_model import step_of

from specgen import Decision, Domain
from specgen.files.yaml_files import dump_yaml
from specgen.project.storage import read_spec
from specgen.spec.columns import Column, Parameter
from specgen.spec.migrations import FORMAT, untagged
from specgen.spec.questions import Question
from specgen.spec.reports.effort import build_order, headline
from specgen.spec.reports.evidence import components_expected, components_seen, evidence
from specgen.spec.spec import Spec
from specgen.text.names import question_id

pytestmark = pytest.mark.slow
NO = {"action": "reject", "reason": "No."}


def reviewed(domain, choose=lambda item: None):
    """The spec after a build, and each review's stage with its items."""
    seen = []

    def reviewer(review, submit):
        seen.append((review.stage, [item.id for item in review.items]))
        made = [Decision(item=i.id, **choose(i) or {"action": "approve"}) for i in review.items]
        submit(made, "Robin")

    assert domain.build(expand=0, reviewer=reviewer).waiting is None
    return read_spec(domain.path / "spec.yaml"), seen


def designed(root, model, components, **other_steps):
    """A domain in which a scripted model proposes one of these for each seed."""

    def reply(request):
        step, seed, _ = step_of(request)
        if step != "Design":
            return other_steps[step]
        (new,) = [c for c in components if seed == f"{c.name}?"]
        plan = {"id": question_id(seed), "action": ["get_payments(P)", f"{new.name}(P, Answer)"]}
        return {"components": [untagged(new.model_dump())], "plans": [plan]}

    model.reply_to = reply
    seeds = "\n".join(f"{component.name}?" for component in components)
    return Domain(write_files(root, DATA | {"questions.txt": seeds}), model="mock")


def test_a_lift_across_seeds_is_named_by_the_model_and_reviewed(tmp_path, model):
    twins = [rate(f"fraud_rate_by_{group}", group) for group in ("merchant", "country")]
    names = {"names": [{"was": "fraud_rate", "name": "dispute_rate", "definition": "By count."}]}
    spec, seen = reviewed(designed(tmp_path, model, twins, Names=names))
    assert [(c.name, c.definition) for c in spec.controllers] == [("dispute_rate", "By count.")]
    assert "component:dispute_rate" in seen[-2][1]
    assert f"plan:{spec.seeds[0].id}" in seen[-1][1]
    assert all(item.is_approved for item in (*spec.components, *spec.questions))


@pytest.mark.parametrize(("decision", "left"), [(None, 2), (NO, 1)])
def test_a_conflict_is_a_review_item(tmp_path, model, decision, left):
    rivals = [rate("fraud_rate_by_count", "", BY_COUNT), rate("fraud_rate_by_value", "", BY_VALUE)]
    domain = designed(tmp_path, model, rivals)
    spec, seen = reviewed(domain, lambda item: decision if item.kind == "conflict" else None)
    assert seen[-1][1][0] == "conflict:fraud_rate_by_count,fraud_rate_by_value"
    assert len(spec.controllers) == left
    assert ("## Conflicts" in (domain.output / "SPEC.md").read_text()) == (left == 2)


@pytest.mark.parametrize(("decision", "left"), [(None, ["risk"]), (NO, ["risk", "risk_score"])])
def test_twin_skeletons_are_offered_as_a_merge(tmp_path, model, decision, left):
    def skeleton(name):
        made = Parameter(name="out", type="table", columns=[Column(name=name, type="number")])
        return controller(name, "", f"The {name}.", output=made)

    twins = [skeleton("risk"), skeleton("risk_score")]
    domain = designed(tmp_path, model, twins, Twins={"same": [["risk", "risk_score"]]})
    spec, seen = reviewed(domain, lambda item: decision if item.kind == "merge" else None)
    assert "merge:risk_score,risk" in seen[-1][1]
    assert [c.name for c in spec.controllers] == left
    assert all(q.is_approved and q.status == "typed" for q in spec.questions)


def test_a_rejected_fragment_goes_back_into_its_plans(tmp_path):
    plan = (
        "query_data(payments, [>, amount, {}], [], P), get_merchants(M), join(P, M, [merchant], J),"
        " derive(J, [fee = amount * tariff / 100 + payment_id / 1000], Answer)"
    )
    seeds = [{"question": f"Fees, {'I' * n}?", "plan": plan.format(n)} for n in range(1, 6)]
    domain = Domain(write_files(tmp_path, DATA | {"questions.yaml": dump_yaml(seeds)}))
    spec, seen = reviewed(domain, lambda item: NO if item.id == "component:fee" else None)
    assert "component:fee" in seen[-1][1]
    assert spec.controllers == []
    assert all(q.is_approved and q.status == "ran" for q in spec.questions)


def test_later_builds_do_only_what_changed(tmp_path):
    count, risk = "How many payments are there in FR?", "What is the average risk of payments?"
    domain = Domain(write_files(tmp_path, DATA | {"questions.txt": f"{count}\n{risk}"}))
    first, _ = reviewed(domain)

    steps, files = [], snapshot(tmp_path)
    domain.build(progress=steps.append)
    assert (steps, snapshot(tmp_path)) == ([], files)
    (domain.output / "library.pl").unlink()
    assert (reviewed(domain)[1], snapshot(tmp_path)) == ([], files)

    covered = "How many merchants are there?"
    write_files(tmp_path, {"questions.txt": f"{count}\n{risk}\n{covered}"})
    spec, seen = reviewed(domain)
    assert spec.components == first.components
    assert seen == [("final", [f"plan:{question_id(covered)}"])]

    write_files(tmp_path, {"questions.txt": count})
    assert [item.id for item in domain.build().waiting.items] == ["orphan:risk"]
    assert reviewed(domain)[0].controllers == []


def test_an_orphan_that_was_kept_is_not_offered_again(tmp_path):
    domain = Domain(write_files(tmp_path, DATA | {"questions.txt": "Average risk of payments?"}))
    reviewed(domain)
    for seed in ("How many payments are there?", "How many merchants are there?"):
        write_files(tmp_path, {"questions.txt": seed})
        spec, seen = reviewed(domain, lambda item: NO if item.kind == "orphan" else None)
    assert spec.component("risk")
    assert "orphan:risk" not in seen[-1][1]

    status = json.loads(cli("status", tmp_path, "--json").stdout)
    needs = {component["name"]: component["questions"] for component in status["components"]}
    assert (needs["get_merchants"], needs["risk"]) == ([spec.seeds[0].id], [])
    assert status["evidence"]["optimal"] is True
    assert "1 question fails without it" in (domain.output / "SPEC.md").read_text()
    assert ElementTree.parse(domain.output / "curve.svg").getroot().tag.endswith("svg")


def seed(name, uses, **more):
    fields = {"origin": "seed", "status": "typed", "plan": ["a"], "uses": list(uses)}
    return Question(id=name, text=name, **fields | more)


def test_the_estimate_holds_out_whole_families_and_ignores_variations():
    grown = {"origin": "expanded", "seed": "3"}
    questions = [
        *(seed("1", "ab"), seed("2", "ab"), seed("3", "ac"), seed("4", "ad")),
        seed("3a", "c", **grown),
        seed("3b", "de", varied=True, **grown),
        seed("5", "", status="gap", plan=[]),
    ]
    spec = Spec(format=FORMAT, name="", questions=questions)
    estimate = evidence(spec).next_question
    assert (estimate.needing_new, estimate.seeds, estimate.gaps) == (2, 4, 1)
    assert (estimate.low, estimate.high) == (0.15, 0.85)
    assert components_seen(spec) == [0, 2, 2, 3, 4, 4]
    assert components_expected(spec)[1::4] == pytest.approx([9 / 5, 4])


def test_the_build_order_takes_the_most_priority_for_the_work():
    def skeleton(name, results):
        columns = [Column(name=f"c{n}", type="number") for n in range(results)]
        return controller(name, "", output=Parameter(name="out", type="table", columns=columns))

    def waiting(name, skeletons, priority):
        return seed(name, skeletons, waits_for=list(skeletons), priority=priority)

    spec = Spec(
        format=FORMAT,
        name="",
        components=[skeleton("a", 9), skeleton("b", 1), skeleton("c", 1), skeleton("d", 1)],
        questions=[waiting("1", "a", "high"), waiting("2", "bc", 6), waiting("3", "d", None)],
    )
    steps = build_order(spec)
    assert [(s.skeleton, s.size, s.share) for s in steps] == [
        ("b", "small", 0),
        ("c", "small", 0.6),
        ("d", "small", 0.7),
        ("a", "large", 1),
    ]
    assert "Writing the first 3 unblocks" in headline(steps)
    assert "(70% by priority)" in headline(steps)
    assert build_order(spec, written="bcd")[0].blocked == ["1"]


def test_a_reviewer_is_told_what_dropping_a_rarely_used_component_saves(tmp_path):
    files = DATA | {"questions.txt": "What is the average risk of payments?"}
    with Domain(write_files(tmp_path, files)) as domain:
        items = {item.id: item for item in domain.build(expand=0).waiting.items}
    assert "No other seed needs it so far" in items["component:risk"].breaks
    assert "a cost of 150 symbols" in items["component:risk"].breaks
    assert "Dropping" not in items["component:get_payments"].breaks
