"""What the design loop saves: `python tests/benchmarks/reuse.py SHARED_DIR OUT_DIR [DOMAIN...]`.

Each domain's questions are planned twice by a model: each seed alone, and in a build. On one domain
the model then answers held-out questions, with the build's tools and without. Prints the figures,
and exits with 1 if minimizing changed a result.

It replays the replies kept in reuse/, and calls no model. With `--record URL MODEL`, a reply that
is not kept yet is asked of that endpoint, and then kept.
"""

import argparse
import json
import os
import shutil
import sys
import threading
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from http.server import ThreadingHTTPServer
from pathlib import Path
from unittest import mock

import openai
import yaml

import specgen
from specgen.data.catalog import open_catalog
from specgen.data.documents import Documents
from specgen.files.yaml_files import dump_yaml
from specgen.llm.client import ModelClient
from specgen.llm.usage import Meter
from specgen.planning.model.designer import Designer
from specgen.planning.model.gate import ModelGate
from specgen.project.folder import Folder
from specgen.project.seeds import read_seeds
from specgen.project.templates import Templates
from specgen.spec.reports.evidence import evidence
from specgen.spec.reports.needed import needed
from specgen.text.names import question_id
from specgen.workflow import steps
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.minimize.merge import shape_of
from specgen.workflow.minimize.rewriter import Rewriter, visible_result
from specgen.workflow.review.rulings import Rulings

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))
from support.fake_model import FakeModel, completion, step_of

KEPT = Path(__file__).with_name("reuse")
SEEDS = yaml.safe_load((KEPT / "seeds.yaml").read_text(encoding="utf-8"))
HELD_OUT_ON, EXPANSION, TARGET = "defog_ewallet", 2, 0.3
SETTINGS = "model: {concurrency: 32, seconds: 3600}\nlimits: {seconds: 120}\n"
HEADER = """\
# Model-written: a language model's replies to specgen's own prompts, without their prose, which may
# repeat a question. Each is kept by arm, step, the id of its seed or question, and try.
"""


class KeptReplies:
    """A request names its arm in the place of a model. The arms share each seed's expansion."""

    def __init__(self, file, record):
        self._file, self._record = file, record
        self._kept = yaml.safe_load(file.read_text(encoding="utf-8")) if file.exists() else {}
        self._asking, self._writing = defaultdict(threading.Lock), threading.Lock()
        self.replayed = set(self._kept)
        self.served = set()

    def __call__(self, request):
        step, subject, attempt = step_of(request)
        arm = "both" if step == "Expansion" else request["model"]
        key = f"{arm} {step} {question_id(subject)} {attempt}"
        with self._asking[key]:
            if key not in self._kept and self._record:
                self._keep(key, request)
        if key not in self._kept:
            # A controller that only today's passes make keeps the name that they gave it.
            return {"names": []} if step == "Names" else 404
        self.served.add(key)
        sent, received = self._kept[key]["tokens"]
        usage = {"prompt_tokens": sent, "completion_tokens": received}
        return completion(self._kept[key]["reply"], usage=usage | {"total_tokens": sent + received})

    def _keep(self, key, request):
        url, model = self._record
        api_key = os.environ.get("OPENAI_API_KEY", "none")
        client = openai.OpenAI(base_url=url, api_key=api_key, timeout=3600)
        answer = client.chat.completions.create(**request | {"model": model})
        tokens = [answer.usage.prompt_tokens, answer.usage.completion_tokens]
        reply = without_prose(answer.choices[0].message.content)
        with self._writing:
            self._kept[key] = {"tokens": tokens, "reply": reply}
            text = HEADER + dump_yaml(dict(sorted(self._kept.items())))
            self._file.write_text(text, encoding="utf-8")

    def provenance(self):
        replayed = len(self.served & self.replayed)
        return f"{replayed} replies were replayed, and {len(self.served) - replayed} were live."


def without_prose(text):
    try:
        reply = json.loads(text)
    except ValueError:
        return text
    for part in (reply, *reply.get("plans", [])):
        for field in ("explanation", "findings", "plan", "result", "evaluation", "standalone"):
            part.pop(field, None)
    return reply


def lay_out(source, root):
    shutil.rmtree(root, ignore_errors=True)
    for file in (*source.glob("data/*"), *source.glob("db/*"), *source.glob("docs/*")):
        copy = root / ("docs" if file.parent.name == "docs" else "data") / file.name
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    own = [line for file in source.glob("questions.jsonl") for line in lines_of(file)]
    more = [json.dumps({"question": text}) for text in SEEDS[source.name]]
    (root / "questions.jsonl").write_text("\n".join([*own, *more]), encoding="utf-8")
    (root / "domain.yaml").write_text(SETTINGS, encoding="utf-8")
    return root


def lines_of(file):
    return file.read_text(encoding="utf-8").splitlines()


def needed_parts(spec):
    return [spec.component(name) for name in needed(spec)]


