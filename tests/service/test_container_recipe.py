"""The steps of deploy/Dockerfile, run under a temporary root. No image is built."""

import json
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import httpx
import pytest
from support import PROJECT, run
from support.processes import free_port
from support.replicas import SECRET, bearer
from support.tenant_domain import TOTAL, eventually, total_of

pytestmark = pytest.mark.packaging


def instructions(root, port):
    """Each instruction, with the image's paths moved under `root` and its address to loopback."""
    text = (PROJECT / "deploy/Dockerfile").read_text().replace("\\\n", "")
    text = text.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port))
    text = re.sub(r"/(opt|srv|var)/", lambda found: f"{root}{found[0]}", text)
    return re.findall(r"(?m)^([A-Z]+) (.*)", text)


def contents(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def test_the_recipe_serves_a_domain_that_it_cannot_change(tenants, tmp_path):
    context, root, port = tmp_path / "context", tmp_path / "root", free_port()
    shutil.copytree(tenants, context / "domain")
    assert run("uv", "build", "--wheel", "--out-dir", context / "dist", PROJECT).returncode == 0
    environment = os.environ | {"UV_PYTHON": str(PROJECT / ".venv/bin/python")}
    steps = instructions(root, port)
    for kind, text in steps:
        if kind == "COPY":
            source, target = text.split()
            shutil.copytree(context / source, target)
        elif kind == "ENV":
            environment |= dict(pair.split("=") for pair in text.split())
        elif kind == "VOLUME":
            Path(text).mkdir(parents=True)
        elif kind == "RUN" and not text.startswith("apt-get"):  # That one would change this system.
            done = run("sh", "-c", text, env=environment, cwd=context)
            assert done.returncode == 0, done.stderr

    last = dict(steps)
    assert int(last["USER"]) != 0
    health_check = json.loads(last["HEALTHCHECK"].partition("CMD")[2])
    assert run(*health_check).returncode != 0
    before = contents(root / "srv/domain")
    environment["SPECGEN_JWT_SECRET"] = SECRET
    with subprocess.Popen(json.loads(last["CMD"]), env=environment, cwd=root) as service:
        try:
            eventually(lambda: service.poll() or run(*health_check).returncode == 0)
            body, url = {"question": TOTAL, "conversation": "c"}, f"http://127.0.0.1:{port}/v1/ask"
            reply = httpx.post(url, json=body, headers=bearer(), timeout=120, trust_env=False)
            service.send_signal(signal.SIGTERM)
            assert service.wait(120) == 0
        finally:
            service.kill()
    assert reply.json()["rows"] == [[total_of("t000")]]
    assert contents(root / "srv/domain") == before
    assert (root / "var/lib/specgen/state.sqlite").exists()
