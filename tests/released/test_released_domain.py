"""A domain that a release built and a person reviewed still answers, with its approvals intact."""

import json
import shutil
import sys

import pytest
from support import cli, rows, run, write_files
from support.releases import RELEASES, restored

from specgen import Domain

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda r: r.name, scope="module")

# Worked out from the tables in boat_hire.py.
ANSWERS = {
    "How many hires are overdue?": [[3]],  # The glossary's own filter, unedited, would give 4.
    "What are the takings by jetty?": [["North", 83], ["South", 106]],
    "What is the highest wear?": [[20]],
    "How many late fees are due?": [[2]],
    "How many hires are there?": [[7]],
}
NEW_QUESTIONS = {
    "What is the average outlay of boats?": [[2236.25]],
    "How many overdue hires are there in June 2025?": [[2]],
}
GAPS = {
    "What is the average resale value?": "resale_value",
    "What is the total cost of repairs?": "repairs",
}


def rebuild_with_its_meanings(domain):
    """The release knew no meanings, so the one that a build finds is all that it asks about."""
    review = domain.build().waiting
    assert [item.id for item in review.items] == ["meaning:boats.label"]
    domain.decide(review, review.approve_all(), by="reviewer")
    assert domain.build().waiting is None


@pytest.fixture(scope="module")
def untouched(release, tmp_path_factory):
    with Domain(restored(release / "reviewed", tmp_path_factory.mktemp("untouched"))) as domain:
        yield domain


@pytest.fixture(scope="module")
def rebuilt(release, tmp_path_factory):
    with Domain(restored(release / "reviewed", tmp_path_factory.mktemp("rebuilt"))) as domain:
        rebuild_with_its_meanings(domain)
        yield domain


@pytest.fixture(params=["untouched", "rebuilt"])
def domain(request, release):
    return request.getfixturevalue(request.param)


def test_approved_questions_are_answered_by_their_approved_plans(domain):
    replies = {question: domain.ask(question) for question in ANSWERS}
    assert {question: sorted(reply.rows) for question, reply in replies.items()} == ANSWERS
    assert {reply.source for reply in replies.values()} == {"recall"}
    assert replies["How many hires are there?"].columns == ["hires_made"]


def test_new_questions_use_the_learned_word_and_the_edited_term(domain):
    assert {question: domain.ask(question).rows for question in NEW_QUESTIONS} == NEW_QUESTIONS


def test_a_skeleton_and_a_table_without_rows_are_named_gaps(domain):
    for question, missing in GAPS.items():
        reply = domain.ask(question)
        assert reply.status == "gap" and missing in reply.result


def test_the_rejection_stands(domain):
    (question,) = [q for q in domain.status().questions if q.text == "What is the lowest rate?"]
    assert question.status == "gap" and "Rates change with the season." in question.gaps[0]


def test_components_can_be_run_and_called(domain):
    plan = "get_hires(H), must_charge(H, D), filter(D, [must_charge, true], F), "
    assert sorted(rows(domain, plan + "project(F, [hire_id], Answer).")) == [[2], [5]]
    worn = domain.call("wear", domain.call("get_boats"), domain.call("get_hires"))
    assert {boat["boat_id"]: boat["wear"] for boat in worn} == {1: 20, 2: 12, 3: 12, 4: 18}


def test_another_agent_is_offered_the_same_tools(domain, release):
    tools = {tool.name: tool for tool in domain.tools()}
    offered = json.loads((release / "reviewed/generated/tools.anthropic.json").read_bytes())
    assert {t["name"]: t["input_schema"]["required"] for t in offered} == {
        t["name"]: tools[t["name"]].schema["required"] for t in offered
    }
    assert tools["get_hires"].call()["row_count"] == 7


def test_memory_keeps_its_fact_and_its_confirmed_plan(domain):
    talk = domain.conversation("clerk")
    assert talk.memory.read().facts == [("me", "jetty", "North")]
    confirmed = talk.ask("What is the total hours of hires in June 2025?")
    assert (confirmed.rows, confirmed.source) == ([[8]], "recall")
    assert talk.ask("How many hires are there at my jetty?").rows == [[4]]
    assert len(talk.turns) == 2
    assert "Which skipper is the friendliest?" in [t.question for t in talk.memory.read().turns]


