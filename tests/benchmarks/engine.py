"""Plans against hand-written SQL, side by side: `python tests/benchmarks/engine.py SHARED_DIR`.

Prints Markdown tables, and exits with 1 if a target of docs/performance.md is missed.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import duckdb
from engine_cases import CASES

import specgen

REPEATS = 9
LIMITS = "limits: {seconds: 900, memory_mb: 16000}"
SQL_ALONE = """
import duckdb, json, sys
connection = duckdb.connect(sys.argv[1], read_only=True)
connection.execute("SET enable_progress_bar = false")
for query in json.loads(sys.argv[2]):
    connection.execute(query).fetchall()
"""
PLANS_ALONE = """
import json, specgen, sys
domain = specgen.Domain(sys.argv[1])
for plan in json.loads(sys.argv[2]):
    assert domain.run(plan).status == "answered"
"""
# The high-water marks of a process and of its children, added up. It needs Linux.
PEAK_MEMORY = """
import os, pathlib
total = 0
for status in pathlib.Path("/proc").glob("[0-9]*/status"):
    fields = dict(line.split(":", 1) for line in status.read_text().splitlines())
    if os.getpid() in (int(fields["Pid"]), int(fields["PPid"])):
        total += int(fields["VmHWM"].split()[0])
print(total // 1024)
"""
missed = []


def make_domain(shared, root, copies):
    shutil.copytree(shared / "data/dabstep/data", root / "data", copy_function=shutil.copyfile)
    (root / "data").chmod(0o755)
    maker = shared / "tools/make_payments.py"
    output_of(sys.executable, maker, root / "data/payments.csv", copies)
    (root / "questions.txt").write_text("How many payments are there?")
    (root / "domain.yaml").write_text(LIMITS)
    specgen.Domain(root).build(yes=True, expand=0)
    return next(root.glob(".specgen/data/*/tables.duckdb"))


def output_of(*command):
    return subprocess.run([*map(str, command)], check=True, capture_output=True, text=True).stdout


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def medians(*actions):
    """Taken in turn, so that a busy moment slows all of them alike. The first round warms up."""
    rounds = [[seconds(action) for action in actions] for _ in range(REPEATS + 1)]
    return [statistics.median(times) for times in zip(*rounds[1:], strict=True)]


def report(holds, *cells):
    print("|", " | ".join(cells), "|", "yes" if holds else "NO", "|", flush=True)
    missed.extend([] if holds else [cells])


def heading(*names):
    print(f"\n| {' | '.join(names)} | Holds |\n|{'---|' * (len(names) + 1)}")


def warm(domain, connection, scale):
    for name, (plan, query) in CASES.items():
        known = json.loads(json.dumps(connection.execute(query).fetchall(), default=float))
        assert domain.run(plan).matches(known), f"{name}: the plan and the SQL disagree"
        ours, theirs = medians(
            lambda plan=plan: domain.run(plan),
            lambda query=query: connection.execute(query).fetchall(),
        )
        limit = 1.25 * theirs + 0.010
        report(ours <= limit, name, scale, *(f"{1000 * t:.1f}" for t in (ours, theirs, limit)))


def as_a_list(domain):
    lazily = medians(*(lambda plan=plan: domain.run(plan) for plan, _ in CASES.values()))
    for (name, (plan, _)), lazy in zip(CASES.items(), lazily, strict=True):
        listed = plan.replace(
            "get_payments(Payments)", "get_payments([H|Rows]), Payments = [H|Rows]"
        )
        start = time.perf_counter()
        assert domain.run(listed).status == "answered"
        eager = time.perf_counter() - start
        report(
            eager >= 100 * lazy,
            name,
            f"{1000 * lazy:.1f}",
            f"{1000 * eager:,.0f}",
            f"{eager / lazy:,.0f}",
        )


def memory(root, database, scale):
    plans, queries = (json.dumps(part) for part in zip(*CASES.values(), strict=True))
    ours = int(output_of(sys.executable, "-c", PLANS_ALONE + PEAK_MEMORY, root, plans))
    theirs = int(output_of(sys.executable, "-c", SQL_ALONE + PEAK_MEMORY, database, queries))
    report(ours <= theirs + 300, scale, str(ours), str(theirs))


def cold(root, database, scale):
    plan, query = CASES["grouping"]
    loaded_at = database.stat().st_mtime_ns
    ours, theirs = medians(
        lambda: output_of(Path(sys.executable).with_name("specgen"), "run", root, plan),
        lambda: output_of(sys.executable, "-c", SQL_ALONE, database, json.dumps([query])),
    )
    holds = ours <= 6 * theirs and database.stat().st_mtime_ns == loaded_at
    report(holds, scale, f"{1000 * ours:.0f}", f"{1000 * theirs:.0f}", f"{ours / theirs:.1f}")


def main(shared, scratch):
    # An installed package has its bytecode, and a checkout may be set never to write any.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(scratch / "bytecode"))
    roots = {f"{copies}x": scratch / str(copies) for copies in (1, 10)}
    databases = {scale: make_domain(shared, root, root.name) for scale, root in roots.items()}
    heading("Warm", "Size", "Plan, ms", "SQL, ms", "Limit, ms")
    for scale, root in roots.items():
        with specgen.Domain(root) as domain, duckdb.connect(databases[scale], True) as connection:
            warm(domain, connection, scale)
    heading("Peak memory", "specgen, MB", "DuckDB, MB")
    for scale, root in roots.items():
        memory(root, databases[scale], scale)
    heading("Cold", "`specgen run`, ms", "Bare Python, ms", "Ratio")
    for scale, root in roots.items():
        cold(root, databases[scale], scale)
    heading("At 1x", "Lazy, ms", "As a list, ms", "Ratio")
    with specgen.Domain(roots["1x"]) as domain:
        as_a_list(domain)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(folder))
    sys.exit(bool(missed))
