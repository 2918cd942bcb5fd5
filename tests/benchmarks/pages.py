"""How the review and graph pages scale: `python tests/benchmarks/pages.py`. It needs Chromium.

Prints a Markdown table, and exits with 1 if ten times the domain takes over twelve times as long.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

import specgen
from specgen.files.yaml_files import dump_yaml

REPEATS = 5


def lay_out(root, questions, components):
    """A table for every nine controllers, waiting at its final review."""
    tables = [f"loans_{n}" for n in range(components // 10)]
    (root / "data").mkdir(parents=True)
    for table in tables:
        rows = "".join(f"{'NESW'[n % 4]},{n * 7 % 40}\n" for n in range(50))
        (root / f"data/{table}.csv").write_text(f"branch,days\n{rows}")
    glossary = {
        f"band {n}": {"table": tables[n % len(tables)], "filter": f"[>, days, {n % 30}]"}
        for n in range(components - len(tables))
    }
    seeds = []
    for n in range(questions):
        band = n % len(glossary)
        start = f"query_data({tables[band % len(tables)]}, [<, days, {n + 35}], [], L)"
        plan = f"{start}, band_{band}(L, B), count(B, Answer)"
        seeds.append(
            {"question": f"How many in band {band} took under {n + 35} days?", "plan": plan}
        )
    (root / "domain.yaml").write_text(dump_yaml({"glossary": glossary}))
    (root / "questions.yaml").write_text(dump_yaml(seeds))

    def until_final(review, submit):
        if review.stage != "final":
            submit(review.approve_all(), "benchmark")

    return specgen.Domain(root).build(expand=0, reviewer=until_final)


def load_times(page, root):
    """Until the load event: the first visit, which draws the graph, and the median of the next."""
    command = [Path(sys.executable).with_name("specgen"), "serve", root, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url, times = server.stdout.readline().split()[-1], {}
            page.goto(f"{url}seeds")
            for name in ("review", "graph"):
                visits = []
                for _ in range(1 + REPEATS):
                    start = time.perf_counter()
                    assert page.goto(url + name).ok
                    visits.append(time.perf_counter() - start)
                times |= {
                    f"{name}, first": visits[0],
                    f"{name}, again": statistics.median(visits[1:]),
                }
                if folder := os.environ.get("SCREENSHOTS"):
                    page.screenshot(path=f"{folder}/{root.name}-{name}.png")
            return times
        finally:
            server.kill()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        small, large = Path(folder) / "small", Path(folder) / "large"
        lay_out(small, 100, 10)
        lay_out(large, 1000, 100)
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        before, after = load_times(page, small), load_times(page, large)
    print("| Page | 100 questions, 10 components | 1,000 and 100 | Ratio |\n|---|--:|--:|--:|")
    for name, seconds in before.items():
        print(f"| {name} | {seconds:.2f} s | {after[name]:.2f} s | {after[name] / seconds:.1f} |")
    sys.exit(0 if all(after[name] <= 12 * seconds for name, seconds in before.items()) else 1)