def test_the_command_line_answers(untouched):
    done = cli("ask", untouched.path, "How many hires are overdue?", "--json", "--user", "guest")
    assert (done.returncode, json.loads(done.stdout)["rows"]) == (0, [[3]])


def test_the_generated_package_works(untouched):
    program = "import tools; print([h['hire_id'] for h in tools.overdue(tools.get_hires())])"
    done = run(sys.executable, "-B", "-c", program, cwd=untouched.output)
    assert done.stdout == "[2, 5, 7]\n", done.stderr


def test_the_generated_tests_pass(untouched):
    # The other generated test asks for a rebuild once a newer specgen writes any file differently.
    chosen = "tests/test_questions.py::test_question"
    done = run(sys.executable, "-B", "-m", "pytest", "-q", chosen, cwd=untouched.output)
    assert done.returncode == 0 and "14 passed, 4 skipped" in done.stdout, done.stdout


def test_nothing_but_generated_files_has_drifted(untouched):
    assert {finding.code for finding in untouched.findings()} <= {"stale-file"}


def test_a_rebuild_reopens_no_approval(rebuilt, release):
    frozen = release / "reviewed"
    *earlier, _ = (rebuilt.path / "reviews.jsonl").read_bytes().splitlines()
    assert earlier == (frozen / "reviews.jsonl").read_bytes().splitlines()
    assert rebuilt.check() == []
    compared = cli("diff", frozen / "spec.yaml", rebuilt.path)
    assert compared.returncode == 0, compared.stdout + compared.stderr


def test_a_new_seed_brings_only_its_own_plan_to_review(release, tmp_path):
    root = restored(release / "reviewed", tmp_path)
    write_files(root, {"questions.added.jsonl": '{"question": "What is the highest price?"}\n'})
    with Domain(root) as domain:
        items = domain.build().waiting.items
    assert {item.kind for item in items} == {"question"} and len(items) == 1
    with Domain(root) as domain:
        review = domain.status().waiting
        domain.decide(review, review.approve_all(), by="reviewer")
        items = domain.build().waiting.items
    assert [item.kind for item in items] == ["meaning", "plan", "plan"]


@pytest.mark.slow
def test_a_changed_term_brings_back_the_plans_that_call_it(release, tmp_path):
    root = restored(release / "reviewed", tmp_path)
    settings = (root / "domain.yaml").read_text(encoding="utf-8")
    write_files(root, {"domain.yaml": settings.replace("hours * rate", "hours * rate * 2")})
    with Domain(root) as domain:
        review = domain.build().waiting
        plans = {item.title: item for item in review.items if item.kind == "plan"}
        assert all("takings" in " ".join(item.content["plan"]) for item in plans.values())
        shown = plans["What are the takings by jetty?"].sample.rows
        assert sorted(shown) == [["North", 166], ["South", 212]]
        domain.decide(review, review.approve_all(), by="reviewer")
        assert domain.build().waiting is None


def test_a_domains_copies_of_the_released_templates_still_render(release, tmp_path):
    root = restored(release / "reviewed", tmp_path)
    shutil.copytree(release / "templates", root / "templates")
    for name in ("SPEC.md", "library.pl", "prompts/planner.md", "prompts/answer_request.md"):
        with (root / "templates" / name).open("a", encoding="utf-8") as template:
            template.write("% Our own line.\n")
    with Domain(root) as domain:
        rebuild_with_its_meanings(domain)
        for name in ("SPEC.md", "library.pl", "planner_prompt.md"):
            text = (domain.output / name).read_text(encoding="utf-8")
            assert "% Our own line." in text and "overdue" in text
        assert {question: sorted(domain.ask(question).rows) for question in ANSWERS} == ANSWERS
        prompt = str(domain.conversation("guest").prompt("Which boat earns most?"))
        assert prompt.count("% Our own line.") == 2
    done = run(sys.executable, "-B", "-c", "import tools; tools.wear", cwd=domain.output)
    assert done.returncode == 0, done.stderr
