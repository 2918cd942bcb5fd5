"""What calling a service through a plan costs: `python tests/benchmarks/apis.py`.

Prints a Markdown table, and exits with 1 if a figure misses its bound.
"""

import multiprocessing
import os
import statistics
import sys
import tempfile
import time
from pathlib import Path

import httpx

sys.path.insert(0, str(Path(__file__).parents[1]))
from support import built
from support.fake_service import (
    INTEGER,
    NUMBER,
    TEXT,
    FakeService,
    description,
    list_of,
    operation,
    record,
    seeds,
)
from support.operations import Operations

SETTINGS = "apis:\n  shop: {openapi: shop.json, url_env: SHOP_URL}"
ORDER = record(id=INTEGER, total=NUMBER, buyer=record(name=TEXT), items=list_of(record(sku=TEXT)))
LOOKUPS = 100
ONE = "get_fast([id = 1], Answer)"
MANY = (
    f"call_for_each([[n], {', '.join(f'[{n}]' for n in range(LOOKUPS))}],"
    " get_slow([id = col(n)]), T), count(T, Answer)"
)


def order(_):
    return {"id": 1, "total": 9.5, "buyer": {"name": "Ann"}, "items": [{"sku": "pen"}]}


def serve(connection):
    """In a process of its own, so that it shares no lock with what is measured."""
    with FakeService(fast=order, slow=lambda r: time.sleep(0.05) or order(r)) as service:
        connection.send(service.url)
        connection.recv()


def medians(repeats, *functions, clock=time.perf_counter):
    """The functions take turns, so that a busy moment slows each alike."""
    times = [[] for _ in functions]
    for _ in range(repeats):
        for function, own in zip(functions, times, strict=True):
            start = clock()
            function()
            own.append(1000 * (clock() - start))
    return [statistics.median(own) for own in times]


def described(names):
    paths = {f"GET /{n}/{{id}}": operation(f"get_{n}", ORDER, path={"id": INTEGER}) for n in names}
    return {"domain.yaml": SETTINGS, "shop.json": description(paths)}


def calls(root, url):
    files = described(["fast", "slow"]) | {"questions.jsonl": seeds(ONE, MANY)}
    with built(root, files) as shop, httpx.Client(base_url=url) as client:
        assert shop.run(ONE).row_count == 1 and shop.run(MANY).rows == [[LOOKUPS]]
        plain, planned = medians(300, lambda: client.get("/fast/1").json(), lambda: shop.run(ONE))
        yield (
            "One call: httpx, and a plan",
            plain,
            planned,
            f"{planned - plain:+.1f} ms",
            planned - plain <= 5,
        )
        in_a_row, together = medians(
            3, lambda: [client.get(f"/slow/{n}") for n in range(LOOKUPS)], lambda: shop.run(MANY)
        )
        ratio = in_a_row / together
        yield (
            "100 lookups of 50 ms: in a row, and a plan",
            in_a_row,
            together,
            f"{ratio:.1f} times as fast",
            ratio >= 6,
        )


def loading(root):
    def loader(count):
        folder = Operations(root / str(count), described(f"r{n}" for n in range(count))).folder
        return lambda: Operations(folder.root, {}).catalog.nearest("an order's total", 5)

    few, many = medians(5, loader(1000), loader(10_000), clock=time.process_time)
    yield (
        "Loading and searching: 1,000 operations, and 10,000",
        few,
        many,
        f"{many / few:.1f} times as long",
        many / few <= 12,
    )


def main():
    ours, theirs = multiprocessing.Pipe()
    multiprocessing.Process(target=serve, args=(theirs,), daemon=True).start()
    url = os.environ["SHOP_URL"] = ours.recv()
    with tempfile.TemporaryDirectory() as folder:
        figures = [*calls(Path(folder, "shop"), url), *loading(Path(folder))]
    print("| Compared | First, ms | Second, ms | The second is | Within its bound |")
    print("|---|---|---|---|---|")
    for what, first, second, result, holds in figures:
        print(f"| {what} | {first:,.1f} | {second:,.1f} | {result} | {'yes' if holds else 'NO'} |")
    return 0 if all(holds for *_, holds in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
