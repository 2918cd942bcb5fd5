"""Measure the agent on public questions, with a model that answers through files.

Usage: relay.py SHARED FOLDER DOMAIN...

Each domain of SHARED/data is built with no model and no expansion, and its test.jsonl is then
evaluated against SHARED/tools/relay_model.py. The model reads FOLDER/exchange/<hash>.request.md,
and nothing else, and writes <hash>.reply.txt beside it. FOLDER/exchange/DONE appears at the end.
Replies that are already there are served at once, so a second run asks only what has changed.
Each domain's verdicts and logs go to FOLDER/<domain>.json.
"""

import os
import runpy
import shutil
import sys
import tempfile
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.server import ThreadingHTTPServer
from pathlib import Path

from specgen import Domain

SETTINGS = "model: {concurrency: 64, seconds: 1800}\n"


def measure(shared, name, folder):
    source = shared / "data" / name
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / name
        for file in (f for f in source.rglob("*") if f.is_file() and f.name != "test.jsonl"):
            copy = root / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
        (root / "domain.yaml").write_text(SETTINGS)
        Domain(root).build(yes=True, expand=0)
        with Domain(root, model="relay") as domain:
            evaluation = domain.evaluate(source / "test.jsonl")
    (folder / f"{name}.json").write_text(evaluation.model_dump_json(indent=1))
    # The data's own scorer ignores order, but allows at most two columns to spare.
    scorer = runpy.run_path(str(shared / "tools" / "score.py"))
    cases = zip(scorer["read_lines"](source / "test.jsonl"), evaluation.cases, strict=True)
    scored = Counter(scorer["outcome"](case, graded.reply.model_dump()) for case, graded in cases)
    recalled = sum(case.reply.source == "recall" for case in evaluation.cases)
    return (
        f"{name}\n  specgen eval: {evaluation.counts}\n  score.py: {dict(scored)}\n"
        f"  right at the first try: {evaluation.right_at_first_try}, by recall: {recalled},"
        f" model calls: {evaluation.usage.calls}"
    )


def main(shared, folder, names):
    relay = runpy.run_path(str(shared / "tools" / "relay_model.py"))["Relay"]
    relay.folder, relay.log_message = folder / "exchange", lambda *_: None
    relay.folder.mkdir(parents=True, exist_ok=True)
    (relay.folder / "DONE").unlink(missing_ok=True)
    ThreadingHTTPServer.request_queue_size = 256
    server = ThreadingHTTPServer(("127.0.0.1", 0), relay)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    for name in ("SPECGEN_MODEL", "OPENAI_API_KEY"):
        os.environ.pop(name, None)
    os.environ["OPENAI_BASE_URL"] = f"http://127.0.0.1:{server.server_port}/v1"
    try:
        with ThreadPoolExecutor() as pool:
            for report in pool.map(lambda name: measure(shared, name, folder), names):
                print(report, flush=True)
    finally:
        (relay.folder / "DONE").touch()


if __name__ == "__main__":
    if len(sys.argv) < 4:
        sys.exit(__doc__)
    main(Path(sys.argv[1]), Path(sys.argv[2]), sys.argv[3:])
