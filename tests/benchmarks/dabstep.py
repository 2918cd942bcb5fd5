"""DABstep, the paper's experiment: `python tests/benchmarks/dabstep.py SHARED_DABSTEP_DIR OUT_DIR`.

Builds the domain in OUT_DIR from a model's kept replies, approves everything, and then asks the
hard tasks with no model. Prints the figures, and exits with 1 if a hard task gets a wrong answer.

With `--live FOLDER`, a model answers afresh through SHARED/tools/relay_model.py, and its replies
replace the kept ones. It reads FOLDER/<hash>.request.md, and nothing else, and writes
<hash>.reply.txt beside it. FOLDER/DONE appears when the build has ended.
"""

import argparse
import json
import os
import runpy
import shutil
import statistics
import subprocess
import sys
import threading
import time
from collections import Counter
from contextlib import contextmanager, nullcontext, suppress
from http.server import ThreadingHTTPServer
from pathlib import Path

import openai
import yaml

import specgen
from specgen.files.yaml_files import dump_yaml

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support.fake_model import FakeModel, step_of

KEPT = Path(__file__).with_name("dabstep")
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


class Replies:
    """Serves the kept replies. Given a live model's client, it asks that and keeps what it says."""

    def __init__(self, seeds, live=None):
        self._ids = {seed["question"]: seed["id"] for seed in seeds}
        self._live, self._file = live, KEPT / "replies.yaml"
        self._kept = [] if live else yaml.safe_load(self._file.read_text(encoding="utf-8"))
        self.asked = Counter()

    def __call__(self, request):
        step, subject, _ = step_of(request)
        key = step, self._ids.get(subject, subject)
        self.asked[key] += 1
        if self._live:
            self._keep(request, *key)
        replies = [entry["reply"] for entry in self._kept if (entry["step"], entry["for"]) == key]
        return replies[self.asked[key] - 1] if len(replies) >= self.asked[key] else 404

    def _keep(self, request, step, subject):
        reply = self._live.chat.completions.create(**request).choices[0].message.content
        with suppress(ValueError):  # A reply that is not JSON is kept as it is.
            reply = json.loads(reply)
            for plan in reply.get("plans", []):
                plan.pop("explanation", None)
        self._kept.append({"step": step, "for": subject, "reply": reply})
        self._file.write_text(HEADER + dump_yaml(self._kept), encoding="utf-8")


@contextmanager
def live_model(source, folder):
    relay = runpy.run_path(str(source.resolve().parents[1] / "tools/relay_model.py"))["Relay"]
    relay.folder, relay.log_message = folder, lambda *_: None
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "DONE").unlink(missing_ok=True)
    server = ThreadingHTTPServer(("127.0.0.1", 0), relay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    url = f"http://127.0.0.1:{server.server_port}/v1"
    try:
        yield openai.OpenAI(base_url=url, api_key="none", timeout=None)
    finally:
        (folder / "DONE").touch()
        server.shutdown()


def build(source, root, replies=None):
    lay_out(source, root)
    with FakeModel() as server:
        server.reply_to = replies or Replies(tasks_in(source / "questions.jsonl"))
        os.environ["OPENAI_BASE_URL"] = server.url
        try:
            with specgen.Domain(root, model="kept") as domain:
                return domain.build(expand=0, yes=True)
        finally:
            del os.environ["OPENAI_BASE_URL"]


def warm_seconds(domain, question):
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        domain.ask(question)
        times.append(time.perf_counter() - start)
    return statistics.median(times)


def verdict(task, reply):
    if reply.status != "answered":
        return "unanswered"
    return "right" if reply.matches(task["answer"]) else "wrong"


def main(source, root, live):
    os.environ.pop("SPECGEN_MODEL", None)
    seeds, hard = (tasks_in(source / name) for name in ("questions.jsonl", "hard.jsonl"))
    with live_model(source, live) if live else nullcontext() as client:
        model = Replies(seeds, client)
        status = build(source, root, model)
    with specgen.Domain(root) as domain:
        plans = [domain.ask(seed["question"]) for seed in seeds]
        replies = [domain.ask(task["question"]) for task in hard]
        times = [warm_seconds(domain, task["question"]) for task in hard]
    verdicts = {task["id"]: verdict(task, r) for task, r in zip(hard, replies, strict=True)}
    counts = Counter(verdicts.values())
    matched = [question.id for question in status.questions if question.status == "matched"]
    tries = Counter(model.asked["Design", seed] for seed in matched)
    kinds = Counter(component.kind for component in status.components)
    figures = {
        "Seeds matched": f"{len(matched)} of {len(seeds)}",
        "Of those, by the number of tries (0 is recall)": dict(sorted(tries.items())),
        "Model calls": model.asked.total(),
        "Components": f"{kinds.total()} {dict(kinds)}",
        "Goals in the longest plan": max(len(reply.action) for reply in plans),
        "Plans with a formula": sum(map(has_formula, plans)),
        f"The {len(hard)} hard tasks, with no model": dict(counts),
        "Of those, answered by recall": sum(
            reply.source == "recall" and reply.status == "answered" for reply in replies
        ),
        "Warm answer, median": f"{statistics.median(times):.3f} s",
        "Warm answer, slowest": f"{max(times):.3f} s",
    }
    print("| Figure | Value |\n|---|---|")
    for name, value in figures.items():
        print(f"| {name} | {value} |")
    print("\n" + "\n".join(status.evidence.sentences()))
    print("Components:", ", ".join(component.name for component in status.components))
    print("Seeds not matched:", [seed["id"] for seed in seeds if seed["id"] not in matched])
    print("Tasks not right:", {task: v for task, v in verdicts.items() if v != "right"})
    return not counts["wrong"]


def has_formula(reply):
    return any(f" {sign} " in goal for goal in map(unquoted, reply.action) for sign in "+-*/")


def unquoted(goal):
    return "".join(goal.split("'")[::2])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="SHARED_DABSTEP_DIR")
    parser.add_argument("root", type=Path, metavar="OUT_DIR")
    parser.add_argument("--live", type=Path, metavar="FOLDER")
    sys.exit(0 if main(**vars(parser.parse_args())) else 1)
