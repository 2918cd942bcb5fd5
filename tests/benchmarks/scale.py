"""Building and asking at scale: `python tests/benchmarks/scale.py SHARED_DIR [COPIES ...]`.

Prints a Markdown table, and exits with 1 if a target of docs/performance.md is missed. It needs
about 70 MB of disk for each copy of the payments.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

ROWS_IN_A_COPY = 138_236
MOST_MB = 4000
MOST_SLOWDOWN = 1.2
SEED = "How many payments are there?"
QUESTION = "How many payments are there for each card scheme?"
SPECGEN = Path(sys.executable).with_name("specgen")


def megabytes(pid):
    """The high-water marks of a process and of its descendants, added up. It needs Linux."""
    try:
        status = Path(f"/proc/{pid}/status").read_text()
        tasks = Path(f"/proc/{pid}/task").glob("*/children")
        children = [child for task in tasks for child in task.read_text().split()]
        return int(status.split("VmHWM:")[1].split()[0]) / 1024 + sum(map(megabytes, children))
    except (OSError, IndexError):  # it has just ended
        return 0


def measured(*arguments):
    """Its output, seconds on the clock, seconds of CPU, and peak memory."""
    start, before, peak = time.perf_counter(), os.times(), 0
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen([SPECGEN, *arguments], stdout=output)
        while process.poll() is None:
            peak = max(peak, megabytes(process.pid))
            time.sleep(0.05)
        assert process.returncode == 0, arguments
        after = os.times()
        cpu = sum(after[2:4]) - sum(before[2:4])
        output.seek(0)
        return output.read(), time.perf_counter() - start, cpu, peak


def build_and_ask(shared, copies):
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        (root / "data").mkdir()
        (root / "questions.txt").write_text(SEED)
        maker = [sys.executable, shared / "tools/make_payments.py"]
        subprocess.run([*maker, root / "data/payments.csv", str(copies)], check=True)
        _, *build = measured("build", root, "--yes", "--expand", "0")
        reply, *ask = measured("ask", root, QUESTION, "--json")
    assert sum(row[-1] for row in json.loads(reply)["rows"]) == ROWS_IN_A_COPY * copies
    figures = " | ".join(f"{figure:,.1f}" for figure in (*build, *ask))
    print(f"| {ROWS_IN_A_COPY * copies:,} | {figures} |", flush=True)
    return copies, build[0] + ask[0], max(build[2], ask[2])


def main(shared, *sizes):
    print("| Rows | Build, s | CPU, s | MB | Ask, s | CPU, s | MB |\n" + "|---" * 7 + "|")
    runs = [build_and_ask(Path(shared), int(copies)) for copies in sizes or (10, 100)]
    missed = [f"{peak:,.0f} MB at {copies}x" for copies, _, peak in runs if peak >= MOST_MB]
    for (few, short, _), (many, long, _) in pairwise(runs):
        print(f"\n{many}x takes {long / short:.1f} times as long as {few}x.")
        if long / short > MOST_SLOWDOWN * many / few:
            missed.append(f"the time at {many}x")
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
