"""Reviews: through a file, through the API, and in a terminal."""

import json
import os
import pty
import subprocess

import pytest
import yaml
from support import BIN, cli, write_files

from specgen import Decision, Domain, SpecgenError
from specgen.project.storage import read_spec

pytestmark = pytest.mark.slow
FILES = {
    "data/loans.csv": "branch,format,days,fine\n"
    "North,book,3,0.5\nNorth,book,30,2.25\nSouth,film,12,0\nSouth,book,25,1\n",
    "questions.txt": "How many overdue loans at North?\nWhat is the total fine by branch?",
    "domain.yaml": "glossary:\n  overdue: {table: loans, filter: '[>, days, 21]'}",
}


@pytest.fixture
def domain(tmp_path):
    with Domain(write_files(tmp_path / "library", FILES)) as opened:
        yield opened


def log_of(domain):
    path = domain.path / "reviews.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def build_with(domain, choose, expand=0):
    """Build to the end. `choose(item)` gives an item's decision, or None to approve it."""
    stages = []

    def reviewer(review, submit):
        stages.append(review.stage)
        submit(
            [Decision(item=i.id, **(choose(i) or {"action": "approve"})) for i in review.items],
            "Robin",
        )

    status = domain.build(expand=expand, reviewer=reviewer)
    assert status.waiting is None
    return read_spec(domain.path / "spec.yaml"), stages


def test_with_no_terminal_the_build_waits_and_emits_nothing(domain, tmp_path):
    assert cli("build", domain.path, "--expand", "1").returncode == 3
    assert {p.name for p in domain.path.iterdir()} == {
        ".specgen",
        "data",
        "domain.yaml",
        "questions.txt",
    }

    file = tmp_path / "review.yaml"
    assert cli("review", domain.path, "--export", file).returncode == 0
    proposal = file.read_text()
    for bad in ("{}", proposal.replace("decision: approve", "decision: reject")):
        file.write_text(bad)
        refused = cli("review", domain.path, "--apply", file)
        assert (refused.returncode, "Traceback" in refused.stderr) == (2, False)
    assert (
        json.loads(cli("status", domain.path, "--json").stdout)["waiting"]["stage"] == "questions"
    )
    domain.build()
    domain.export_review(file)
    assert (file.read_text(), log_of(domain)) == (proposal, [])

    assert cli("review", domain.path, "--apply", file, "--reviewer", "Robin").returncode == 0
    assert [(entry["by"], entry["automatic"]) for entry in log_of(domain)] == [("Robin", False)]
    assert domain.status().waiting is None


@pytest.mark.parametrize(
    "text",
    ["", "null", "[]", "0123456789abcdef0123456789abcdef: approve", "review: {id}\nitems: []"],
)
def test_an_unclear_decision_is_refused(domain, tmp_path, text):
    waiting = domain.build(expand=0).waiting
    with pytest.raises(SpecgenError):
        domain.apply_review(
            write_files(tmp_path, {"f.yaml": text.format(id=waiting.id)}) / "f.yaml"
        )
    assert (domain.status().waiting, log_of(domain)) == (waiting, [])


def test_a_stale_decision_is_refused(domain, tmp_path):
    first = domain.build(expand=0).waiting
    domain.export_review(tmp_path / "a.json")
    domain.apply_review(tmp_path / "a.json", by="A")
    second = domain.build().waiting
    rejections = [Decision(item=item.id, action="reject", reason="No.") for item in first.items]
    with pytest.raises(SpecgenError, match="stale"):
        domain.decide(first, rejections, by="B")
    with pytest.raises(SpecgenError, match="stale"):
        domain.apply_review(tmp_path / "a.json")
    assert (domain.status().waiting, len(log_of(domain))) == (second, 1)


def test_the_reviews_of_algorithm_1_and_then_only_what_is_new(domain):
    spec, stages = build_with(domain, lambda _: None, expand=1)
    # The second seed needs no new component.
    assert stages == ["questions", "components", "questions", "final"]
    assert all(
        x.is_approved and x.approval.by == "Robin" for x in (*spec.components, *spec.questions)
    )
    assert build_with(domain, lambda _: None, expand=1) == (spec, [])

    write_files(domain.path, {"questions.added.jsonl": '"What is the highest fine?"'})
    assert build_with(domain, lambda _: None)[1] == ["final"]


