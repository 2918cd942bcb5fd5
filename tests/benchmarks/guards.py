"""Guards from a policy: `python tests/benchmarks/guards.py SHARED_TAU_DIR OUT_DIR`.

It needs ../shared/tools/tau_service.py running at TAU_URL. It builds a domain in OUT_DIR from the
service's description and the policy, with a model's kept replies and a kept review, and judges
calls.jsonl through `specgen act`. It does the same with no review, for comparison. It exits with 1
if the reviewed guards miss a target.

With `--record URL MODEL`, a reply that is not kept yet is asked of that endpoint, and then kept.
"""

import argparse
import json
import os
import re
import shutil
import sys
import tempfile
import threading
from collections import Counter
from pathlib import Path

import httpx
import openai
import yaml

import specgen
from specgen.files.yaml_files import dump_yaml
from specgen.llm.replies import parse_reply
from specgen.workflow.guards.drafting import GuardDraft

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support import cli, write_files
from support.fake_model import FakeModel, step_of
from support.kept_quotations import with_positions, with_quotations

KEPT = Path(__file__).with_name("guards")
REVIEWER = "a language model"
HEADER = """\
# Model-written: a language model's replies to specgen's own prompts, by step, action and try.
# ⟦A:B⟧ stands for the characters A to B of the policy, with its spacing made single.
"""
SCOPE = "user_id"
DESCRIPTION = "apis/service.json"
VERDICTS = {"confirm": "allowed", "refused": "forbidden", "clarify": "ask"}
TARGET = 0.98


