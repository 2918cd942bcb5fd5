"""Building from a wide table: `python tests/benchmarks/width.py`.

Prints a Markdown table, and exits with 1 if a target of docs/performance.md is missed.
"""

import json
import random
import sys
import tempfile
from pathlib import Path

from scale import measured

ROWS = 50
NARROW, WIDE = 200, 2000
MOST_MB = 2000
MOST_GROWTH = 12
QUESTION = "What is the total m4?"
CELLS = (
    lambda chance: str(chance.randrange(1000)),
    lambda chance: f"{chance.uniform(0, 100):.2f}",
    lambda chance: chance.choice(["red", "green", "blue"]),
    lambda chance: f"2024-01-{chance.randint(1, 28):02}",
)


def build(width):
    """Seconds of CPU, and peak memory."""
    chance = random.Random(0)
    header = ["id", *(f"m{n}" for n in range(1, width))]
    rows = [[str(r), *(CELLS[n % 4](chance) for n in range(1, width))] for r in range(ROWS)]
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        (root / "data").mkdir()
        (root / "data/readings.csv").write_text("\n".join(map(",".join, [header, *rows])))
        (root / "questions.txt").write_text(QUESTION)
        _, _, cpu, peak = measured("build", root, "--yes")
        reply, *_ = measured("ask", root, QUESTION, "--json")
    assert json.loads(reply)["rows"] == [[sum(int(row[4]) for row in rows)]]
    print(f"| {width:,} | {cpu:.1f} | {peak:,.0f} |", flush=True)
    return cpu, peak


def main():
    print("| Columns | CPU, s | MB |\n" + "|---" * 3 + "|")
    (few_seconds, few_mb), (seconds, mb) = build(NARROW), build(WIDE)
    growth = {"time": seconds / few_seconds, "memory": mb / few_mb}
    print("\n" + ", ".join(f"{what}: {times:.1f} times" for what, times in growth.items()))
    missed = [what for what, times in growth.items() if times > MOST_GROWTH]
    missed += [f"{mb:,.0f} MB"] * (mb >= MOST_MB)
    sys.exit(f"Missed: {', '.join(missed)}" if missed else 0)


if __name__ == "__main__":
    main()