def test_yes_is_recorded_as_automatic(domain):
    domain.build(yes=True, expand=0)
    assert {(entry["by"], entry["automatic"]) for entry in log_of(domain)} == {("automatic", True)}
    assert all(c.approval.automatic for c in read_spec(domain.path / "spec.yaml").components)


def test_a_rejected_component_is_remembered(domain):
    no = {"action": "reject", "reason": "It is 28 days."}
    spec, _ = build_with(domain, lambda item: no if item.id == "component:overdue" else None)
    assert spec.component("overdue") is None
    assert spec.questions[0].gaps == ["A reviewer rejected overdue: It is 28 days."]
    assert build_with(domain, lambda _: None) == (spec, [])
    reply = domain.ask(spec.questions[0].text)
    assert reply.status == "gap"
    assert '"overdue" was rejected in review: It is 28 days.' in reply.result


def test_a_rejected_plan_is_not_given_as_an_answer(domain):
    no = {"action": "retry", "reason": "Fines are not final."}
    build_with(domain, lambda item: no if "fine by" in item.title else None)
    assert "Fines are not final." in domain.ask("What is the total fine by branch?").result


def test_questions_can_be_reworded_rejected_and_retried(domain):
    choices = [
        {"action": "approve", "changes": {"text": "How many loans are there?"}},
        {"action": "retry", "reason": "Dull."},
    ]
    spec, stages = build_with(
        domain,
        lambda item: choices.pop(0) if choices and item.kind == "question" else None,
        expand=2,
    )
    texts = [question.text for question in spec.family(spec.seeds[0].id)]
    assert stages[:2] == ["questions", "questions"]
    assert (len(texts), texts[1]) == (3, "How many loans are there?")
    assert spec.rejections[0].subject not in texts


def test_an_edit_is_checked_at_once_and_outlives_a_rebuild(domain, tmp_path):
    domain.build(expand=0)
    file = tmp_path / "review.yaml"
    domain.export_review(file)
    exported = file.read_text()
    file.write_text(exported.replace("[>, days, 21]", "[>, dais, 2]"))
    with pytest.raises(SpecgenError, match=r"component:overdue.*Did you mean days"):
        domain.apply_review(file)
    file.write_text(exported.replace("[>, days, 21]", "[>, days, 2]"))
    domain.apply_review(file)
    for _ in range(2):
        assert "overdue was edited in review" in " ".join(domain.build(yes=True).warnings)
        assert domain.ask("How many overdue loans are there?").rows == [[4]]


def test_a_changed_input_keeps_the_decisions_that_still_apply(domain):
    first = domain.build(expand=1).waiting
    domain.decide(first, first.approve_all())
    second = domain.build().waiting
    assert (first.stage, second.stage) == ("questions", "components")
    write_files(domain.path, {"questions.added.jsonl": '"What is the highest fine?"'})
    assert domain.build().waiting.id == second.id
    assert len(log_of(domain)) == 1


def test_a_hand_edit_of_the_spec_needs_review(domain):
    domain.build(yes=True, expand=0)
    path = domain.path / "spec.yaml"
    path.write_text(path.read_text().replace("[>, days, 21]", "[>, days, 2]"))
    with pytest.raises(SpecgenError, match="older than spec"):
        domain.ask("How many overdue loans are there?")
    plan, component = domain.build().waiting.items
    assert component.id == "component:overdue"
    assert (plan.title, plan.sample.rows) == ("How many overdue loans at North?", [[2]])


def test_a_newer_format_is_refused_by_name(domain):
    write_files(domain.path, {"spec.yaml": yaml.dump({"format": 99, "future": True})})
    with pytest.raises(SpecgenError, match="format 99"):
        domain.build(yes=True)


def test_in_a_terminal(domain):
    ours, theirs = pty.openpty()
    command = [BIN / "specgen", "build", domain.path, "--expand", "2"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as process:
        os.close(theirs)
        os.write(ours, b"x\nr 1\nToo narrow.\na\n" + b"a\n" * 4)
        screen = b""
        while chunk := _read(ours):
            screen += chunk
    assert process.returncode == 0
    assert b"Review of the final set" in screen
    assert [r.reason for r in read_spec(domain.path / "spec.yaml").rejections] == ["Too narrow."]


def _read(terminal):
    try:
        return os.read(terminal, 4096)
    except OSError:
        return b""
