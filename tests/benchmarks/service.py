"""Many callers of one domain: `python tests/benchmarks/service.py [--quick] [PART ...]`.

Prints a Markdown table, and exits with 1 if a target of docs/performance.md is missed. It needs
Linux. `--quick` makes a tenth of the requests, which is enough to see that it works.
"""

import argparse
import http.client
import itertools
import json
import os
import random
import secrets
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from pathlib import Path

import duckdb
import jwt

import specgen

SPECGEN = Path(sys.executable).with_name("specgen")
ORDERS, SCOPES, CLIENTS = 100_000, 1000, 8
TOWNS = ("Avila", "Bergen", "Cork", "Delft", "Essen")
SETTINGS = "seed_scope: t0\nlimits: {seconds: 4}\ntables:\n  orders: {scope: tenant}\n"
APPROVED = {
    "count": "How many orders have town {town} and amount over {amount}?",
    "grouping": "What is the total amount for each town where the amount is over {amount}?",
}
UNAPPROVED = "What is the highest amount of orders in {town} with amount under {amount}?"
ENDLESS = {
    "Prolog": "between(1, 100000000000, X), X < 0, Answer = X.",
    "DuckDB": """get_numbers(A), project(A, [m = n], B), project(A, [k = n], C),
        join(A, B, [[\\=, n, col(m)]], AB), join(AB, C, [[\\=, n * m, col(k)]], ABC),
        count(ABC, Answer).""",
}
numbers = itertools.count(1)
missed = []


def make_domain(root):
    chance = random.Random(1)
    orders = (
        f"t{n % SCOPES},{n},{TOWNS[n // SCOPES % len(TOWNS)]},{chance.randrange(10**6)}\n"
        for n in range(ORDERS)
    )
    (root / "data").mkdir()
    (root / "data/orders.csv").write_text("tenant,id,town,amount\n" + "".join(orders))
    (root / "data/numbers.csv").write_text("\n".join(["n", *map(str, range(20_000))]))
    (root / "domain.yaml").write_text(SETTINGS)
    seeds = (wording.format(town=TOWNS[0], amount=500) for wording in APPROVED.values())
    (root / "questions.txt").write_text("\n".join(seeds))
    run(SPECGEN, "build", root, "--yes", "--expand", "0")


def run(*command):
    subprocess.run(command, check=True, capture_output=True)


def question(wording=None):
    """One that has not been asked before, so that no cache of answers or plans could serve it."""
    number = next(numbers)
    wording = wording or [*APPROVED.values()][number % len(APPROVED)]
    return wording.format(town=TOWNS[number % len(TOWNS)], amount=300_000 + number)


class InProcess:
    name = "Domain"

    def __init__(self, domain):
        self.domain, self.pid = domain, os.getpid()

    def ask(self, text, scope="t0"):
        reply = self.domain.for_caller("ann", scope).ask(text)
        assert reply.status == "answered", reply.result
        return reply

    def run(self, plan):
        return self.domain.for_caller("bob", "t1").run(plan).result


class OverHttp:
    name = "HTTP"

    def __init__(self, pid, port, secret):
        self.pid, self._port, self._secret, self._own = pid, port, secret, threading.local()

    def ask(self, text, scope="t0"):
        reply = self._post("/v1/ask", {"question": text}, scope)
        assert reply.get("status") == "answered", reply

    def run(self, plan):
        return self._post("/v1/tools/run_plan", {"plan": plan}, "t1")["result"]

    def _post(self, path, body, scope):
        if not hasattr(self._own, "connection"):
            self._own.connection = http.client.HTTPConnection("127.0.0.1", self._port)
        token = jwt.encode({"sub": "ann", "tenant": scope, "exp": time.time() + 600}, self._secret)
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        self._own.connection.request("POST", path, json.dumps(body).encode(), headers)
        return json.load(self._own.connection.getresponse())


@contextmanager
def in_process(root):
    with specgen.Domain(root) as domain:
        yield InProcess(domain)


@contextmanager
def over_http(root):
    secret = secrets.token_hex()
    settings = {"SPECGEN_JWT_SECRET": secret, "SPECGEN_REQUESTS_PER_MINUTE": "1000000"}
    with subprocess.Popen(
        [SPECGEN, "api", root, "--port", "0"],
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        text=True,
    ) as server:
        try:
            yield OverHttp(server.pid, int(server.stdout.readline().rpartition(":")[2]), secret)
        finally:
            server.terminate()


def seconds(action, *arguments):
    start = time.perf_counter()
    action(*arguments)
    return time.perf_counter() - start


def together(clients, requests, action):
    """A future for each request would be counted as the service's memory, so each client loops."""
    waiting = iter(range(requests))

    def client(_):
        for number in waiting:
            action(number)

    with ThreadPoolExecutor(clients) as threads:
        list(threads.map(client, range(clients)))


def warm_up(service):
    """Until the pool has stopped growing, and its last worker has had time to start."""
    size, until = 0, time.monotonic() + 4
    while time.monotonic() < until:
        together(CLIENTS, 5 * CLIENTS, lambda _: service.ask(question()))
        if size != (size := len(tree(service.pid))):
            until = time.monotonic() + 4


