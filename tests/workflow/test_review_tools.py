"""What spares a reviewer: groups, notes, renaming, merging and undoing. And several at once."""

import json
import subprocess
import sys

import pytest
from support import example, write_files

from specgen import Decision, Domain, SpecgenError
from specgen.project.storage import read_spec

FILES = {
    "data/loans.csv": "branch,days,fine\nNorth,3,0.5\nNorth,30,2.25\nSouth,12,0\nSouth,25,1\n",
    "docs/rules.md": "# Loans\n\nWe lend books.\nA loan is overdue after 21 days.\n",
    "domain.yaml": "glossary:\n  overdue: {table: loans, filter: '[>, days, 21]'}\n"
    "  tardy: {table: loans, filter: '[>, days, 27]'}",
    "questions.yaml": """
- How many overdue loans are there?
- How many tardy loans are there?
- {question: 'How many tardy loans are there at North?', answer: 1}
- What is the total fine at North?
- What is the highest fine at South?
- Which loans have a fine above 99?
- {question: 'Count them all.', plan: 'get_loans(L), count(L, Answer)', answer: 5}
""",
}


def review_of_all_seeds(domain):
    return domain.build(expand=0, one_round=True).waiting


def edited(review, item, **changes):
    mine = Decision(item=item, action="approve", changes=changes)
    return [mine if decision.item == item else decision for decision in review.approve_all()]


@pytest.fixture
def domain(tmp_path):
    with Domain(write_files(tmp_path, FILES)) as opened:
        yield opened


@pytest.mark.slow
def test_what_a_reviewer_is_told_and_a_new_name(domain):
    first = domain.build(expand=0).waiting
    overdue = next(item for item in first.items if item.id == "component:overdue")
    assert (overdue.sample.rows, overdue.source) == ([[2]], "docs/rules.md § Loans")
    assert overdue.passage == "A loan is overdue after 21 days."
    assert "1 question would have no plan" in overdue.breaks

    review = review_of_all_seeds(domain)
    groups = [[item.title for item in group] for group in review.groups]
    assert sorted(groups[:2]) == [["Count them all."], ["Which loans have a fine above 99?"]]
    assert ["What is the total fine at North?", "What is the highest fine at South?"] in groups

    with pytest.raises(SpecgenError, match="is taken"):
        domain.decide(review, edited(review, "component:overdue", name="tardy"), dry_run=True)
    domain.decide(review, edited(review, "component:overdue", name="late_loans"), dry_run=True)
    assert domain.status().waiting == review
    domain.decide(review, edited(review, "component:overdue", name="late_loans"))
    for turn in range(2):
        write_files(domain.path, {"docs/other.md": str(turn)})
        assert [c.name for c in domain.build(yes=True).components if c.kind == "controller"] == [
            "late_loans",
            "tardy",
        ]
    assert "late_loans(" in "".join(domain.ask("How many overdue loans are there at South?").action)
    assert domain.ask("How many late loans are there?").rows == [[2]]


@pytest.mark.slow
def test_a_merge_changes_answers_but_never_a_known_one(domain):
    write_files(domain.path, {"data/loans.csv": FILES["data/loans.csv"] + "North,22,1\n"})
    review = review_of_all_seeds(domain)
    with pytest.raises(SpecgenError, match="miss its answer"):
        domain.decide(review, edited(review, "component:tardy", merge_into="overdue"))
    domain.decide(review, edited(review, "component:overdue", merge_into="tardy"))
    assert domain.build(yes=True).waiting is None
    assert [c.words for c in read_spec(domain.path / "spec.yaml").controllers] == [
        ["tardy", "overdue"]
    ]
    assert domain.ask("How many overdue loans are there?").rows == [[1]]


@pytest.mark.slow
def test_a_review_can_be_taken_back(domain):
    first = domain.build(expand=0).waiting
    no = [Decision(item=item.id, action="reject", reason="Oops.") for item in first.items]
    domain.decide(first, no, by="Robin")
    assert domain.build().waiting.id != first.id
    domain.undo(by="Sam")
    assert domain.build().waiting == first
    with pytest.raises(SpecgenError, match="undo"):
        domain.undo()
    domain.build(yes=True)
    assert read_spec(domain.path / "spec.yaml").rejections == []
    log = [json.loads(line) for line in (domain.path / "reviews.jsonl").read_text().splitlines()]
    assert [(entry["by"], "undoes" in entry) for entry in log[:2]] == [
        ("Robin", False),
        ("Sam", True),
    ]


RACER = """
import specgen, sys
domain = specgen.Domain(sys.argv[1])
while True:
    try:
        review = domain.build(expand=0).waiting
        if review is None:
            break
        domain.decide(review, review.approve_all(), by=sys.argv[2])
    except specgen.SpecgenError as error:
        assert error.diagnostic.code in ("stale-review", "busy"), error
"""


@pytest.mark.slow
def test_processes_that_race_decide_each_review_once(domain):
    racers = [subprocess.Popen([sys.executable, "-c", RACER, domain.path, who]) for who in "ABC"]
    assert [racer.wait() for racer in racers] == [0, 0, 0]
    log = [json.loads(line) for line in (domain.path / "reviews.jsonl").read_text().splitlines()]
    assert [entry["stage"] for entry in log] == ["components"] * 2 + ["final"]
    # One of the seeds has a wrong answer on purpose.
    assert [finding.code for finding in domain.findings()] == ["seed-mismatch"]


@pytest.mark.slow
def test_over_a_hundred_questions_take_about_twenty_decisions(tmp_path):
    decisions = []

    def reviewer(review, submit):
        groups = [group for group in review.groups if group[0].kind == "plan"]
        decisions.extend(map(len, groups))
        submit(review.approve_all(), "Robin")

    more = [
        "What is the total revenue for each district?",
        "How many cancelled orders were there in February 2025?",
        "What is the average quantity of orders for each category?",
        "What is the highest price of gourmet menu items?",
        "Which restaurants in Old Town have a rating above 4?",
        "What are the top 5 menu items by total quantity?",
        "How many menu items have a price below 12?",
        "What is the average rating of restaurants in Harbour?",
    ]
    domain = example("pizza", tmp_path)
    write_files(tmp_path, {"questions.txt": "\n".join(more)})
    domain.build(expand=15, reviewer=reviewer)
    assert sum(decisions) >= 110
    assert len(decisions) <= 22
