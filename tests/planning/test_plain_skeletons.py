"""Skeletons that take plain values: a calculation, and a lookup by key. The model is scripted."""

import pytest
from support import rows, write_files
from support.fake_model import FakeModel
from support.generated_checks import assert_generated_code_is_clean

from specgen import Domain
from specgen.text.names import question_id

QUESTION = "What are the fee and the shelf of each loan?"
LOANS = "loan_id,isbn,days\n1,A1,3\n2,B2,3\n3,A1,10\n4,C3,\n"
COMPONENTS = [
    {
        "kind": "controller",
        "name": "late_fee",
        "definition": "The fee for a book that is so many days late.",
        "inputs": [{"name": "days", "type": "integer"}, {"name": "rate", "type": "number"}],
        "output": {"name": "fee", "type": "number"},
    },
    {
        "kind": "controller",
        "name": "find_book",
        "definition": "The book with an ISBN.",
        "inputs": [{"name": "isbn", "type": "text"}],
        "output": {
            "name": "book",
            "type": "table",
            "one_row": True,
            "columns": [{"name": "isbn", "type": "text"}, {"name": "shelf", "type": "integer"}],
        },
    },
]
PLAN = [
    "get_loans(Loans)",
    "call_for_each(Loans, late_fee(col(days), 0.5), Fees)",
    "call_for_each(Fees, find_book(col(isbn)), Books)",
    "order(Books, [loan_id], Sorted)",
    "project(Sorted, [isbn, fee, shelf], Answer)",
]
BODIES = {
    "late_fee": 'print(days, file=open(__file__ + ".calls", "a"))\n    return days * rate',
    "find_book": 'return {"isbn": isbn, "shelf": int(isbn[1])} if isbn != "B2" else None',
}


@pytest.fixture(scope="module")
def library(tmp_path_factory):
    root = tmp_path_factory.mktemp("library")
    write_files(root, {"data/loans.csv": LOANS, "questions.txt": QUESTION})
    with FakeModel() as model, pytest.MonkeyPatch.context() as environment:
        environment.setenv("OPENAI_BASE_URL", model.url)
        plans = [{"id": question_id(QUESTION), "action": PLAN}]
        model.queue = [{"components": COMPONENTS, "plans": plans}]
        (question,) = Domain(root, model="scripted").build(yes=True, expand=0).questions
    assert sorted(question.waits_for) == ["find_book", "late_fee"], question.gaps
    with Domain(root) as domain:
        for name, body in BODIES.items():
            tool = domain.implement(name)
            tool.write_text(tool.read_text().replace("raise NotImplementedError", body))
        yield domain


def test_each_different_value_is_asked_once_and_no_row_is_lost(library):
    reply = library.ask(QUESTION)
    assert reply.rows == [["A1", 1.5, 1], ["B2", 1.5, None], ["A1", 5, 1], ["C3", None, 3]]
    assert sorted((library.path / "tools/late_fee.py.calls").read_text().split()) == ["10", "3"]
    assert any("late_fee was not called" in finding for finding in reply.findings)


def test_they_can_be_called_once_or_summed_over_rows(library):
    assert rows(library, "late_fee(4, 2, Answer)") == [[8]]
    assert rows(library, "find_book('A1', Answer)") == [["A1", 1]]
    assert rows(library, "find_book('B2', Answer)") == []
    total = "call_for_each(T, late_fee(days + 1, 1), F), summarize(F, [], [n = sum(fee)], Answer)"
    assert rows(library, f"get_loans(T), {total}") == [[19]]


@pytest.mark.parametrize(
    ("call", "problem"),
    [
        ("late_fee(col(isbn), 1)", "needs days as integer"),
        ("late_fee(col(days), high)", "rate of late_fee is number"),
        ("late_fee(col(days))", "takes 2 inputs"),
        ("late_fee(days, 1)", "col(name)"),
        ("late_fee(col(day), 1)", "days"),
    ],
)
def test_a_wrong_call_is_refused_before_it_runs(library, call, problem):
    reply = library.run(f"get_loans(T), call_for_each(T, {call}, Answer)")
    assert reply.status == "error" and problem in reply.result


def test_the_generated_functions_take_and_give_plain_values(library):
    skeletons = library.output / "tools" / "skeletons"
    assert (
        "    days: int,\n    rate: float,\n) -> float | None:"
        in (skeletons / "late_fee.py").read_text()
    )
    assert "    isbn: str,\n) -> BookRow | None:" in (skeletons / "find_book.py").read_text()


@pytest.mark.slow
def test_the_generated_code_is_clean(library):
    assert_generated_code_is_clean(library.output)
