"""One meaning for a term: finding disputes, settling them, and asking. The model is scripted."""

import pytest
from support import write_files
from support.drafts import controller, drafts_in, rate
from support.fake_model import FakeModel, prompt_of, step_of

from specgen import Decision, Domain, SpecgenError
from specgen.planning.disputes.finding import with_disputes
from specgen.project.storage import read_spec
from specgen.spec.approval import Approval
from specgen.text.names import question_id
from specgen.workflow.minimize.combine import combine

pytestmark = pytest.mark.slow

PREMIUM = "summarize(Rows, [], [premium = sum(amount)], Out)"
POLICIES = "id,region,written,earned,claims\n1,North,100,60,30\n2,South,200,140,20\n"
GLOSSARY = "glossary: {premium: {table: policies, measure: sum(written)}}"
TOTAL, RATIO = "What is the premium?", "How bad are the losses?"


@pytest.fixture(scope="module")
def drafts(tmp_path_factory):
    with drafts_in(tmp_path_factory.mktemp("drafts")) as found:
        yield found


def disputes(drafts, *bodies, is_approved=False):
    components = [controller(f"c{n}", body) for n, body in enumerate(bodies)]
    if is_approved:
        components = [c.but(approval=Approval(by="Robin", hash=c.content_hash)) for c in components]
    spec = drafts.empty.with_components(*components)
    return with_disputes(spec, spec, drafts.bench.engine.read).disputes


@pytest.mark.parametrize(
    ("body", "meaning"),
    [
        ("summarize(Rows, [], [premium = sum(tariff)], Out)", "the total tariff"),
        (
            "filter(Rows, [fraud, false], F), summarize(F, [], [premium = sum(amount)], Out)",
            "the total amount, over the rows where fraud is false",
        ),
        (
            "derive(Rows, [net = amount - tariff], D), summarize(D, [], [premium = sum(net)], S),"
            " project(S, [load = 5 / premium], Out)",
            "the total amount minus tariff",
        ),
        ("query_data(merchants, [], [premium = tariff], Out)", "tariff, over merchants"),
    ],
)
def test_other_columns_or_filters_make_a_dispute(drafts, body, meaning):
    (dispute,) = disputes(drafts, PREMIUM, body, PREMIUM)
    assert (dispute.term, dispute.is_inherited) == ("premium", False)
    assert [reading.controllers for reading in dispute.readings] == [["c0", "c2"], ["c1"]]
    assert [reading.meaning for reading in dispute.readings] == ["the total amount", meaning]


@pytest.mark.parametrize(
    "bodies",
    [
        (
            PREMIUM,
            "summarize(Rows, [country], [premium = round(coalesce(sum(amount), 0), 2)], Out)",
        ),
        (PREMIUM, "derive(Rows, [premium = amount], D), summarize(D, [], [x = sum(premium)], Out)"),
        (PREMIUM, "filter(Rows, [country, Chosen], F), " + PREMIUM.replace("Rows", "F")),
        (
            PREMIUM,
            "c0(Rows, P), filter(P, [>, premium, 5], F),"
            " summarize(F, [], [premium = sum(premium)], Out)",
        ),
        (
            "derive(Rows, [nights = 1, fee = amount * nights], Out)",
            "derive(Rows, [nights = tariff, fee = amount * nights], Out)",
        ),
        ("derive(Rows, [fee = amount * tariff], Out)", "derive(Rows, [fee = Rate * amount], Out)"),
        (
            "summarize(Rows, [], [premium = where(sum(amount), [fraud, true])], Out)",
            "filter(Rows, [=, fraud, true], F), " + PREMIUM.replace("Rows", "F"),
        ),
        (
            "summarize(Rows, [], [total = sum(amount), n = count, avg_value = avg(amount)], Out)",
            "summarize(Rows, [], [total = sum(tariff), n = count(sector), avg_value = 1], Out)",
        ),
        (
            "get_payments(P), summarize(P, [], [payments = count], Out)",
            "query_data(payments, [fraud, true], [], P), summarize(P, [], [payments = count], Out)",
        ),
    ],
)
def test_one_meaning_spelled_twice_and_working_names_are_no_dispute(drafts, bodies):
    assert disputes(drafts, *bodies) == []


