"""A decision holds for its content: in any wording, build and branch, until it is lifted."""

import shutil
from typing import TypedDict

import pytest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, StateGraph
from langgraph.types import Command
from support import run, write_files
from support.reviewing import EDITED_PLAN, HIGHEST, LOANS, OVERDUE, TOTAL, item_titled, rejecting

from specgen import Decision, Domain

pytestmark = pytest.mark.slow


@pytest.fixture
def domain(tmp_path):
    with Domain(write_files(tmp_path, LOANS)) as opened:
        yield opened


def gaps(status):
    return [question.text for question in status.questions if question.status == "gap"]


def test_a_rejection_holds_in_any_wording_until_it_is_lifted(domain):
    review = domain.build(expand=0, one_round=True).waiting
    domain.decide(review, rejecting(review, TOTAL), by="Robin")
    shutil.rmtree(domain.path / ".specgen")
    write_files(domain.path, {"questions.added.jsonl": '"What\'s the total fine?"'})
    assert gaps(domain.build(expand=0, yes=True)) == [TOTAL, "What's the total fine?"]
    assert "Not final." in domain.ask("What is the sum of the fine?").result

    (rejection,) = domain.rejections()
    assert (rejection.subject, rejection.by) == (TOTAL, "Robin")
    domain.lift(rejection.id)
    assert domain.rejections() == []
    assert TOTAL in [item.title for item in domain.build().waiting.items]
    assert gaps(domain.build(yes=True)) == []
    assert domain.ask(TOTAL).rows == [[3.75]]


def test_nothing_is_decided_twice_and_an_edit_is_shown_first(domain):
    first = domain.build(expand=0).waiting
    assert first.remaining == 3
    overdue = item_titled(first, "controller overdue")
    clause = overdue.content["clause"].replace("21", "2")
    edit = Decision(item=overdue.id, action="approve", changes={"clause": clause})
    decisions = [edit if each.item == edit.item else each for each in first.approve_all()]
    (shown,) = domain.decide(first, decisions, dry_run=True)
    assert shown.sample.rows == [[4]]
    assert shown.content["definition"] == overdue.content["definition"].replace("21", "2")

    domain.decide(first, decisions)
    shutil.rmtree(domain.path / ".specgen")
    final = domain.build(expand=0).waiting
    (reopened,) = [i for i in final.items if "overdue has changed" in " ".join(i.risks)]
    others = sorted(item.title for item in final.items if item != reopened)
    assert (final.stage, others, reopened.sample.rows) == ("final", [HIGHEST, TOTAL], [[4]])


def test_a_paused_build_notices_another_model(domain, model):
    (domain.path / "questions.txt").unlink()
    write_files(domain.path, {"questions.yaml": "- {question: All, plan: get_loans(Answer)}"})
    domain.build(expand=0)
    with Domain(domain.path, model="other") as with_a_model:
        warnings = with_a_model.build().warnings
    assert "began with no model, and has started again with the model other" in warnings[0]


@pytest.mark.parametrize("attributes", ["kept", "deleted"])
def test_one_build_settles_a_merge(domain, attributes):
    def git(*arguments):
        return run(
            "git",
            "-c",
            "user.name=T",
            "-c",
            "user.email=t@example.org",
            *arguments,
            cwd=domain.path,
        )

    def commit():
        if attributes == "deleted":
            (domain.path / ".gitattributes").unlink(missing_ok=True)
        assert git("add", "-A").returncode == git("commit", "-m", "Build").returncode == 0

    write_files(domain.path, {"questions.txt": OVERDUE})
    domain.build(yes=True, expand=0)
    git("init", "-b", "a")
    commit()
    git("branch", "b")
    write_files(domain.path, {"questions.txt": LOANS["questions.txt"]})
    review = domain.build().waiting
    domain.decide(review, rejecting(review, TOTAL))
    domain.build()
    commit()
    git("checkout", "b")
    write_files(domain.path, {"questions.txt": LOANS["questions.txt"]})
    assert gaps(domain.build(yes=True)) == []
    commit()
    conflicts = git("merge", "a").stdout
    assert "conflict in spec.yaml" in conflicts
    assert ("conflict in reviews.jsonl" in conflicts) == (attributes == "deleted")

    assert gaps(domain.build(yes=True)) == [TOTAL]
    assert domain.check() == []
    assert git("grep", "-l", "^<<<<<<<").stdout == ""


def test_the_workflow_runs_inside_a_callers_graph(domain):
    class State(TypedDict):
        warnings: list[str]

    workflow = domain.workflow(expand=0, one_round=True)
    drawn = workflow.get_graph()
    assert {edge.target for edge in drawn.edges} == set(drawn.nodes) - {"__start__"}
    assert {edge.source for edge in drawn.edges} == set(drawn.nodes) - {"__end__"}

    outer = StateGraph(State).add_node("build", workflow).add_edge(START, "build")
    graph, config = outer.compile(InMemorySaver()), {"configurable": {"thread_id": "1"}}
    graph.invoke({"warnings": []}, config)
    state = graph.invoke(Command(resume={"decisions": [], "by": "Robin"}), config)
    assert "exactly one decision" in state["__interrupt__"][0].value["problem"]

    decisions = [each.model_dump() for each in rejecting(domain.status().waiting, TOTAL)]
    state = graph.invoke(Command(resume={"decisions": decisions, "by": "Robin"}), config)
    assert "__interrupt__" not in state
    assert gaps(domain.status()) == [TOTAL]
    assert domain.ask(OVERDUE).rows == [[2]]


def test_a_reworded_question_is_listed_by_its_words(domain):
    review, text = (
        domain.build(expand=2, one_round=True).waiting,
        "Which fine is the smallest of all?",
    )
    first, *others = (Decision(item=item.id, action="approve") for item in review.items)
    domain.decide(review, [first.but(changes={"text": text}), *others], by="Robin")
    assert [rejection.subject for rejection in domain.rejections()] == [text]


def test_an_edited_plan_is_listed_by_its_seed_before_the_build_finishes(domain):
    review = domain.build(expand=0, one_round=True).waiting
    changes = {item_titled(review, HIGHEST).id: {"plan": EDITED_PLAN}}
    decisions = [
        Decision(item=item.id, action="approve", changes=changes.get(item.id, {}))
        for item in review.items
    ]
    domain.decide(review, decisions, by="Robin")
    assert [rejection.subject for rejection in domain.rejections()] == [HIGHEST]
