"""Recording a model's replies to a build, in the form that `FakeModel.replay` reads."""

import os
import threading
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import ThreadingHTTPServer

import httpx
import yaml
from support.fake_model import FakeModel, step_of

from specgen.apis.tool_lists import refresh_tool_lists
from specgen.data.catalog import open_catalog
from specgen.data.documents import Documents
from specgen.llm.client import ModelClient
from specgen.llm.usage import Meter
from specgen.planning.model.designer import Designer
from specgen.planning.model.gate import ModelGate
from specgen.project.folder import Folder
from specgen.project.seeds import read_seeds
from specgen.project.templates import Templates
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.inputs.reconcile import with_inputs

HEADER = """\
# Model-written: a language model's replies to specgen's real prompts, kept word for word.
# They are found by step, question and try, so that they outlive a reworded prompt.
"""


@contextmanager
def recording(path, endpoints, named=str):
    """Serve the replies that `path` holds. Any other is asked of one of `endpoints`, and kept.

    `named` gives what stands for a question there.
    """
    entries = yaml.safe_load(path.read_text(encoding="utf-8")) if path.exists() else []
    kept = {(e["step"], e["question"], e["try"]): e["reply"] for e in entries}
    lock = threading.Lock()

    def reply_to(request):
        step, question, number = step_of(request)
        key = step, named(question), number
        if key not in kept and endpoints:
            endpoint = endpoints[zlib.crc32(question.encode()) % len(endpoints)]
            reply = httpx.post(f"{endpoint}/chat/completions", json=request, timeout=1800).json()
            with lock:
                kept[key] = reply["choices"][0]["message"]["content"]
                _write(path, kept)
        return kept.get(key, 404)

    ThreadingHTTPServer.request_queue_size = 256
    with FakeModel() as model:
        model.reply_to = reply_to
        os.environ["OPENAI_BASE_URL"] = model.url
        yield model


def design_each_seed_alone(root):
    """Ask about all the seeds at once. A build asks in turn, and then finds the replies kept."""
    folder = Folder.open(root)
    refresh_tool_lists(folder)
    catalog, seeds = open_catalog(folder), read_seeds(root)
    with open_bench(folder, catalog) as bench:
        spec = with_inputs(approved_spec(folder), folder, seeds, catalog, bench)
        meter = Meter(folder.settings.model.but(concurrency=len(seeds), seconds=1800))
        gate = ModelGate(ModelClient("kept", meter=meter), bench, Templates(folder.templates))
        designer = Designer(gate, bench, Documents(folder))
        with ThreadPoolExecutor(len(seeds)) as pool:
            list(pool.map(lambda seed: designer.design(spec, seed, [seed]), spec.seeds))


def _write(path, kept):
    entries = [
        {"step": step, "question": question, "try": number, "reply": reply}
        for (step, question, number), reply in sorted(kept.items())
    ]
    text = yaml.safe_dump(entries, sort_keys=False, allow_unicode=True, width=100)
    path.write_text(HEADER + text, encoding="utf-8")