def test_a_dispute_that_was_approved_before_builds_looked_is_only_listed(drafts):
    other = PREMIUM.replace("amount", "tariff")
    assert [d.is_inherited for d in disputes(drafts, PREMIUM, other, is_approved=True)] == [True]


def proposal(name, output, body, **more):
    rows = {"name": "policies", "type": "table", "table": "policies"}
    columns = [{"name": output, "type": "number"}]
    return {
        "kind": "controller",
        "name": name,
        "definition": "A figure.",
        "inputs": [rows, {"name": "group_by", "type": "columns"}],
        "output": {"name": "out", "type": "table", "columns": columns},
        "clause": f"{name}(P, G, Out) :- {body}.",
    } | more


def loss_ratio(column):
    body = f"summarize(P, G, [premium = sum({column}), paid = sum(claims)], S)"
    return proposal("loss_ratio", "loss", f"{body}, derive(S, [loss = paid / premium], Out)")


def calling(name):
    return ["get_policies(P)", f"{name}(P, [], Answer)"]


@pytest.fixture(scope="module")
def server():
    with FakeModel() as model, pytest.MonkeyPatch.context() as patch:
        patch.setenv("OPENAI_BASE_URL", model.url)
        yield model


def build(root, server, designs, choose=lambda item: None):
    """Each seed's designs are given in turn. Returns the items of every review."""
    seen = []

    def reply(request):
        _, seed, _ = step_of(request)
        name, *components = designs[seed].pop(0)
        plan = {"id": question_id(seed), "action": calling(name)}
        return {"components": components, "plans": [plan]}

    def reviewer(review, submit):
        seen.append({item.id: item for item in review.items})
        changes = {item.id: choose(item) or {} for item in review.items}
        submit([Decision(item=i, action="approve", changes=c) for i, c in changes.items()], "Robin")

    server.reply_to = reply
    with Domain(root, model="mock") as domain:
        assert domain.build(expand=0, reviewer=reviewer).waiting is None
    return seen


def laid_out(root, *seeds):
    files = {"data/policies.csv": POLICIES, "domain.yaml": GLOSSARY}
    return write_files(root, files | {"questions.txt": "\n".join(seeds)})


@pytest.fixture(scope="module")
def unsettled(tmp_path_factory, server):
    root = laid_out(tmp_path_factory.mktemp("insurer"), "Our book of premium?", RATIO)
    earned = proposal("earned_premium", "premium", "summarize(P, G, [premium = sum(earned)], Out)")
    earned["words"] = ["premium", "earned premium"]
    designs = {
        "Our book of premium?": [["earned_premium", earned]],
        RATIO: [["loss_ratio", loss_ratio("earned")]],
    }
    return root, build(root, server, designs)


def test_the_reviewer_reads_both_readings(unsettled):
    root, seen = unsettled
    item = seen[-1]["conflict:loss_ratio,premium"]
    assert item.title == 'loss_ratio and premium compute "premium" differently.'
    assert item.about[:2] == [
        "In loss_ratio, premium is the total earned, over policies.",
        "In premium, premium is the total written, over policies.",
    ]
    assert "differently." in (root / "generated/SPEC.md").read_text()


@pytest.mark.parametrize("question", ["Our book of premium?", TOTAL])
def test_recall_and_the_builtin_planner_ask_and_then_answer(unsettled, question):
    with Domain(unsettled[0]) as domain:
        for choice, rows in (("1", [[300]]), ("2", [[200]])):
            chat = domain.conversation(f"user{choice}")
            asked = chat.ask(question)
            assert asked.status == "clarify" and len(asked.findings) == 2
            assert "total written" in asked.findings[0] and "total earned" in asked.findings[1]
            assert chat.ask(choice).rows == rows
            assert domain.ask(asked.findings[int(choice) - 1]).rows == rows


