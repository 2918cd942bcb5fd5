"""Replays of a model's plans for a real Gitea, the real mcp-server-git and a Python module.

The replies are model-written, and tests/benchmarks/api_planning.py records them. The services run.
"""

import json

import pytest
from support import planned_services, write_files

from specgen import Domain
from specgen.spec.answers import matches
from specgen.spec.tools import find_tool

pytestmark = pytest.mark.apis


def reviewed(root, files, questions):
    """A domain in which a reviewer has approved each plan, and the operations that it calls."""
    lines = (json.dumps({"question": question}) for question in questions)
    write_files(root, files | {"questions.jsonl": "\n".join(lines)})
    status = Domain(root, model="kept").build(
        expand=0, reviewer=lambda review, decide: decide(review.approve_all(), "Ann")
    )
    assert len(status.coverage.covered) == len(questions) and not status.waiting
    return Domain(root)


def assert_right(domain, expected):
    replies = {question: domain.ask(question) for question in expected}
    wrong = {q: r.result for q, r in replies.items() if not matches(expected[q], r.rows)}
    assert wrong == {}


def task_for(domain, name):
    return find_tool(domain.tools(toolset="tasks"), name).call


def test_a_dozen_questions_about_gitea(tmp_path, model, gitea):
    model.replay("gitea")
    with reviewed(tmp_path, gitea.files, planned_services.GITEA) as domain:
        assert_right(domain, planned_services.GITEA)
        (api,) = domain.status().coverage.apis
        assert len(api.needed) <= 15 and api.operations > 450
        assert "call_for_each" in (tmp_path / "spec.yaml").read_text()

        count = task_for(domain, "count_labelled_issues")
        closed_bugs = count(state="closed", owner="acme", repo="engine", label_name="bug")
        assert closed_bugs["rows"] == [[10]]
        assert count(state="all", owner="acme", repo="none", label_name="x")["status"] == "error"
        recalled = domain.ask("How many open issues in acme/website have the label docs?")
        assert (recalled.source, recalled.rows) == ("recall", [[1]])
        assert domain.ask("What is the title of issue 3 in acme/website?").rows == [
            ["Task 3 of website"]
        ]


def test_questions_about_a_git_repository(tmp_path, model):
    model.replay("git")
    files = planned_services.git_domain(tmp_path)
    with reviewed(tmp_path, files, planned_services.GIT) as domain:
        for question, text in planned_services.GIT.items():
            assert text in str(domain.ask(question).rows), question
        assert "+second" in str(task_for(domain, "show_commit_changes")(revision="HEAD")["rows"])
        latest = str(task_for(domain, "recent_commits")(max_count=1)["rows"])
        assert "Go on" in latest and "Begin" not in latest


def test_questions_about_a_python_module(tmp_path, model):
    model.replay("freight")
    with reviewed(tmp_path, planned_services.FREIGHT_FILES, planned_services.FREIGHT) as domain:
        assert_right(domain, planned_services.FREIGHT)
        assert task_for(domain, "parcel_shipping_cost")(kg=1.5, city="Oslo")["rows"] == [[7.25]]
        assert domain.ask("What is the weight of parcel P-4?").rows == [[9]]
        assert task_for(domain, "parcel_weight")(parcel_id="P-9")["status"] == "error"
