"""Skeletons, and the tools that a team writes for them."""

import pytest
from support import built, rows, write_files

from specgen import SpecgenError

pytestmark = pytest.mark.slow
FILES = {
    "data/loans.csv": "days,due\n1,2024-01-31\n4,\n",
    "questions.txt": "What is the average risk of loans?",
}
PLAN = "get_loans(L), risk(L, Answer)"


@pytest.fixture(scope="module")
def domain(tmp_path_factory):
    with built(tmp_path_factory.mktemp("tools"), FILES) as opened:
        yield opened


def with_tool(domain, body):
    write_files(domain.path, {"tools/risk.py": f"def risk(loans):\n    {body}\n"})
    return domain


def test_an_unknown_measure_becomes_a_skeleton(tmp_path):
    with built(tmp_path, FILES) as domain:
        assert [(q.status, q.waits_for) for q in domain.status().questions] == [("typed", ["risk"])]
        hidden = [
            "get_loans(L), \\+ risk(L, _), Answer = none",
            f"fail, {PLAN}",
            f"({PLAN} ; true)",
        ]
        for plan in (PLAN, *hidden):
            reply = domain.run(plan)
            assert (reply.status, "risk is a skeleton" in reply.result) == ("gap", True)
        domain.implement("risk")
        assert domain.run(PLAN).status == "gap"
        for name in ("risk", "get_loans"):
            with pytest.raises(SpecgenError):
                domain.implement(name)


def test_rebuilding_never_touches_a_hand_written_tool(tmp_path):
    glossary = "glossary: {risk: {table: loans, type: number}}"
    domain = built(tmp_path, FILES | {"domain.yaml": glossary})
    tool = domain.implement("risk")
    body = b"return [{**r, 'risk': 2} for r in loans]  # caf\xc3\xa9\r"
    written = tool.read_bytes().replace(b"raise NotImplementedError", body)
    tool.write_bytes(written)
    for files, expected in [
        ({"questions.txt": FILES["questions.txt"] + "\nHow many loans are there?"}, []),
        (
            {
                "domain.yaml": glossary.replace("risk", "danger"),
                "questions.txt": "What is the average danger of loans?",
            },
            ["unused-tool"],
        ),
        ({"domain.yaml": "", "questions.txt": "How many loans are there?"}, ["unused-tool"]),
    ]:
        built(tmp_path, files)
        assert [finding.code for finding in domain.findings()] == expected
        assert {path: path.read_bytes() for path in tool.parent.iterdir()} == {tool: written}


def test_a_tool_gets_and_gives_typed_rows(domain, capfd):
    body = "print('noise'); return ({**r, 'risk': r['due'] and r['due'].day} for r in loans)"
    assert rows(with_tool(domain, body), PLAN) == [[1, "2024-01-31", 31.0], [4, None, None]]
    assert capfd.readouterr().out == ""


@pytest.mark.parametrize(
    ("body", "status", "said"),
    [
        ("return [1 / 0]", "error", "tools/risk.py:2: risk raised ZeroDivisionError"),
        ("return None", "error", "should return rows"),
        ("return [{'risk': 1}]", "error", "a row with no 'days'"),
        ("return [{**r, 'risk': 'high'} for r in loans]", "error", "should be number"),
        ("return [{**r, 'risk': 1} for r in loans * 2]", "error", "given 2 rows, and returned 4"),
        ("import os; os._exit(7)", "error", "ended with status 7"),
        ("if loans: raise NotImplementedError", "gap", "risk is a skeleton"),
    ],
)
def test_a_failing_tool_never_reads_as_no_rows(domain, body, status, said):
    reply = with_tool(domain, body).run(PLAN)
    assert reply.status == status
    assert said in reply.result


@pytest.mark.parametrize(
    ("question", "source"), [(FILES["questions.txt"], "recall"), ("Total risk?", "builtin")]
)
def test_a_tool_that_raises_is_an_error_to_one_who_asks(domain, question, source):
    reply = with_tool(domain, "return [1 / 0]").ask(question)
    assert (reply.status, reply.source) == ("error", source)
    assert "risk raised ZeroDivisionError" in reply.result


def test_rows_that_a_tool_drops_are_reported(domain):
    reply = with_tool(domain, "return [{**r, 'risk': 1} for r in loans if r['due']]").run(PLAN)
    assert reply.row_count == 1 and "given 2 rows, and returned 1" in reply.findings[-1]


def test_a_drifted_signature_is_reported(domain):
    write_files(domain.path, {"tools/risk.py": "def risk(loans, readers):\n    return []\n"})
    assert "takes (loans, readers)" in domain.check()[0]
    assert "takes (loans, readers)" in domain.run(PLAN).result
