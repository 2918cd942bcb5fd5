"""DABstep, the paper's experiment: `python tests/benchmarks/dabstep.py SHARED_DABSTEP_DIR OUT_DIR`.

Builds the domain in OUT_DIR from a model's kept replies and a kept review, and then asks the hard
tasks with no model. Prints the figures, and exits with 1 if one misses its target.

With `--record URL MODEL`, a reply that is not kept yet is asked of that endpoint, and then kept.
"""

import argparse
import json
import os
import shutil
import statistics
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import openai
import yaml

import specgen
from specgen.files.yaml_files import dump_yaml

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support.fake_model import FakeModel, step_of

KEPT = Path(__file__).with_name("dabstep")
REVIEWER = "a language model"
HEADER = """\
# Model-written: a language model's replies to specgen's own prompts, in the order it gave them.
# A design is kept by task id, and without its explanation, which may repeat the task's text.
"""
REPEATS = 3


def tasks_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def lay_out(source, root):
    if root.exists() and any(root.iterdir()) and not (root / "data/payments.csv").exists():
        sys.exit(f"{root} holds something else. Name an empty folder.")
    for stale in ("spec.yaml", "reviews.jsonl"):
        (root / stale).unlink(missing_ok=True)
    shutil.rmtree(root / ".specgen", ignore_errors=True)
    for file in [source / "questions.jsonl", *source.glob("data/*"), *source.glob("docs/*")]:
        copy = root / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    shutil.copyfile(KEPT / "domain.yaml", root / "domain.yaml")
    maker = source.resolve().parents[1] / "tools/make_payments.py"
    subprocess.run([sys.executable, maker, root / "data/payments.csv"], check=True)


class KeptReplies:
    def __init__(self, seeds, record):
        self._ids = {seed["question"]: seed["id"] for seed in seeds}
        self._kept = yaml.safe_load((KEPT / "replies.yaml").read_text(encoding="utf-8"))
        self._asked = Counter()
        self._record = record

    def __call__(self, request):
        step, subject, _ = step_of(request)
        key = step, self._ids.get(subject, subject)
        self._asked[key] += 1
        replies = [entry["reply"] for entry in self._kept if (entry["step"], entry["for"]) == key]
        if len(replies) >= self._asked[key]:
            return replies[self._asked[key] - 1]
        return self._recorded(request, *key) if self._record else 404

    def _recorded(self, request, step, subject):
        url, model = self._record
        client = openai.OpenAI(base_url=url, api_key=os.environ.get("OPENAI_API_KEY", "none"))
        completion = client.chat.completions.create(**request | {"model": model})
        reply = json.loads(completion.choices[0].message.content)
        for plan in reply.get("plans", []):
            plan.pop("explanation", None)
        self._kept.append({"step": step, "for": subject, "reply": reply})
        (KEPT / "replies.yaml").write_text(HEADER + dump_yaml(self._kept), encoding="utf-8")
        return reply


def kept_reviewer():
    """Makes each kept decision once, that on a plan at the final review, and approves the rest."""
    waiting = yaml.safe_load((KEPT / "review.yaml").read_text(encoding="utf-8"))

    def decide(review, submit):
        due = [i.id for i in review.items if i.kind != "plan" or review.stage == "final"]
        kept = {item: waiting.pop(item) for item in due if item in waiting}
        decisions = [
            specgen.Decision(item=item.id, **kept.pop(item.id, {"action": "approve"}))
            for item in review.items
        ]
        submit(decisions, REVIEWER)

    return decide


def build(source, root, record=None):
    lay_out(source, root)
    with FakeModel() as server:
        server.reply_to = KeptReplies(tasks_in(source / "questions.jsonl"), record)
        os.environ["OPENAI_BASE_URL"] = server.url
        try:
            return specgen.Domain(root, model="kept").build(expand=0, reviewer=kept_reviewer())
        finally:
            del os.environ["OPENAI_BASE_URL"]


def warm_seconds(domain, question):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        domain.ask(question)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def main(source, root, record):
    os.environ.pop("SPECGEN_MODEL", None)
    status = build(source, root, record)
    seeds, hard = (tasks_in(source / name) for name in ("questions.jsonl", "hard.jsonl"))
    with specgen.Domain(root) as domain:
        plans = [domain.ask(seed["question"]) for seed in seeds]
        replies = [domain.ask(task["question"]) for task in hard]
        times = [warm_seconds(domain, task["question"]) for task in hard]
    wrong = [
        task["id"]
        for task, reply in zip(hard, replies, strict=True)
        if reply.source != "recall" or not reply.matches(task["answer"])
    ]
    matched = sum(question.status == "matched" for question in status.questions)
    longest = max(len(reply.action) for reply in plans)
    formulas = sum(map(has_formula, plans))
    kinds = Counter(component.kind for component in status.components)
    figures = [
        ("Seeds matched", f"{matched} of {len(seeds)}", matched == len(seeds)),
        ("Components", f"{kinds.total()} {dict(kinds)}", kinds.total() <= 20),
        ("Goals in the longest plan", longest, longest <= 8),
        ("Plans with a formula", formulas, not formulas),
        ("Hard tasks right, by recall", f"{len(hard) - len(wrong)} of {len(hard)}", not wrong),
        ("Warm answer, median", f"{statistics.median(times):.3f} s", True),
        ("Warm answer, slowest", f"{max(times):.3f} s", max(times) < 0.25),
    ]
    print("| Figure | Value | On target |\n|---|---|---|")
    for name, value, holds in figures:
        print(f"| {name} | {value} | {'yes' if holds else 'NO'} |")
    print("\n" + "\n".join(status.evidence.sentences()))
    print("Components:", ", ".join(component.name for component in status.components))
    if wrong:
        print("Not right:", ", ".join(wrong))
    return all(holds for _, _, holds in figures)


def has_formula(reply):
    return any(f" {sign} " in goal for goal in map(unquoted, reply.action) for sign in "+-*/")


def unquoted(goal):
    return "".join(goal.split("'")[::2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="SHARED_DABSTEP_DIR")
    parser.add_argument("root", type=Path, metavar="OUT_DIR")
    parser.add_argument("--record", nargs=2, metavar=("URL", "MODEL"))
    sys.exit(0 if main(**vars(parser.parse_args())) else 1)
