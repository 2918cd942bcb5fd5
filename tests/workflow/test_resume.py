"""After `kill -9` at any point, the next build ends as an unbroken one does."""

import json
import os
import sys
from pathlib import Path

import pytest
from support import run, snapshot, write_files
from support.fake_model import FakeModel, step_of

from specgen import Domain
from specgen.text.names import question_id

pytestmark = pytest.mark.slow
SEEDS = ["What is the fine per day?", "What is it at North?"]
FILES = {
    "domain.yaml": "name: library",
    "data/loans.csv": "branch,days,fine,due\nNorth,3,0.10,2024-01-31\nSouth,12,1.70,2024-02-29\n",
    "questions.yaml": f"- {{question: '{SEEDS[0]}', answer: 0.12}}\n- {SEEDS[1]}",
}
DAILY_FINE = {
    "kind": "controller",
    "name": "daily_fine",
    "definition": "Fines over days.",
    "inputs": [{"name": "loans", "type": "table"}],
    "output": {"name": "rate", "type": "table"},
    "clause": "daily_fine(L, R) :- summarize(L, [], [rate = sum(fine) / sum(days)], R).",
}
# Set KILL_POINTS=all to try every one, which takes some minutes.
FRACTIONS = [0.06, 0.2, 0.33, 0.47, 0.6, 0.72, 0.85, 0.99]


def scripted(request):
    step, seed, _ = step_of(request)
    if step == "Expansion":
        return {"questions": [f"{seed} And in 2024?"]}
    action = ["query_data(loans, [=<, due, '2024-02-29'], [], L)", "daily_fine(L, Answer)"]
    plans = [{"id": question_id(q), "action": action} for q in (seed, f"{seed} And in 2024?")]
    return {"components": [DAILY_FINE] * (seed == SEEDS[0]), "plans": plans}


def dying_build(root, url, step):
    script = Path(__file__).with_name("dying_build.py")
    return run(
        sys.executable,
        script,
        write_files(root, FILES),
        step,
        env=os.environ | {"OPENAI_BASE_URL": url},
    )


def decisions(root):
    lines = (root / "reviews.jsonl").read_text().splitlines()
    return [json.loads(line) | {"at": ""} for line in lines]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    root = tmp_path_factory.mktemp("unbroken")
    with FakeModel() as model:
        model.reply_to = scripted
        steps = int(dying_build(root, model.url, 10**6).stdout)
    return root, steps, len(model.requests)


@pytest.mark.parametrize("fraction", ["all"] if os.environ.get("KILL_POINTS") else FRACTIONS)
def test_a_killed_build_goes_on(unbroken, model, tmp_path, fraction):
    whole, steps, calls = unbroken
    model.reply_to = scripted
    for step in range(1, steps + 1) if fraction == "all" else [round(fraction * steps)]:
        root = tmp_path / str(step)
        model.requests.clear()
        assert dying_build(root, model.url, step).returncode == -9
        Domain(root, model="kept").build(yes=True, expand=1)
        assert snapshot(root) == snapshot(whole), step
        assert decisions(root) == decisions(whole), step
        assert len(model.requests) == calls == 4, step


def test_pausing_at_every_review_changes_no_byte(unbroken, model, tmp_path):
    model.reply_to = scripted
    write_files(tmp_path, FILES)
    while waiting := Domain(tmp_path, model="kept").build(expand=1).waiting:
        Domain(tmp_path).decide(waiting, waiting.approve_all(), by="Robin")
    paused = snapshot(tmp_path)

    straight = write_files(tmp_path / "straight", FILES)
    approve = lambda review, submit: submit(review.approve_all(), "Robin")  # noqa: E731
    Domain(straight, model="kept").build(expand=1, reviewer=approve)
    assert paused == snapshot(straight)
    assert len(model.requests) == 2 * unbroken[2]
