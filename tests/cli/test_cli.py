"""The commands, as a new user meets them."""

import json
import os
import re
import sys

import pytest
from support import built, cli, example, run, write_files

from specgen import SpecgenError

QUESTION = "Which restaurants deliver gourmet pizza within 20 minutes?"
ESTIMATE = (
    'return [{**r, "delivery_time": r["prep_minutes"] + 4 * r["distance_km"]} for r in restaurants]'
)


@pytest.mark.slow
def test_pizza_from_the_gap_to_the_answer(tmp_path):
    root = example("pizza", tmp_path / "pizza").path
    built_once = cli("build", root, "--yes", "--expand", "2")
    assert (built_once.returncode, "delivery_time is a skeleton" in built_once.stdout) == (0, True)
    gap = cli("ask", root, QUESTION)
    assert (gap.returncode, f"specgen implement {root} delivery_time" in gap.stdout) == (1, True)

    assert cli("implement", root, "delivery_time").returncode == 0
    tool = root / "tools" / "delivery_time.py"
    tool.write_text(tool.read_text().replace("raise NotImplementedError", ESTIMATE))
    written = tool.read_bytes()
    reply = json.loads(cli("ask", root, QUESTION, "--json").stdout)
    assert {row[0] for row in reply["rows"]} == {
        "Forno Rosso",
        "Napoli Express",
        "La Margherita",
        "Basil Brothers",
    }

    with (root / "questions.md").open("a") as questions:
        questions.write("- What is the average delivery time by district?\n")
    assert "Seeds:      1 matched, 10 ran" in cli("build", root, "--yes").stdout
    assert cli("check", root).returncode == 0

    settings = (root / "domain.yaml").read_text()
    renamed, dropped = (
        settings.replace("delivery time:", "arrival time:"),
        settings.split("glossary")[0],
    )
    for changed in (renamed, dropped):
        write_files(root, {"domain.yaml": changed})
        assert "tools/delivery_time.py implements no skeleton" in cli("build", root, "--yes").stderr
    assert (tool.read_bytes(), cli("check", root).returncode) == (written, 1)
    assert {path.name for path in tool.parent.iterdir()} == {tool.name, "orders.py"}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (None, "domain: no such folder"),
        ({"data/t.csv": "a\n1\n"}, "there is no question file"),
        ({"questions.md": "# Nothing yet\n"}, "questions.md:1: there are no questions"),
        (
            {"questions.yaml": "- One?\n- question: [Two?\n"},
            "questions.yaml:2: this is not valid YAML",
        ),
        ({"questions.yaml": "- One?\n- answer: 2\n"}, "questions.yaml:2: question is missing"),
        (
            {"questions.txt": "One?", "domain.yaml": "name: a\n b: c\n"},
            "domain.yaml:2: this is not valid",
        ),
        (
            {"questions.txt": "One?", "domain.yaml": "glossary:\n  a: t.b\n"},
            "domain.yaml:2: a: there is no table t",
        ),
    ],
)
def test_bad_input_gives_one_message_and_no_output(tmp_path, files, said):
    root = write_files(tmp_path / "domain", files or {})
    done = cli("build", root, "--yes")
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert said in done.stderr
    assert not any((root / name).exists() for name in ("spec.yaml", "reviews.jsonl", "generated"))


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ("glosary: {}", "Did you mean glossary?"),
        ("glossary: {x: {table: t, fliter: y}}", "Did you mean filter?"),
        ("glossary: {x: {table: t, filter: [>, a, 2]}}", "needs quotes around it"),
        ("glossary: {x: {table: t, filter: '[b, Ford]'}}", "write 'Ford'"),
    ],
)
def test_a_slip_in_the_settings_gets_its_remedy(tmp_path, settings, said):
    with pytest.raises(SpecgenError, match=re.escape(said)):
        built(tmp_path, {"data/t.csv": "a,b\n1,Ford\n", "domain.yaml": settings})


def test_help_imports_nothing_heavy():
    done = cli("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    imported = {line.rpartition("|")[2].strip().split(".")[0] for line in done.stderr.splitlines()}
    assert (done.returncode, "typer" in imported) == (0, True)
    assert not imported & {"langgraph", "openai", "duckdb"}


def test_doctor_names_the_install_command(tmp_path):
    assert cli("doctor").returncode == 0
    done = cli("doctor", env={"PATH": str(tmp_path)})
    assert (done.returncode, "install swi-prolog" in done.stdout) == (1, True)


def test_init_overwrites_nothing(tmp_path):
    assert cli("init", tmp_path).returncode == 0
    write_files(tmp_path, {"questions.md": "Mine?"})
    assert cli("init", tmp_path, "--example", "pizza").returncode == 2
    assert "Did you mean pizza?" in cli("init", tmp_path / "b", "--example", "piza").stderr
    assert (tmp_path / "questions.md").read_text() == "Mine?"


@pytest.mark.slow
def test_files_of_requests_and_conversations(tmp_path):
    built(tmp_path, {"data/loans.csv": "branch\n[bold]North\x1b[2J\nSouth\n"})
    lines = [
        '{"question": "How many loans?"}',
        "not json",
        '{"plan": ["Answer = 1"]}',
        '{"question": 7}',
    ]
    write_files(tmp_path, {"asked.jsonl": "\n".join(lines)})
    done = cli("ask", tmp_path, "--file", tmp_path / "asked.jsonl", "--json")
    statuses = [json.loads(line)["status"] for line in done.stdout.splitlines()]
    assert (done.returncode, statuses) == (0, ["answered", "error", "answered", "error"])

    talk = cli("ask", tmp_path, input="How many loans?\n\nList the branches\n").stdout
    assert "There are 2 loans" in talk and "[bold]North" in talk and "\x1b" not in talk


def test_the_public_api_is_all_there():
    done = run(
        sys.executable, "-c", "from specgen import *; print(Domain.__name__, Reply.__name__)"
    )
    assert done.stdout == "Domain Reply\n"
