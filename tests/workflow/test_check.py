"""`specgen check`: each way that a domain drifts from its approved spec."""

import json
import shutil

import pytest
from support import built, cli, write_files

from specgen import Domain

COUNT, DAYS, LATE, RISK = QUESTIONS = [
    "How many loans are there?",
    "What is the total days by branch?",
    "How many late loans are there?",
    "What is the average risk of loans?",
]
LOANS = "loan_id,branch,days\n1,North,3\n2,North,9\n3,South,3\n"
SETTINGS = """glossary:
  late: {table: loans, filter: '[>, days, 7]'}
  risk: {table: loans, type: number, reads: [rates]}
"""
SEEDS = f"- {{question: '{COUNT}', answer: 3}}\n" + "".join(f"- {q}\n" for q in QUESTIONS[1:])
TOOL = "def risk(loans, rates):\n    return [{**r, 'risk': rates[0]['rate']} for r in loans]\n"
FILES = {
    "data/loans.csv": LOANS,
    "data/rates.csv": "rate\n0.5\n",
    "domain.yaml": SETTINGS,
    "questions.yaml": SEEDS,
    "tools/risk.py": TOOL,
}


@pytest.fixture(scope="module")
def approved(tmp_path_factory):
    with built(tmp_path_factory.mktemp("approved"), FILES) as domain:
        return domain.path


@pytest.fixture
def root(approved, tmp_path):
    return shutil.copytree(approved, tmp_path / "domain")


def found(root, **options):
    return [
        (f.code, f.components, [question.text for question in f.questions])
        for f in Domain(root).findings(**options)
    ]


def test_new_rows_alone_are_no_drift(root):
    write_files(root, {"data/loans.csv": LOANS.replace("South,3", "East,")})
    assert found(root) == []


@pytest.mark.slow
def test_a_build_does_not_clear_a_missed_answer(root):
    write_files(root, {"data/loans.csv": LOANS + "4,South,1\n"})
    Domain(root).build(yes=True)
    assert [code for code, _, _ in found(root)] == ["seed-mismatch"]


def test_a_retyped_column_names_the_odd_value(root):
    more = "".join(f"{n},East,{n}\n" for n in range(4, 20))
    write_files(root, {"data/loans.csv": f"{LOANS}{more}20,East,about 5\n"})
    assert "such as 'about 5'" in Domain(root).check()[0]


def test_a_dropped_column_names_only_what_reads_it_and_nothing_is_written(root):
    def contents():
        files = (f for f in root.rglob("*") if f.is_file() and ".specgen" not in f.parts)
        return {file: (file.read_bytes(), file.stat().st_mtime_ns) for file in files}

    write_files(root, {"data/loans.csv": LOANS.replace("days", "weeks")})
    before = contents()
    done = cli("check", root, "--json")
    assert (done.returncode, contents()) == (1, before)
    removed, added, glossary = json.loads(done.stdout)["findings"]
    assert removed["message"] == "The column loans.days is gone."
    assert removed["components"] == ["get_loans", "late", "risk"]
    assert [question["text"] for question in removed["questions"]] == [DAYS, LATE, RISK]
    assert (added["code"], glossary["code"]) == ("column-added", "broken-glossary")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"data/loans.csv": LOANS + "4,South,1\n"},
            [("seed-mismatch", ["display_value", "get_loans"], [COUNT])],
        ),
        (
            {"data/loans.csv": LOANS.replace("North", "1").replace("South", "2")},
            [("column-retyped", ["get_loans", "risk"], [DAYS, RISK])],
        ),
        (
            {"data/loans.csv": LOANS.replace("2,North", "1,North"), "data/more.csv": "a\n1\n"},
            [("table-changed", ["get_loans", "late", "risk"], QUESTIONS), ("table-added", [], [])],
        ),
        (
            {"tools/risk.py": TOOL.replace("loans, rates", "rates, loans"), "tools/old.py": ""},
            [("tool-drift", ["risk"], [RISK]), ("unused-tool", [], [])],
        ),
        (
            {"tools/risk.py": TOOL.replace("'rate'", "'fee'")},
            [("broken-plan", ["display_value", "get_loans", "get_rates", "risk"], [RISK])],
        ),
        (
            {"domain.yaml": SETTINGS.replace("7", "8"), "questions.yaml": SEEDS + "- Why?\n"},
            [("unreviewed", ["late"], [LATE]), ("unreviewed", [], ["Why?"])],
        ),
    ],
    ids=["seed", "type", "tables", "signature", "failing tool", "unbuilt edits"],
)
def test_drift(root, files, expected):
    assert found(write_files(root, files)) == expected


@pytest.mark.slow
def test_missing_data_is_drift_unless_it_is_not_to_be_read(root):
    (root / "data/rates.csv").unlink()
    assert found(root)[0] == ("table-removed", ["get_rates", "risk"], [RISK])
    assert found(root, data=False) == []


@pytest.mark.slow
def test_an_edit_to_the_spec_is_unreviewed_until_it_is_approved(root):
    spec = root / "spec.yaml"
    spec.write_text(
        spec.read_text().replace("days, 7", "days, 2").replace("sum(days)", "max(days)")
    )
    assert ("stale-file", [], []) in found(root, data=False)
    assert found(root, data=False)[-2:] == [
        ("unreviewed", ["late"], [LATE]),
        ("unreviewed", [], [DAYS]),
    ]
    assert Domain(root).build().waiting
    assert "waits for the review" in Domain(root).findings(data=False)[-1].message
    Domain(root).build(yes=True)
    assert found(root) == []