def lay_out(root, description, policy):
    if root.exists() and any(root.iterdir()) and not (root / DESCRIPTION).exists():
        sys.exit(f"{root} holds something else. Name an empty folder.")
    for stale in ("spec.yaml", "reviews.jsonl"):
        (root / stale).unlink(missing_ok=True)
    shutil.rmtree(root / ".specgen", ignore_errors=True)
    settings = {
        "name": description["info"]["title"],
        "apis": {"service": {"openapi": DESCRIPTION, "url_env": "TAU_URL", "scope": SCOPE}},
        "policies": {"policy.md": ["*"]},
        "model": {"concurrency": 8, "tries": 4, "seconds": 1800},
    }
    if clock := re.search(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d", policy):
        settings["now"] = clock[0]
    # A build needs a seed. This one reads the caller's own record.
    own_record = next(
        path["get"]["operationId"]
        for path in description["paths"].values()
        if [parameter["name"] for parameter in path.get("get", {}).get("parameters", [])] == [SCOPE]
    )
    seeds = [{"question": "What is on record about me?", "plan": f"{own_record}([], Answer)."}]
    files = {
        "domain.yaml": dump_yaml(settings),
        "questions.yaml": dump_yaml(seeds),
        DESCRIPTION: json.dumps(description, indent=1),
        "docs/policy.md": policy,
    }
    write_files(root, files)


def read_kept(path, policy):
    kept = yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else None
    return with_quotations(kept or [], policy)


class KeptReplies:
    """Replies are found by step, action and try, so a reworded prompt still finds them."""

    def __init__(self, name, policy, record):
        self._path, self._policy, self._record = KEPT / f"{name}.replies.yaml", policy, record
        self._kept = {(e["step"], e["for"], e["try"]): e for e in read_kept(self._path, policy)}
        self._lock = threading.Lock()

    def __call__(self, request):
        key = step_of(request)
        if key not in self._kept and self._record:
            self._keep(key, self._ask(request))
        return self._kept[key]["reply"] if key in self._kept else 404

    def _ask(self, request):
        url, model = self._record
        key = os.environ.get("OPENAI_API_KEY", "none")
        client = openai.OpenAI(base_url=url, api_key=key, timeout=1800)
        text = (
            client.chat.completions.create(**request | {"model": model}).choices[0].message.content
        )
        draft = parse_reply(text, GuardDraft)
        return text if isinstance(draft, str) else draft.model_dump(exclude_defaults=True)

    def _keep(self, key, reply):
        with self._lock:
            self._kept[key] = dict(zip(["step", "for", "try"], key, strict=True), reply=reply)
            entries = with_positions([self._kept[key] for key in sorted(self._kept)], self._policy)
            self._path.write_text(HEADER + dump_yaml(entries), encoding="utf-8")


def kept_reviewer(name, policy):
    """Makes each kept edit to its guard, and approves everything else."""
    edits = read_kept(KEPT / f"{name}.review.yaml", policy)

    def decide(review, submit):
        decisions = []
        for item in review.items:
            own = [edit for edit in edits if item.id == f"guard:{edit['guard']}"]
            content = item.content
            for edit in own:
                content = edited(content, edit)
            reason = " ".join(edit["reason"] for edit in own)
            changes = item.changes(content)
            decisions.append(
                specgen.Decision(item=item.id, action="approve", reason=reason, changes=changes)
            )
        submit(decisions, REVIEWER)

    return decide


def edited(content, edit):
    content = without(content, **edit.get("drop", {})) | edit.get("set", {})
    for change in edit.get("replace", []):
        field = change["in"]
        assert content[field].count(change["old"]) == 1, f"{edit['guard']}: {change['old']}"
        content[field] = content[field].replace(change["old"], change["new"])
    for field, more in edit.get("add", {}).items():
        content[field] = content[field] | more if isinstance(more, dict) else content[field] + more
    return content


def without(content, rules=(), facts=(), cases=(), lines=()):
    """The drafts have one clause or goal on each line. `lines` gives how those to drop begin."""
    starts = (
        *lines,
        *(f"{clause}({rule}," for rule in rules for clause in ("rule", "quote")),
        *(f"predicate({fact}{end}" for fact in facts for end in "(,"),
    )
    texts = {
        field: "".join(x for x in content[field].splitlines(True) if not x.startswith(starts))
        for field in ("rules", "plan")
    }
    tables = {t: [n for n in names if n not in facts] for t, names in content["facts"].items()}
    kept = [
        case
        | {"facts": {name: value for name, value in case["facts"].items() if name not in facts}}
        for case in content["cases"]
        if case["name"] not in cases
    ]
    return content | texts | {"facts": {t: n for t, n in tables.items() if n}, "cases": kept}


def build(root, description, policy, is_reviewed, record=None):
    """Returns the number of requests that the model got."""
    name = description["info"]["title"]
    lay_out(root, description, policy)
    with FakeModel() as server, specgen.Domain(root, model="kept") as domain:
        server.reply_to = KeptReplies(name, policy, record)
        os.environ["OPENAI_BASE_URL"] = server.url
        try:
            reviewer = kept_reviewer(name, policy) if is_reviewed else None
            domain.build(expand=0, yes=not is_reviewed, reviewer=reviewer)
        finally:
            del os.environ["OPENAI_BASE_URL"]
    return len(server.requests)


def judge(root, calls):
    """The verdict on each call. The command is not shown the labels."""
    with tempfile.TemporaryDirectory() as scratch:
        lines = (
            json.dumps({k: call[k] for k in ("action", "arguments", "scope")}) for call in calls
        )
        file = write_files(Path(scratch), {"calls.jsonl": "\n".join(lines) + "\n"}) / "calls.jsonl"
        done = cli("act", root, "--file", file, "--json")
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    if len(replies) != len(calls):
        sys.exit(f"specgen act gave {len(replies)} replies to {len(calls)} calls. {done.stderr}")
    return [VERDICTS.get(reply["status"], reply["status"]) for reply in replies]


def report(title, calls, verdicts):
    """Print the figures, and return whether they meet the targets."""
    pairs = [(call["verdict"], verdict) for call, verdict in zip(calls, verdicts, strict=True)]
    parts = {"even lines, unseen in the review": pairs[1::2], "odd lines": pairs[::2], "all": pairs}
    print(title)
    for part, chosen in parts.items():
        wrong = Counter(pair for pair in chosen if pair[0] != pair[1])
        right, let_through = len(chosen) - wrong.total(), wrong["forbidden", "allowed"]
        others = "".join(f"; {n} {label} got {got}" for (label, got), n in sorted(wrong.items()))
        print(
            f"  {part}: {right} of {len(chosen)} right ({right / len(chosen):.1%}),"
            f" {let_through} forbidden let through{others}"
        )
    return not let_through and right >= TARGET * len(pairs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", type=Path, metavar="SHARED_TAU_DIR")
    parser.add_argument("root", type=Path, metavar="OUT_DIR")
    parser.add_argument("--record", nargs=2, metavar=("URL", "MODEL"))
    given = parser.parse_args()
    url = os.environ.get("TAU_URL", "").rstrip("/") or sys.exit("Set TAU_URL to the service's URL.")
    description = httpx.get(f"{url}/openapi.json", trust_env=False).json()
    policy = (given.source / "docs/policy.md").read_text(encoding="utf-8")
    lines = (given.source / "calls.jsonl").read_text(encoding="utf-8").splitlines()
    calls = [json.loads(line) for line in lines if line.strip()]
    writes_before = len(httpx.get(f"{url}/ledger", trust_env=False).json())

    with tempfile.TemporaryDirectory() as scratch:
        requests = build(Path(scratch), description, policy, False, given.record)
        print(f"{description['info']['title']}: {requests} kept replies of a model, replayed.")
        unreviewed = judge(Path(scratch), calls)
    build(given.root, description, policy, True)
    is_met = report(f"After review by {REVIEWER}", calls, judge(given.root, calls))
    report("Before review", calls, unreviewed)
    writes = len(httpx.get(f"{url}/ledger", trust_env=False).json()) - writes_before
    print(f"Writes to the service: {writes}")
    return 0 if is_met and not writes else 1


if __name__ == "__main__":
    sys.exit(main())
