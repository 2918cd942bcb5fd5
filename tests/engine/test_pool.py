"""Several plans at once, cancelling one, and changing the spec under them."""

import logging
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import built, cli, write_files

from specgen import Cancellation, SpecgenError

pytestmark = pytest.mark.slow

TOTAL = "What is the total fee?"
WAITS = "get_hires(T), waited(T, U), count(U, Answer)."
ENDLESS = {
    "in Prolog": "between(1, 100000000000, X), X < 0, Answer = X.",
    "in DuckDB": """get_numbers(A), project(A, [m = n], B), project(A, [k = n], C),
        join(A, B, [[\\=, n, col(m)]], AB), join(AB, C, [[\\=, n * m, col(k)]], ABC),
        count(ABC, Answer).""",
}
TOOL = """import pathlib, time
def waited(hires):
    pathlib.Path({root!r}, "begun").touch()
    while not pathlib.Path({root!r}, "go").exists():
        time.sleep(0.01)
    return [{{**row, "waited": 1}} for row in hires]
"""


def files(root):
    return {
        "domain.yaml": "limits: {seconds: 300, workers: 2}\n"
        "glossary:\n  waited: {table: hires, type: number}\n",
        "data/hires.csv": "fee\n1\n2\n",
        "data/numbers.csv": "n\n" + "\n".join(map(str, range(20_000))),
        "tools/waited.py": TOOL.format(root=str(root)),
        "questions.txt": TOTAL,
    }


@pytest.fixture(scope="module")
def shared_domain(tmp_path_factory):
    root = tmp_path_factory.mktemp("pool")
    with built(root, files(root)) as domain:
        yield domain


@pytest.fixture
def domain(shared_domain):
    for name in ("begun", "go"):
        (shared_domain.path / name).unlink(missing_ok=True)
    return shared_domain


@pytest.fixture
def threads(domain):
    with ThreadPoolExecutor(8) as threads:
        yield threads
        (domain.path / "go").touch()


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def pool_of(domain):
    with domain._held() as agent:
        return agent._bench.engine.pool


def test_the_pool_grows_only_on_demand_and_a_slow_plan_stops_no_one(domain, threads):
    domain.close()
    assert [domain.ask(TOTAL).rows for _ in range(3)] == [[[3]]] * 3
    assert len(pool_of(domain).workers) == 1
    slow = threads.submit(domain.run, WAITS)
    until((domain.path / "begun").exists)
    assert [reply.rows for reply in threads.map(domain.ask, [TOTAL] * 20)] == [[[3]]] * 20
    workers = [*pool_of(domain).workers]
    assert len(workers) == 2 and not slow.done()
    (domain.path / "go").touch()
    assert slow.result().rows == [[2]]
    domain.close()
    assert not any(worker.is_alive for worker in workers)


@pytest.mark.parametrize("where", ENDLESS)
def test_cancelling_stops_a_running_plan(domain, threads, where):
    cancellation, pool = Cancellation(), pool_of(domain)
    domain.ask(TOTAL)
    view = domain.for_caller("ann", cancellation=cancellation)
    running = threads.submit(view.run, ENDLESS[where])
    until(lambda: running.done() or len(pool._idle) < len(pool.workers))
    (worker,) = pool.workers - {*pool._idle}
    # A query is interrupted in its worker, however long a busy machine takes over that.
    worker._seconds_to_stop = 100 if where == "in DuckDB" else 0.1
    cancellation.cancel()
    with pytest.raises(SpecgenError, match="cancelled"):
        running.result(120)
    assert worker.is_alive == (where == "in DuckDB")
    assert domain.ask(TOTAL).rows == [[3]]


def test_cancelling_ends_the_wait_for_a_worker(domain, threads):
    cancellation, pool = Cancellation(), pool_of(domain)
    domain.ask(TOTAL)
    slow = [threads.submit(domain.run, WAITS) for _ in range(2)]
    until(lambda: len(pool.workers) == 2 and not (pool._idle or pool._starting or pool._waiting))
    waiting = threads.submit(domain.for_caller("ann", cancellation=cancellation).ask, TOTAL)
    until(lambda: pool._waiting)
    cancellation.cancel()
    with pytest.raises(SpecgenError, match="cancelled"):
        waiting.result(120)
    (domain.path / "go").touch()
    assert [run.result().rows for run in slow] == [[[2]]] * 2


def test_a_new_build_is_taken_up_while_an_old_request_runs(domain, threads):
    view, highest = domain.for_caller("ann"), "What is the highest fee?"
    assert view.ask(highest).source == "builtin"
    slow, old = threads.submit(view.run, WAITS), pool_of(view)
    until((domain.path / "begun").exists)
    write_files(domain.path, {"questions.txt": f"{TOTAL}\n{highest}"})
    build = threads.submit(cli, "build", domain.path, "--yes", "--expand", "0")

    def is_taken_up():
        reply = view.ask(highest)
        assert reply.rows == [[2]]
        return reply.source == "recall"

    until(is_taken_up)
    assert build.result().returncode == 0 and old.workers and not slow.done()
    (domain.path / "go").touch()
    assert slow.result().rows == [[2]]
    assert not old.workers


def test_a_view_converses_while_the_settings_are_broken(domain):
    view, settings = domain.for_caller("ann"), domain.path / "domain.yaml"
    domain.ask(TOTAL)
    whole = settings.read_text()
    settings.write_text("limits: [")
    try:
        assert view.conversation().ask(TOTAL).rows == [[3]]
        with pytest.raises(SpecgenError, match=r"domain\.yaml"):
            domain.conversation().ask(TOTAL)
    finally:
        settings.write_text(whole)


def test_a_view_outlives_a_broken_spec_but_never_answers_from_old_data(domain, caplog):
    view, spec = domain.for_caller("ann"), domain.path / "spec.yaml"
    domain.ask(TOTAL)
    whole = spec.read_text()
    spec.write_text(f"{whole[: len(whole) // 2]}\n: [")
    with caplog.at_level(logging.WARNING, "specgen"):
        until(lambda: view.ask(TOTAL).rows == [[3]] and "cannot be opened" in caplog.text)
    with pytest.raises(SpecgenError, match=r"spec\.yaml"):
        domain.ask(TOTAL)
    assert view.ask(TOTAL).rows == [[3]]
    write_files(domain.path, {"data/hires.csv": "fee\n1\n20\n"})
    with pytest.raises(SpecgenError, match=r"spec\.yaml"):
        view.ask(TOTAL)
    spec.write_text(whole)
    assert view.ask(TOTAL).rows == [[21]]
    write_files(domain.path, {"data/hires.csv": "fee\n1\n2\n"})
    assert view.ask(TOTAL).rows == [[3]]
