"""What a model is told: of a mismatch, of the conventions, and of examples and values."""

import re

import pytest
from support import PROJECT, built, write_files
from support.fake_model import FakeModel, prompt_of

from specgen import Domain
from specgen.data.value_index import Value
from specgen.engine.outcome import Outcome, Rows
from specgen.planning.judging import mismatch
from specgen.planning.model.hints import examples_for, is_accident
from specgen.spec.questions import Question

KNOWN = [["Kent", 71.25], ["Avon", 38.5], ["Fife", 90.33]]
FILES = {
    "data/loans.csv": "id,branch,book_id,fine\n1,Kent,1,71.25\n2,Avon,1,38.5\n3,Fife,2,90.33\n",
    "data/books.csv": "book_id,shelf,grams\n1,Kent,100\n2,Kent,400\n",
}


def told(answer, rows, columns=("branch", "fines"), row_count=None):
    result = Rows(list(columns), [], rows, row_count or len(rows))
    return mismatch(answer, Outcome(result=result), for_model=True)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (KNOWN[:2], "Going by `branch` and `fines`, 1 row is missing and no row is extra."),
        ([*KNOWN, ["Bute", 5], ["Ayr", 6]], "no row is missing and 2 rows are extra."),
        ([["KENT", 71.25], ["Avon", 7], ["Fife", 271 / 3]], "`fines` is wrong in 1 row that both"),
        ([["Kent", 38.5], ["Avon", 71.25], KNOWN[2]], "`fines` is wrong in 2 rows that both"),
        (
            [[b, 7] for b, _ in KNOWN],
            "No value of `fines` is right for the known answer's column 2",
        ),
        ([[b, "x"] for b, _ in KNOWN], "The result has no column for the known answer's column 2."),
        ([[b, None] for b, _ in KNOWN], "No value of `fines` is right"),
        ([[b, f / 100] for b, f in KNOWN], "`fines` is off by a factor of 100"),
        ([], "The result (no rows) is not the known answer (3 rows of 2 columns)."),
    ],
)
def test_a_mismatch_says_where_and_quotes_no_value(rows, expected):
    text = told(KNOWN, rows)
    assert expected in text
    assert not re.search(r"kent|avon|fife|bute|71|38|90", text, re.IGNORECASE)


def test_one_value_and_odd_answers():
    assert told(12, [[12.3]], ["days"]).endswith("only in that the known value is rounded.")
    assert told(12, [[40]], ["days"]).endswith("No value of `days` is right for the known value.")
    assert told([], [[40]], ["days"]).endswith("known answer (no rows).")
    assert "1 row is missing" in told(["31/01/2024", "13/02/2024"], [["2024-01-31"]], ["day"])
    assert "not the known answer" in told([[1, 2], [3]], [[1, float("inf")]])


def test_a_cut_result_gives_its_whole_size_and_no_guess_at_rows():
    assert told(KNOWN, KNOWN, row_count=5000) == (
        "The result (5,000 rows of 2 columns) is not the known answer (3 rows of 2 columns)."
    )


@pytest.mark.slow
def test_a_build_tells_the_model_what_to_repair_under_the_same_conventions(tmp_path, monkeypatch):
    seed = f'{{"id": "q", "question": "Levies by place?", "answer": {KNOWN}}}'.replace("'", '"')
    write_files(tmp_path, FILES | {"questions.jsonl": seed})
    whole = ["query_data(loans, [], [branch, fine], Answer)"]
    short = ["query_data(loans, [<, id, 3], [branch, fine], Answer)"]
    with FakeModel() as model:
        monkeypatch.setenv("OPENAI_BASE_URL", model.url)
        model.queue = [{"plans": [{"id": "q", "action": plan}]} for plan in (short, whole)]
        with Domain(tmp_path, model="mock") as domain:
            assert domain.build(yes=True, expand=0).questions[-1].status == "matched"
            asking = domain.conversation("guest").prompt("Which book is heaviest?")
    repair = prompt_of(model.requests[1])
    assert "1 row is missing and no row is extra" in repair and "90.33" not in repair
    conventions = (PROJECT / "templates/prompts/conventions.md").read_text()
    assert conventions in repair and conventions in asking


@pytest.mark.slow
def test_sums_are_refused_just_where_the_prompt_says(tmp_path):
    accepted = ["sum(fine)", "avg(fine * grams)", "count(grams)", "max(grams)"]
    refused = ["sum(grams)", "avg(grams)", "median(grams)", "stddev(grams)"]
    with built(tmp_path, FILES) as domain:

        def runs(aggregate, key="book_id"):
            joined = f"get_loans(L), get_books(B), join(L, B, [{key}], J)"
            return bool(domain.run(f"{joined}, summarize(J, [], [x = {aggregate}], Answer)").rows)

        assert [aggregate for aggregate in accepted + refused if runs(aggregate)] == accepted
        assert runs("sum(per_row(grams))") and runs("count(book_id)")
        assert not runs("sum(fine)", key="branch = shelf")


def test_an_example_with_the_rare_word_comes_before_more_of_the_same():
    common = [f"What is the total number of late loans for each branch in {y}?" for y in range(8)]
    others = ["Which readers are pensioners?", *(f"List shelf {n}" for n in range(20))]
    questions = [Question(id=t, text=t, origin="seed", status="ran") for t in common + others]
    asked = "What is the total number of late loans for each branch, by pensioners?"
    assert [q.text for q in examples_for(asked, questions, 2)] == [common[0], others[0]]


@pytest.mark.parametrize(
    ("question", "column", "text", "is_kept"),
    [
        ("Which shops are in Leeds?", "city", "Leeds", True),
        ("Which shops are in Leeds?", "state", "IN", False),
        ("Which state has most shops in it?", "state", "IN", False),
        ("How many shops are in OR?", "state", "OR", True),
        ("What was sold with the lamp?", "title", "With", False),
        ("Who sang 'It'?", "title", "It", True),
        ("A shop with no sales?", "grade", "A", False),
        ("A shop with no sales?", "is_open", "no", False),
        ("Which fees apply to aci A?", "aci", "A", True),
        ("The top 10 shops of 2023?", "floor", "10", False),
        ("Which shops are on floor 10?", "floor", "10", True),
        ("Who lives in 02139?", "zip", "02139", True),
        ("Cars with a v6?", "engine", "V6", True),
        ("Shops in 東京?", "city", "東京", True),
    ],
)
def test_values_that_a_question_spells_by_chance_are_left_out(question, column, text, is_kept):
    assert is_accident(Value("shops", column, text), question) != is_kept
