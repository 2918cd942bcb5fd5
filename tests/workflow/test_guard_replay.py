"""The kept drafts and review of two public policies still give guards that meet their targets."""

import os
import sys

import pytest
from support import PROJECT, run, shared
from support.processes import free_port, serving


@pytest.mark.slow
@pytest.mark.parametrize("name", ["retail", "airline"])
def test_the_benchmark_meets_its_targets_on_a_sample_of_the_calls(name, tmp_path):
    source, sample, port = shared(f"data/tau_{name}"), tmp_path / "sample", free_port()
    (sample / "docs").mkdir(parents=True)
    (sample / "docs/policy.md").write_bytes((source / "docs/policy.md").read_bytes())
    calls = (source / "calls.jsonl").read_bytes().splitlines(keepends=True)
    (sample / "calls.jsonl").write_bytes(b"".join(calls[::9]))
    with serving([sys.executable, shared("tools/tau_service.py"), name, port], port) as url:
        script = PROJECT / "tests/benchmarks/guards.py"
        done = run(
            sys.executable, script, sample, tmp_path / "out", env=os.environ | {"TAU_URL": url}
        )
    assert done.returncode == 0, done.stdout + done.stderr
