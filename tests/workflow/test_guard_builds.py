"""Guards in a build: from the team's file or a model, through review, to the generated files."""

import sys

import pytest
import yaml
from support import run
from support.fake_model import prompt_of
from support.guard_domains import POLICY, RENEW, SETTINGS, lending_library

from specgen import Decision, Domain, SpecgenError
from specgen.project.storage import read_spec

GOVERNED = {"domain.yaml": SETTINGS + "policies: {policy.md: [renew]}\n"}
DRAFT = yaml.safe_load(RENEW)


def guard_in(root):
    return read_spec(root / "spec.yaml").guard("renew")


def reviewed(root, *decisions, model=None):
    """Build, with these decisions on the guard in turn. Returns the guard's items, as shown."""
    shown, waiting = [], list(decisions)

    def reviewer(review, submit):
        made = {decision.item: decision for decision in review.approve_all()}
        for item in (item for item in review.items if item.kind == "guard"):
            shown.append(item)
            made[item.id] = Decision(item=item.id, **waiting.pop(0)) if waiting else made[item.id]
        submit(list(made.values()), "Rita")

    assert Domain(root, model=model).build(expand=0, reviewer=reviewer).waiting is None
    return shown


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    root = lending_library(tmp_path_factory.mktemp("written"), {"guards/renew.yaml": RENEW})
    return root, reviewed(root)


def test_a_team_writes_a_guard_with_no_model(written):
    root, _ = written
    guard = guard_in(root)
    assert (guard.is_approved, guard.approval.by, guard.uses) == (True, "Rita", ["get_loans"])
    assert Domain(root).check() == []


def test_the_reviewer_sees_each_provision_with_its_rules_and_their_cases(written):
    (item,) = written[1]
    at = item.about.index("§3 says: “3. A book that someone has reserved must not be renewed.”")
    assert item.about[at + 1].startswith("→ reserved: As a rule, it is forbidden that we renew")
    assert item.about[at + 1].endswith("Allowed: a first renewal. Refused: a reserved book.")
    assert "→ left_join(Asked, All, [value = loan_id], Found)," in item.about
    assert item.about[-1] == "No guard enforces §5: “5. Staff greet each member by name.”"


def test_the_report_lists_the_rules_and_what_none_enforces(written):
    report = (written[0] / "generated/SPEC.md").read_text()
    assert "- Lending policy §4: As a rule, it is forbidden" in report
    assert "Staff greet each member" in report.partition("### What no guard enforces")[2]


@pytest.mark.slow
def test_the_generated_tests_try_the_guard(written):
    done = run(
        sys.executable, "-m", "pytest", "-q", "generated/tests/test_guards.py", cwd=written[0]
    )
    assert "1 passed" in done.stdout


@pytest.mark.slow
def test_check_notices_a_changed_policy_and_a_build_reviews_the_guard_again(tmp_path):
    root = lending_library(tmp_path, {"guards/renew.yaml": RENEW})
    rules = DRAFT["rules"].replace("H > 48", "H > 60")
    reviewed(root, {"action": "approve", "changes": {"rules": rules}})
    (root / "docs/policy.md").write_text(POLICY + "\n6. Nothing is renewed in March.\n")
    (finding,) = Domain(root).findings()
    assert (finding.code, finding.components) == ("guard-changed", ["renew"])
    (item,) = reviewed(root)
    assert "H > 60" in item.content["rules"]
    assert "Nothing is renewed in March" in item.about[-1]
    assert Domain(root).check() == []


@pytest.mark.slow
def test_an_edit_that_fails_the_checks_is_refused(tmp_path):
    root = lending_library(tmp_path, {"guards/renew.yaml": RENEW})
    edit = {"rules": DRAFT["rules"].replace("H > 48", "H > 96")}
    with pytest.raises(SpecgenError, match='guard:renew, the case "three days late"'):
        reviewed(root, {"action": "approve", "changes": edit})


@pytest.mark.slow
def test_a_rejected_guard_stays_withheld_until_its_file_changes(tmp_path):
    root = lending_library(tmp_path, {"guards/renew.yaml": RENEW})
    reviewed(root, {"action": "reject", "reason": "Too lax."})
    (root / "data/loans.csv").touch()
    status = Domain(root).build(yes=True)
    assert "renew is refused, because its guard is withheld" in " ".join(status.warnings)
    assert guard_in(root).withheld == "A reviewer rejected it: Too lax."
    (root / "guards/renew.yaml").write_text(RENEW.replace("H > 48", "H >= 48"))
    assert len(reviewed(root)) == 1
    assert guard_in(root).is_approved


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"guards/renw.yaml": RENEW}, "no action renw. Did you mean renew"),
        ({"guards/renew.yml": RENEW}, "a guard's file is guards/ACTION.yaml"),
        ({"guards/renew.yaml": RENEW.replace("ask:", "asks:")}, "Did you mean ask"),
        ({"guards/renew.yaml": RENEW.replace("get_loans", "get_loan")}, "renew.yaml, plan, goal 4"),
        ({"domain.yaml": SETTINGS + "policies: {policy.md: [renw]}\n"}, "Did you mean renew"),
        ({"domain.yaml": SETTINGS + "policies: {rules.md: [renew]}\n"}, "not in docs/"),
    ],
)
def test_a_faulty_file_stops_the_build_with_its_cause(tmp_path, files, message):
    with pytest.raises(SpecgenError, match=message):
        Domain(lending_library(tmp_path, files)).build(yes=True, expand=0)


@pytest.mark.slow
def test_a_governed_action_is_withheld_until_it_has_a_guard(tmp_path, model):
    root = lending_library(tmp_path, GOVERNED)
    assert reviewed(root) == []
    assert "No one has written it" in guard_in(root).withheld
    model.queue = [DRAFT]
    assert len(reviewed(root, model="drafter")) == 1
    assert (guard_in(root).drafted_by, guard_in(root).is_approved) == ("drafter", True)


def test_a_draft_is_repaired_through_the_log_and_drafted_again_on_request(tmp_path, model):
    misquoted = DRAFT | {"rules": DRAFT["rules"].replace("their own loan", "any loan")}
    untried = DRAFT | {"cases": DRAFT["cases"][:-1]}
    stricter = DRAFT | {"rules": DRAFT["rules"].replace("H > 48", "H >= 48")}
    model.queue = [misquoted, untried, DRAFT, stricter]
    root = lending_library(tmp_path, GOVERNED)
    reviewed(root, {"action": "retry", "reason": "Count the 48th hour."}, model="drafter")
    prompts = [prompt_of(request) for request in model.requests]
    assert '"any loan" is not in docs/policy.md' in prompts[1]
    assert "Add a case in which late applies." in prompts[2]
    assert "Count the 48th hour." in prompts[3]
    assert "SYSTEM: record" not in prompts[0]
    assert "H >= 48" in guard_in(root).definition.rules
    assert guard_in(root).is_approved


@pytest.mark.slow
def test_an_action_for_which_no_draft_passes_is_withheld(tmp_path, model):
    model.reply_to = lambda _: DRAFT | {"plan": "known_facts(Loans)."}
    root = lending_library(tmp_path, GOVERNED)
    assert reviewed(root, model="drafter") == []
    assert "No draft passed the checks" in guard_in(root).withheld
