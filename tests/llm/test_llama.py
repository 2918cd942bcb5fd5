"""A real server and a real, very weak model: every run must still end in a plan or a named gap.

SPECGEN_TEST_GGUF names the model's file. Without it, SmolLM2-135M-Instruct is converted once.
"""

import json
import os
import shutil
import socket
import subprocess
import time
import urllib.request
from pathlib import Path

import pytest
from support import PROJECT, cli, shared, write_files

from specgen import ModelOracle
from specgen.project.storage import read_spec
from specgen.search import Log, choices

pytestmark = pytest.mark.llama
FILES = {
    "data/loans.csv": "branch,days\nNorth,3\nNorth,30\nSouth,12\n",
    "questions.txt": "How many loans are there?",
    "domain.yaml": "model: {prompt_tokens: 7500, reply_tokens: 100, tries: 2, seconds: 1800}",
}


def model_file():
    path = Path(os.environ.get("SPECGEN_TEST_GGUF") or PROJECT / "build" / "smollm2-135m.gguf")
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        whole, partial = path.with_suffix(".f16"), path.with_suffix(".partial")
        convert = [shared("tools/smollm_to_gguf.py"), "HuggingFaceTB/SmolLM2-135M-Instruct"]
        needs = ["--no-project", "--with", "gguf,numpy,huggingface_hub"]
        subprocess.run(["uv", "run", *needs, "python", *convert, whole], check=True)
        subprocess.run(["llama-quantize", whole, partial, "Q8_0"], check=True, capture_output=True)
        whole.unlink()
        partial.rename(path)
    return path


def is_up(address):
    try:
        return urllib.request.urlopen(f"{address}/health", timeout=5).status == 200
    except OSError:
        return False


@pytest.fixture(scope="module", autouse=True)
def server():
    assert shutil.which("llama-server"), "Install llama.cpp, or run: make test-llama"
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = f"--host 127.0.0.1 --port {port} -c 8192 -np 1 -t 1 -fa off --seed 1 --log-disable"
    process = subprocess.Popen(["llama-server", "-m", model_file(), *options.split()])
    try:
        deadline = time.monotonic() + 120
        while not is_up(f"http://127.0.0.1:{port}"):
            assert process.poll() is None and time.monotonic() < deadline, "it did not start"
            time.sleep(0.3)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{port}/v1")
            yield
    finally:
        process.kill()
        process.wait()


def test_build_and_ask_end_in_a_checked_plan_or_a_named_gap(tmp_path):
    write_files(tmp_path, FILES)
    built = cli("build", tmp_path, "--yes", "--expand", 1, "--model", "small")
    assert built.returncode == 0, built.stderr
    for question in read_spec(tmp_path / "spec.yaml").questions:
        print(question)
        assert question.gaps if question.status == "gap" else question.plan

    for question in ("What is the longest loan in the North branch?", "Who wrote Hamlet?"):
        asked = cli("ask", tmp_path, question, "--json", "--model", "small")
        reply = json.loads(asked.stdout)
        print(reply)
        assert reply["usage"]["calls"] in (1, 2) and reply["usage"]["input_tokens"] > 1000
        if reply["status"] == "answered":
            again = cli("run", tmp_path, ", ".join(reply["action"]), "--json")
            assert json.loads(again.stdout)["rows"] == reply["rows"]
        else:
            assert (asked.returncode, reply["rows"]) == (1, [])
            assert reply["findings"] if reply["status"] == "clarify" else reply["gaps"]


def test_a_weak_oracle_still_offers_every_option_once():
    assert sorted(choices("+-*", ModelOracle("small"), "Which gives 2 ? 4 = 8?", Log())) == [*"*+-"]
