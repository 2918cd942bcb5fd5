"""A guard permits only what its rules allow on facts that it looked up itself."""

import pytest
from support.guard_domains import POLICY, RENEW, lending_library, renewal_guard

from specgen import Domain
from specgen.data.catalog import open_catalog
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.norms.guards.checking import checked
from specgen.norms.guards.judge import Judge
from specgen.norms.logic.reasoner import Reasoner
from specgen.project.folder import Folder
from specgen.spec.approval import Approval
from specgen.workflow.build_setup import approved_spec, open_bench

ANN = Caller(scope="ann")


class Desk:
    def __init__(self, folder, bench, reasoner):
        self.folder, self.bench, self.reasoner = folder, bench, reasoner
        self.judge, self.unguarded = Judge(folder, bench), approved_spec(folder)
        self.spec = self.guarded(renewal_guard())

    def guarded(self, guard):
        guard = checked(self.folder, self.bench, self.reasoner, self.unguarded, guard)
        approval = Approval(by="a test", hash=guard.content_hash)
        return self.unguarded.with_guards(guard.but(approval=approval))

    def renew(self, *loans, caller=ANN, spec=None, arguments=None, **stated):
        arguments = arguments or {"loan_ids": list(loans)}
        return self.judge.judge(spec or self.spec, "renew", arguments, caller, stated)


@pytest.fixture(scope="module")
def desk(tmp_path_factory):
    root = lending_library(tmp_path_factory.mktemp("lending"))
    Domain(root).build(yes=True, expand=0)
    folder = Folder.open(root)
    with open_bench(folder, open_catalog(folder)) as bench, Reasoner() as reasoner:
        desk = Desk(folder, bench, reasoner)
        yield desk
        desk.judge.close()


@pytest.mark.parametrize(
    ("loans", "status"),
    [
        (["a1"], "permitted"),
        (["a1", "a5", "a1"], "permitted"),
        (["a1", "a3"], "refused"),
        (["a4"], "refused"),
        (["b1"], "refused"),
        (["a2"], "incomplete"),
        (["a2", "a3"], "refused"),
        (["a7"], "failed"),
        (["a1", "nothing"], "failed"),
        (["?"], "failed"),
        (["member"], "failed"),
        ([7], "failed"),
    ],
)
def test_a_call_is_judged_on_the_data(desk, loans, status):
    verdict = desk.renew(*loans)
    assert verdict.status == status, str(verdict)


def test_a_refusal_quotes_its_provision_and_says_what_would_have_to_be_true(desk):
    assert str(desk.renew("a2", reason="other")) == (
        "The policy does not permit this. Lending policy §2 says: “A loan cannot be renewed more"
        " than twice” Here loan a2 has been renewed 2 times. It would have to be true that loan"
        " a2 has been renewed less than 2 times, or that the reason is illness."
    )
    assert [p.link for p in desk.renew("a3").provisions] == ["docs/policy.md#L7"]


def test_a_fact_that_only_the_person_has_is_asked_for_and_recorded(desk):
    (missing,) = desk.renew("a2").missing
    assert (missing.name, missing.type, missing.choices) == ("reason", "text", ["illness", "other"])
    verdict = desk.renew("a2", reason="Illness")
    assert verdict.status == "permitted"
    assert [(f.name, f.value) for f in verdict.facts if f.origin != "data"] == [
        ("reason", "illness")
    ]


@pytest.mark.parametrize("answer", ["flu", "?", True, ["illness"], None])
def test_an_answer_that_is_not_a_choice_is_asked_for_again(desk, answer):
    assert desk.renew("a2", reason=answer).status == "incomplete"


def test_an_argument_can_state_such_a_fact_and_nothing_then_overrides_it(desk):
    ask = {"reason": {"question": "Why?", "argument": "note"}}
    spec = desk.guarded(renewal_guard(ask=ask))
    notes = {"illness": "permitted", "travel": "refused", "?": "incomplete", None: "incomplete"}
    for note, status in notes.items():
        arguments = {"loan_ids": ["a2"], "note": note}
        assert desk.renew(spec=spec, arguments=arguments, reason="illness").status == status