def test_a_question_that_names_its_reading_or_lacks_the_term_is_answered(unsettled):
    with Domain(unsettled[0]) as domain:
        assert domain.ask("What is the earned premium?").rows == [[200]]
        assert domain.ask(RATIO).status == "answered"


def test_a_model_is_held_to_the_askers_choice(unsettled, server):
    replies = [{"action": calling(name)} for name in ("earned_premium", "premium")]
    server.reply_to, server.requests = lambda _: replies.pop(0), []
    with Domain(unsettled[0], model="mock") as domain:
        chat = domain.conversation("model user")
        assert chat.ask("How much premium is there?").status == "clarify" and not server.requests
        assert chat.ask("1").rows == [[300]]
    assert "means premium as in premium, and the plan uses" in prompt_of(server.requests[1])


def test_settling_sends_the_other_side_back_and_shows_its_plan_again(tmp_path, server):
    def keep(item):
        return {"keep": "premium"} if item.kind == "conflict" else None

    designs = {RATIO: [["loss_ratio", loss_ratio(column)] for column in ("earned", "written")]}
    seen = build(laid_out(tmp_path, RATIO), server, designs, keep)
    plan = f"plan:{question_id(RATIO)}"
    assert [items[plan].sample.rows[0][0] for items in seen if plan in items] == [200, 300]
    assert "premium is right" in prompt_of(server.requests[-1])
    assert read_spec(tmp_path / "spec.yaml").disputes == []
    with Domain(tmp_path) as domain:
        assert domain.ask(TOTAL).rows == [[300]]


def test_only_one_of_the_two_sides_can_be_kept(tmp_path, server):
    designs = {RATIO: [["loss_ratio", loss_ratio("earned")]]}
    with pytest.raises(SpecgenError, match="keep should be loss_ratio or premium"):
        root = laid_out(tmp_path, RATIO)
        build(root, server, designs, lambda item: item.kind == "conflict" and {"keep": "both"})


def test_a_changed_controller_reopens_every_plan_that_calls_it(tmp_path, server):
    def edit(item):
        if item.id == "component:premium":
            return {"clause": item.content["clause"].replace("sum(written)", "max(written)")}
        return None

    def results(seen):
        plans = (item for items in seen for item in items.values() if item.kind == "plan")
        return [item.sample.rows for item in plans]

    caller = proposal(
        "twice", "doubled", "premium(P, G, S), derive(S, [doubled = premium * 2], Out)"
    )
    seen = build(laid_out(tmp_path, RATIO), server, {RATIO: [["twice", caller]]}, edit)
    assert results(seen) == [[[300, 600]], [[200, 400]]]

    (tmp_path / "domain.yaml").write_text(GLOSSARY.replace("written", "claims"))
    seen = build(tmp_path, server, {})
    assert results(seen) == [[[50, 100]]]
    (plan,) = (item for item in seen[-1].values() if item.kind == "plan")
    assert "premium has changed since this plan was reviewed" in plan.risks[0]
    assert all(
        q.is_approved and not q.reopened_by for q in read_spec(tmp_path / "spec.yaml").questions
    )


@pytest.mark.parametrize(("rival", "is_combined"), [("levy", True), ("premium", False)])
def test_a_side_of_a_dispute_is_not_combined_with_another_figure(drafts, rival, is_combined):
    figures = [
        rate("takings", "country", "where(sum(amount), [fraud, true]) / sum(amount)", "premium"),
        rate("honest", "country", "where(sum(amount), [fraud, false]) / sum(amount)", "clean"),
        rate("other", "merchant", "max(payment_id)", rival),
    ]
    plans = {c.name: f"get_payments(P), {c.name}(P, Answer)" for c in figures}
    spec = combine(drafts.of(figures, plans), drafts.rewriter)
    assert len(spec.controllers) == 3 - is_combined
