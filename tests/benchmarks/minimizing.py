"""What minimizing saves, and how builds scale: `python tests/benchmarks/minimizing.py SHARED_DIR`.

Prints Markdown tables, and exits with 1 if a target of docs/performance.md is missed.
"""

import csv
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import dabstep

import specgen

SPECGEN = Path(sys.executable).with_name("specgen")
WORDINGS = [
    "How many pizzas have a price above {price}?",
    "What is the total quantity for {name}?",
    "What is the average price of {category} pizzas with a price below {price}?",
    "How many orders were placed on {day}?",
    "What is the total quantity for each category on {day}?",
    "What are the top {count} pizza types by total quantity on {day}?",
]


def copied(source, root):
    shutil.copytree(source, root, copy_function=shutil.copyfile)
    for folder in (root, *root.iterdir()):
        folder.chmod(0o755)
    return root


def sizes(shared, work):
    """Without minimizing is each plan and component as its planner wrote it."""
    print("| Domain | Planned | Components, without and with | Plan symbols, without and with |")
    print("|---|--:|--:|--:|")
    statuses = {"dabstep": dabstep.build(shared / "data/dabstep", work / "dabstep")}
    for name in ("geoquery", "pizza_sales"):
        domain = specgen.Domain(copied(shared / "data" / name, work / name))
        statuses[name] = domain.build(yes=True, expand=0 if name == "geoquery" else 10)
    for name, status in statuses.items():
        before, after = status.evidence.before, status.evidence.after
        planned = sum(question.status != "gap" for question in status.questions)
        print(
            f"| {name} | {planned} of {len(status.questions)}"
            f" | {before.components}, {after.components} | {before.plans:,}, {after.plans:,} |"
        )


def questions(source, count):
    with (source / "data/pizza_types.csv").open(encoding="cp1252") as file:
        kinds = list(csv.DictReader(file))
    draw, found = random.Random(0), {}
    while len(found) < count:
        day = f"2015-{draw.randint(1, 12):02}-{draw.randint(1, 28):02}"
        values = {"price": draw.randint(100, 250) / 10, "count": draw.randint(2, 5), "day": day}
        found[draw.choice(WORDINGS).format(**values, **draw.choice(kinds))] = None
    return "\n".join(found)


def build_seconds(root):
    start = time.perf_counter()
    command = [SPECGEN, "build", root, "--yes", "--expand", "0"]
    subprocess.run(command, check=True, capture_output=True)
    return time.perf_counter() - start


def scaling(shared, work):
    print("\n| Questions | Planned | First build | Rebuild | Rebuild over first |")
    print("|--:|--:|--:|--:|--:|")
    source, first, holds = shared / "data/pizza_sales", {}, True
    for count in (100, 1000):
        root = copied(source, work / f"scale{count}")
        (root / "questions.jsonl").unlink()
        (root / "questions.txt").write_text(questions(source, count))
        first[count], again = build_seconds(root), build_seconds(root)
        planned = sum(q.status != "gap" for q in specgen.Domain(root).status().questions)
        share = again / first[count]
        print(f"| {count:,} | {planned:,} | {first[count]:.1f} s | {again:.2f} s | {share:.3f} |")
        holds = holds and share < 0.1
    print(f"\n1,000 questions take {first[1000] / first[100]:.1f} times as long as 100.")
    return holds and first[1000] <= 15 * first[100]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sizes(Path(sys.argv[1]), Path(folder))
        sys.exit(0 if scaling(Path(sys.argv[1]), Path(folder)) else 1)
