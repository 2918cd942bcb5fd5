"""Seed questions, as teams save them."""

import pytest
from support import write_files
from support.saved_files import workbook

from specgen import SpecgenError
from specgen.project.seeds import read_seeds

TWO = ["How many loans, in all?", "Who reads most?"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "questions.md",
            "# Title\n\nSome words.\n\n1. How many loans,\n   in all?\n* Who reads most?",
        ),
        ("questions.txt", "# a note\r\nHow many loans, in all?\r\n\r\n2) Who reads most?\r\n"),
        (
            "questions.csv",
            "Our list;\nQuestion;Owner\nHow many loans, in all?;\nWho reads most?;Al",
        ),
        ("questions.csv", 'question\n"How many loans, in all?"\nWho reads most?\nwho reads most'),
        ("questions.jsonl", '{"question": "How many loans, in all?"}\n"Who reads most?"'),
        ("questions.txt", "Our questions\n(1) How many loans, in all?\nQ2: Who reads most?"),
        ("questions.txt", "•How many loans,\n  in all?\nb) Who reads most?"),
        (
            "questions.tsv",
            "Questions\n\nID\tQUESTION\n1\tHow many loans, in all?\n2\tWho reads most?",
        ),
        (
            "questions.md",
            "| # | Question |\n|--|--|\n| 1 | How many loans, in all? |\n| 2 | Who reads most? |"
            "\n\n| Term | Meaning |\n|--|--|\n| loan | A book that is out |",
        ),
        ("questions.json", '[\n{"Question": "How many loans, in all?"},\n"Who reads most?"]'),
        ("questions.yaml", "- How many loans, in all?\n- question: Who reads most?"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_question_files(tmp_path, name, text, encoding):
    write_files(tmp_path, {name: text.encode(encoding)})
    assert [seed.question for seed in read_seeds(tmp_path)] == TWO


def test_what_is_no_question_is_left_out_and_reported(tmp_path):
    rows = [["Seeds"], [], ["Question", "Answer"], [TWO[0], 3], [TWO[1], "Ann"], ["Total", 3]]
    write_files(tmp_path, {"questions.xlsx": workbook(Notes=[["Read me"]], Seeds=rows)})
    warnings = []
    seeds = read_seeds(tmp_path, warnings.append)
    assert [(seed.question, seed.answer) for seed in seeds] == [(TWO[0], 3), (TWO[1], "Ann")]
    assert len(warnings) == 3
    assert "sheet Notes is left out" in warnings[0]
    assert "row 6: 'Total 3' is not taken" in warnings[2]


def test_a_listed_question_takes_its_plan_from_another_file(tmp_path):
    files = {"questions.md": "- Who?\n- Why?", "questions.yaml": "- {question: 'Who?', plan: a(X)}"}
    seeds = read_seeds(write_files(tmp_path, files))
    assert [(seed.question, seed.plan) for seed in seeds] == [("Who?", "a(X)"), ("Why?", "")]
    other = {"questions.jsonl": '{"question": "Who?", "plan": "b(X)"}'}
    with pytest.raises(SpecgenError, match="with another answer or plan"):
        read_seeds(write_files(tmp_path, other))


def test_answers_in_cells(tmp_path):
    text = "question;answer\nA;1.234,5\nB;007\nC;[[1, 2]]\nD;€12\nE;NaN\nF;TRUE\n"
    seeds = read_seeds(write_files(tmp_path, {"questions.csv": text}))
    assert [seed.answer for seed in seeds] == [1234.5, "007", [[1, 2]], 12, "NaN", True]
    with pytest.raises(SpecgenError, match=r"csv:2: 1,234 can be read in two ways"):
        read_seeds(write_files(tmp_path, {"questions.csv": "question;answer\nA;1,234"}))


def test_yaml_answers_are_not_retyped(tmp_path):
    write_files(tmp_path, {"questions.yaml": "- {question: A, answer: [NO, 007, 2024-01-31, 1.5]}"})
    assert read_seeds(tmp_path)[0].answer == ["NO", "007", "2024-01-31", 1.5]