def tree(pid):
    tasks = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(p for task in tasks for child in task.read_text().split() for p in tree(child))]


def megabytes(service):
    """The resident memory of the process and of all its descendants."""
    pages = sum(int(Path(f"/proc/{p}/statm").read_text().split()[1]) for p in tree(service.pid))
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def report(what, first, second, unit, least=0.0, most=float("inf")):
    holds = least <= second / first <= most
    target = f"At least {least:.2f}" if least else f"At most {most:.2f}"
    cells = what, f"{first:,.1f} {unit}", f"{second:,.1f} {unit}", f"{second / first:.2f}", target
    print("|", " | ".join(cells), "|", "yes" if holds else "NO", "|", flush=True)
    missed.extend([] if holds else [what])


def scopes(service, share):
    def memory_after(scope_of):
        for number in range(round(SCOPES * share)):
            service.ask(question(UNAPPROVED if number % 20 == 0 else None), scope_of(number))
        return megabytes(service)

    one, many = memory_after(lambda _: "t0"), memory_after(lambda number: f"t{number}")
    report(f"{service.name}: one scope, and {SCOPES * share:,.0f}", one, many, "MB", most=1.2)


def clients(service, share):
    def rate(count):
        requests = round(300 * share)
        return requests / seconds(together, count, requests, lambda _: service.ask(question()))

    warm_up(service)
    one, many = map(
        statistics.median, zip(*[(rate(1), rate(CLIENTS)) for _ in range(3)], strict=True)
    )
    report(f"{service.name}: one client, and {CLIENTS}", one, many, "a second", least=1.6)


def slow(service, share):
    def milliseconds():
        return 1000 * seconds(service.ask, question())

    for where, plan in ENDLESS.items():
        warm_up(service)
        alone, beside = [milliseconds() for _ in range(round(200 * share))], []
        with ThreadPoolExecutor(1) as thread:
            running = thread.submit(service.run, plan)
            while not running.done():
                beside.append(milliseconds())
        assert "was stopped after" in running.result(), running.result()
        what = f"{service.name}: the median alone, and beside an endless plan in {where}"
        report(what, statistics.median(alone), statistics.median(beside), "ms", most=2)


def level(service, share):
    def ask(number):
        service.ask(question(None if number % 100 else UNAPPROVED), f"t{number % SCOPES}")

    warm_up(service)
    quarter = round(5000 * share)
    together(CLIENTS, quarter, ask)
    early = megabytes(service)
    together(CLIENTS, 3 * quarter, ask)
    what = f"{service.name}: after {quarter:,} requests, and after {4 * quarter:,}"
    report(what, early, megabytes(service), "MB", most=1.02)


def overhead(service, share):
    """Each reply's own SQL is run just after it, in this process, on a copy of the file."""
    database = next(service.domain.path.glob(".specgen/data/*/tables.duckdb"))
    with duckdb.connect(shutil.copy(database, service.domain.path.parent), True) as connection:
        for name, wording in APPROVED.items():
            pairs = []
            for _ in range(round(300 * share)):
                text, start = question(wording), time.perf_counter()
                reply = service.ask(text)
                asked = time.perf_counter()
                rows, *_ = [connection.execute(query).fetchall() for query in reply.sql]
                pairs.append((time.perf_counter() - asked, asked - start))
                assert reply.source == "recall" and reply.matches([*map(list, rows)])
            sql, ours = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
            report(f"The SQL of an approved {name}, and `ask`", sql, ours, "ms", most=1.1 + 3 / sql)


def cold(root, share):
    def pair():
        bare = seconds(run, sys.executable, "-c", "import duckdb")
        return bare, seconds(
            run, SPECGEN, "ask", root, question(APPROVED["count"]), "--scope", "t0"
        )

    pairs = [pair() for _ in range(max(round(10 * share), 2))][1:]
    bare, ours = (1000 * statistics.median(times) for times in zip(*pairs, strict=True))
    report("Importing DuckDB, and a cold `specgen ask`", bare, ours, "ms", most=6)


# Memory comes first, before the other parts have added to this process's own.
PARTS = {
    "scopes": (scopes, [in_process, over_http]),
    "level": (level, [in_process]),
    "clients": (clients, [in_process, over_http]),
    "slow": (slow, [in_process, over_http]),
    "overhead": (overhead, [in_process]),
    "cold": (cold, [nullcontext]),
}


def main(scratch):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(PARTS))
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--no-http", action="store_true")
    given = parser.parse_args()
    if unknown := set(given.parts) - set(PARTS):
        parser.error(f"There is no part {unknown.pop()}.")
    # An installed package has its bytecode, and a checkout may be set never to write any.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("PYTHONPYCACHEPREFIX", str(scratch / "bytecode"))
    (root := scratch / "shop").mkdir()
    make_domain(root)
    print("| Compared | First | Second | Ratio | Target | Holds |\n|---|---|---|---|---|---|")
    for part, ways in (PARTS[name] for name in given.parts or PARTS):
        for opened in (way for way in ways if not (given.no_http and way is over_http)):
            with opened(root) as service:
                part(service, 0.1 if given.quick else 1)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
    sys.exit(bool(missed))