def test_a_fact_that_the_data_has_is_never_taken_from_the_caller(desk):
    remembered = Caller(scope="ann", facts=[("me", "reason", "illness")])
    assert desk.renew("b1", own=True).status == "refused"
    assert desk.renew("a7", state="free").status == "failed"
    assert desk.renew(arguments={"loan_ids": ["a3"], "state": "free"}).status == "refused"
    assert desk.renew("a2", caller=remembered).status == "incomplete"


@pytest.mark.parametrize(
    ("rules", "status"),
    [
        ("rule(a, defeasible, p, renew, [ill]).", "permitted"),
        ("rule(a, defeasible, p, renew, [~ill]).", "refused"),
        ("rule(a, defeasible, p, renew, []). rule(b, defeasible, o, ~renew, [ill]).", "refused"),
        (
            "rule(a, defeasible, p, renew, [away]). rule(b, strict, c, away, [ill])."
            " rule(c, strict, c, ~away, [ill]).",
            "failed",
        ),
    ],
)
def test_silence_a_conflict_or_a_contradiction_is_no_permission(desk, rules, status):
    definition = {"plan": "", "facts": {}, "cases": [], "ask": {"ill": {"question": "Ill?"}}}
    spec = desk.guarded(renewal_guard(rules=rules, **definition))
    assert desk.renew("a1", spec=spec, ill=True).status == status


def test_with_no_scope_a_guard_that_needs_the_caller_fails(desk):
    assert "no scope was given" in desk.renew("a1", caller=Caller()).problem


def test_no_guard_is_a_result_of_its_own(desk):
    assert desk.renew("a1", spec=desk.unguarded).status == "unguarded"


def test_a_guard_that_is_unapproved_edited_or_rejected_permits_nothing(desk):
    guard = desk.spec.guard("renew")
    looser = guard.definition.but(rules=guard.definition.rules.replace("48]", "480]"))
    for other in (
        guard.but(approval=None),
        guard.but(definition=looser),
        guard.but(withheld="No."),
    ):
        assert desk.renew("a1", spec=desk.spec.with_guards(other)).status == "failed"


def test_a_changed_policy_permits_nothing(desk):
    policy = desk.folder.root / "docs/policy.md"
    policy.write_text(POLICY + "\n6. Nothing is renewed in March.\n")
    try:
        assert "docs/policy.md has changed" in desk.renew("a1").problem
    finally:
        policy.write_text(POLICY)
    assert desk.renew("a1").status == "permitted"


@pytest.mark.parametrize(
    ("before", "after", "message"),
    [
        ('"their own loan"', '"any loan"', "is not in docs/policy.md"),
        ("[loan, own, renewals,", "[loan, renewals,", "own has no source"),
        ("ask:\n", "ask:\n  own: {question: Is it yours}\n", "own has more than one source"),
        ("own = [member, Member]", "own = member", "the column own of Loans"),
        ("own = [member, Member]", "own = [member, Member], x = Member", "plan, goal 6"),
        ("argument_rows(loan_ids", "argument_rows(loan_id", "Did you mean loan_ids"),
        ("get_loans(All)", "get_loans(All), known_facts(_)", "cannot take facts from known_facts"),
        ("get_loans(All)", "get_loans(All), search_docs(ill, 1, _)", "from search_docs"),
        ("~state(L, free)", "~state(L, S)", "never holds"),
        ("H > 48", "H > 96", 'the case "three days late": it should be refused'),
        ("choices: [illness,", "choices: [sickness,", "the rules name illness"),
    ],
)
def test_a_faulty_guard_is_refused_with_the_cause(desk, before, after, message):
    assert before in RENEW
    with pytest.raises(SpecgenError, match=message):
        desk.guarded(renewal_guard(RENEW.replace(before, after)))
