"""The built-in planner on public data: `python tests/benchmarks/builtin_planner.py DATA_DIR`.

Builds each domain with no model, asks its test questions, and prints the outcomes and the times.
It never prints a question. Exits with 1 if a figure misses its target.
"""

import argparse
import json
import shutil
import statistics
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import specgen

sys.path.insert(0, str(Path(__file__).parents[1]))

from support.everyday import FOLDER as BUSINESSES
from support.everyday import write_business

TUNED = ["defog_atis", "defog_broker", "defog_car_dealership", "defog_restaurants", "pizza_sales"]
KEPT_ASIDE = ["defog_derm_treatment", "defog_ewallet", "defog_yelp"]
OUTCOMES = ["right", "wrong", "abstained", "refused", "invented", "error"]
SPARE_COLUMNS = 2
FOLDS = 4
EXPORTS = Path(__file__).with_name("unseen")


def cases_in(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def is_right(known, reply):
    """Stricter than a seed's check: few spare columns, and one number where one is asked for."""
    if not (known and reply.rows):
        return reply.matches(known)
    numbers = sum(isinstance(cell, int | float) for cell in reply.rows[0])
    wants_one = len(known) == len(known[0]) == 1 and isinstance(known[0][0], int | float)
    is_tight = len(reply.rows[0]) <= len(known[0]) + SPARE_COLUMNS
    return is_tight and not (wants_one and numbers > 1) and reply.matches(known)


def outcome(case, reply):
    if reply.status == "error":
        return "error"
    if case["answer"] is None:
        return "invented" if reply.status == "answered" else "refused"
    if reply.status != "answered":
        return "abstained"
    accepted = [case["answer"], *case.get("also", [])]
    return "right" if any(is_right(known, reply) for known in accepted) else "wrong"


def trial(source, cases, seeds=None):
    """The outcomes, the seconds to build, and the median seconds of a warm question."""
    with tempfile.TemporaryDirectory() as folder:
        root = Path(folder) / source.name
        root.mkdir()
        for part in (source / name for name in ("data", "docs") if (source / name).exists()):
            (root / part.name).mkdir()
            for file in part.iterdir():
                shutil.copyfile(file, root / part.name / file.name)
        seeds = seeds or cases_in(source / "questions.jsonl")
        (root / "questions.jsonl").write_text("".join(json.dumps(seed) + "\n" for seed in seeds))
        counts, times = Counter(), [0.0]
        with specgen.Domain(root) as domain:
            start = time.perf_counter()
            domain.build(yes=True, expand=0)
            built = time.perf_counter() - start
            for case in cases:
                start = time.perf_counter()
                counts[outcome(case, domain.ask(case["question"]))] += 1
                times.append(time.perf_counter() - start)
    return counts, built, statistics.median(times[2:] or times)


def show(name, counts, *seconds):
    cells = [*(counts[kind] for kind in OUTCOMES), *(f"{s:.3g}" for s in seconds)]
    print(f"{name:26}", *(f"{cell:>9}" for cell in cells), flush=True)


def tests(data):
    """Whether every target is met."""
    results = {}
    for name in ["geoquery", "saas", *TUNED, *KEPT_ASIDE]:
        results[name] = trial(data / name, cases_in(data / name / "test.jsonl"))
        show(name, *results[name])
    tuned, aside = (sum((results[n][0] for n in part), Counter()) for part in (TUNED, KEPT_ASIDE))
    show("tuned on", tuned)
    show("kept aside", aside)
    show("both", both := tuned + aside)
    geography, built, _ = results["geoquery"]
    saas = results["saas"][0]
    return (
        (saas["right"] >= 48 and saas["wrong"] + saas["invented"] <= 1)
        and min(geography["right"], both["right"]) >= 30
        and (geography["wrong"] <= 2 and both["wrong"] <= 7 and both["invented"] <= 1)
        and not (geography + both)["error"]
        and (built < 180 and all(median < 0.2 for _, _, median in results.values()))
    )


def businesses(_):
    """The made-up businesses, each built with no seeds and no glossary."""
    total = Counter()
    for name in sorted(file.stem for file in BUSINESSES.glob("*.sql")):
        with tempfile.TemporaryDirectory() as folder:
            cases = write_business(name, Path(folder))
            with specgen.Domain(folder) as domain:
                domain.build(yes=True, expand=0)
                counts = Counter(outcome(case, domain.ask(case["question"])) for case in cases)
        show(name, counts)
        total += counts
    return not total["error"]


def exports(_):
    """The domains that were written before the planner was read. None may be answered wrongly."""
    total = Counter()
    for source in sorted(file.parent for file in EXPORTS.glob("*/test.jsonl")):
        counts, *seconds = trial(source, cases_in(source / "test.jsonl"))
        show(source.name, counts, *seconds)
        total += counts
    return not (total["wrong"] or total["invented"] or total["error"])


def folds(data):
    """Each quarter of GeoQuery's seeds is asked of a build on the other three."""
    seeds, total = cases_in(data / "geoquery" / "questions.jsonl"), Counter()
    for fold in range(FOLDS):
        kept = [seed for index, seed in enumerate(seeds) if index % FOLDS != fold]
        total += trial(data / "geoquery", seeds[fold::FOLDS], kept)[0]
    show("geoquery seeds, in folds", total)
    return not total["error"]


def growth(data):
    """Ten times the seeds. Those beyond GeoQuery's own are the same with a `please`."""
    seeds = cases_in(data / "geoquery" / "questions.jsonl")
    more = [seed | {"question": f"please {seed['question']}"} for seed in seeds]
    many = [*seeds, *more][:1000]
    small, large = (trial(data / "geoquery", [], part)[1] for part in (many[::10], many))
    print(f"100 seeds: {small:.0f} s. 1,000 seeds: {large:.0f} s, or {large / small:.1f} times.")
    return large <= 15 * small


if __name__ == "__main__":
    parts = {part.__name__: part for part in (tests, businesses, exports, folds, growth)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--only", choices=parts)
    arguments = parser.parse_args()
    print(" " * 26, *(f"{title:>9}" for title in (*OUTCOMES, "build, s", "median, s")))
    met = [part(arguments.data) for name, part in parts.items() if arguments.only in (None, name)]
    sys.exit(not all(met))
