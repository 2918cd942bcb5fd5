"""The kernel can say what the SQL of the public sets says: plans against their known answers."""

import json
import sys
from pathlib import Path

import pytest
import yaml
from support import built, copy_shared, run, shared

pytestmark = pytest.mark.slow
PLANS = yaml.safe_load(Path(__file__).with_name("shared_plans.yaml").read_text(encoding="utf-8"))


def label(entry):
    place = f"line {entry['line']}" if "line" in entry else f"id {entry['id']}"
    return f"{entry['set']}/{entry['file']} {place}"


def known_answers(entry):
    text = shared(f"data/{entry['set']}/{entry['file']}").read_text(encoding="utf-8")
    questions = [json.loads(line) for line in text.splitlines()]
    if "line" in entry:
        question = questions[entry["line"] - 1]
    else:
        [question] = [each for each in questions if each["id"] == entry["id"]]
    return [question["answer"], *question.get("also", [])]


def write_payments(path):
    made = run(sys.executable, shared("tools/make_payments.py"), path)
    assert made.returncode == 0, made.stderr
    # The plans need one merchant's payments. A sample of the rest keeps the build quick.
    header, *lines = path.read_text().splitlines(keepends=True)
    kept = [line for n, line in enumerate(lines) if n % 50 == 0 or "Belles_cookbook_store" in line]
    path.write_text("".join([header, *kept]))


def built_set(name, root):
    copy_shared(name, root)
    (root / "questions.jsonl").unlink()  # `built` writes one trivial seed instead.
    if name == "dabstep":
        write_payments(root / "data/payments.csv")
    return built(root, {})


def test_there_are_plans_for_at_least_forty_different_questions():
    assert len({label(entry) for entry in PLANS}) == len(PLANS) >= 40


# One test a set, so that each is built once however the tests are shared among workers.
@pytest.mark.parametrize("name", sorted({entry["set"] for entry in PLANS}))
def test_plans_give_the_known_answers(name, tmp_path):
    wrong = []
    with built_set(name, tmp_path) as domain:
        for entry in (each for each in PLANS if each["set"] == name):
            reply = domain.run(entry["plan"])
            # `matches` compares sets of rows, so the lengths catch repeated ones.
            if not any(
                reply.matches(known) and len(known) == reply.row_count
                for known in known_answers(entry)
            ):
                wrong.append(f"{label(entry)}: {reply.status}: {reply.result} {reply.rows[:5]}")
    assert not wrong, "\n".join(wrong)