def planned_alone(root):
    """Plan each seed with its expansion, against the tables and no other seed's work.

    Returns how many questions got a plan, what they need by kind, and the sum over the seeds.
    """
    folder = Folder.open(root)
    catalog = open_catalog(folder)
    with open_bench(folder, catalog) as bench:
        client = ModelClient("alone", meter=Meter(folder.settings.model))
        gate = ModelGate(client, bench, Templates(folder.templates))
        model, empty = Designer(gate, bench, Documents(folder)), approved_spec(folder)
        loop = steps.Steps(folder, read_seeds(root), catalog, empty, bench, model, False)
        start = loop.load(EXPANSION, Rulings([]))

        def plan(seed):
            return loop.plan(loop.expand(start, seed.id)[0], seed.id, lambda _: None)[0]

        with ThreadPoolExecutor(len(start.seeds)) as pool:
            specs = list(pool.map(plan, start.seeds))
        parts, rewriter = [c for spec in specs for c in needed_parts(spec)], Rewriter(bench, empty)
        # Tables and views count once, and so do controllers that differ only in their names.
        different = {
            shape_of(c, rewriter)[0] if c.kind == "controller" and c.clause else c.name: c.kind
            for c in parts
        }
    planned = sum(q.has_sound_plan for spec in specs for q in spec.questions)
    return planned, Counter(different.values()), len(parts)


def built(root):
    """Build the domain. Returns its spec, what was drafted by kind, and the results that differ."""
    results, drafted, minimize = {}, {}, steps.minimize

    def noting(spec, rewriter, passes):
        for question in (q for q in spec.questions if q.plan and q.id not in results):
            results[question.id] = visible_result(rewriter.bench.run(spec, question.plan))
            drafted.update({name: spec.component(name).kind for name in question.uses})
        return minimize(spec, rewriter, passes)

    with mock.patch.object(steps, "minimize", noting):
        specgen.Domain(root, model="reuse").build(yes=True, expand=EXPANSION)
    folder = Folder.open(root)
    spec = approved_spec(folder)
    with open_bench(folder, open_catalog(folder)) as bench:
        changed = [
            key
            for key, result in results.items()
            if result != visible_result(bench.run(spec, spec.question(key).plan))
        ]
    return spec, Counter(drafted.values()), changed


def answered(root, arm, file):
    if arm == "without":
        specgen.Domain(root).build(yes=True, expand=0)
    with specgen.Domain(root, model=arm) as domain:
        graded = domain.evaluate(file)
    right, wrong = graded.counts["right"], graded.counts["wrong"] + graded.counts["invented"]
    tools = {controller.name for controller in approved_spec(Folder.open(root)).controllers}
    calling = sum(
        any(goal.partition("(")[0] in tools for goal in case.reply.action) for case in graded.cases
    )
    errors, usage = graded.counts["error"], graded.usage
    return (
        f"| {arm} | {len(tools)} | {calling} | {right} | {wrong}"
        f" | {len(graded.cases) - right - wrong - errors} | {errors}"
        f" | {usage.calls} | {usage.input_tokens:,} | {usage.output_tokens:,} |"
    )


def show_sizes(alone, build):
    (planned, separate, summed), (spec, drafted, changed) = alone, build
    minimized = Counter(component.kind for component in needed_parts(spec))
    in_build = sum(question.has_sound_plan for question in spec.questions)
    print(f"| Arm | Planned, of {len(spec.questions)} | Tables | Views | Controllers | In all |")
    print("|---|--:|--:|--:|--:|--:|")
    for arm, count, kinds in (
        ("Each seed alone", planned, separate),
        ("With reuse", in_build, drafted),
        ("Minimized", in_build, minimized),
    ):
        cells = [arm, count, kinds["model"], kinds["view"], kinds["controller"], kinds.total()]
        print("|", " | ".join(map(str, cells)), "|")
    saved = 1 - minimized.total() / separate.total()
    verdict = "meets" if saved >= TARGET else "MISSES"
    print(f"\nThe build needs {saved:.0%} fewer, which {verdict} the target of {TARGET:.0%}.")
    print(f"With nothing counted once, the seeds alone need {summed}.")
    print(f"Results that minimizing changed: {len(changed)}.")
    print("The build's own report:", *evidence(spec).sentences(), flush=True)


def measure(source, out, record):
    print(f"\n## {source.name}\n", flush=True)
    designs = KeptReplies(KEPT / f"{source.name}.yaml", record)
    answers = KeptReplies(KEPT / "held_out.yaml", record)
    is_asked, file = source.name == HELD_OUT_ON, source / "test.jsonl"
    with FakeModel() as server, ThreadPoolExecutor() as pool:
        server.reply_to = lambda r: (answers if r["model"] in ("with", "without") else designs)(r)
        os.environ["OPENAI_BASE_URL"] = server.url
        alone = pool.submit(planned_alone, lay_out(source, out / "alone"))
        bare = is_asked and pool.submit(answered, lay_out(source, out / "bare"), "without", file)
        build = built(lay_out(source, out / "built"))
        show_sizes(alone.result(), build)
        print(designs.provenance(), flush=True)
        if is_asked:
            rows = [answered(out / "built", "with", file), bare.result()]
            print(
                "\n| Tools | Controllers | Plans that call one | Right | Wrong | No answer | Errors"
                " | Calls | Tokens in | Tokens out |\n|---" + "|--:" * 9 + "|"
            )
            print(*rows, "", answers.provenance(), sep="\n")
    _, _, changed = build
    return not changed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("shared", type=Path, metavar="SHARED_DIR")
    parser.add_argument("out", type=Path, metavar="OUT_DIR")
    parser.add_argument("domains", nargs="*", metavar="DOMAIN", default=list(SEEDS))
    parser.add_argument("--record", nargs=2, metavar=("URL", "MODEL"))
    given = parser.parse_args()
    os.environ.pop("SPECGEN_MODEL", None)
    ThreadingHTTPServer.request_queue_size = 256
    held = [measure(given.shared / "data" / d, given.out / d, given.record) for d in given.domains]
    sys.exit(0 if all(held) else 1)
