"""Limits, overload, clients that leave, and a process that is told to end."""

import json
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from support.replicas import refusal, replica, token
from support.tenant_domain import TOTAL, WAITING_PLAN, eventually, has_ended

from specgen.service.limits import RateLimit
from specgen.service.refusals import Refusal


def begun(api, path, framing, body=b""):
    """A connection on which a request has been sent, or only its start."""
    connection = socket.create_connection(("127.0.0.1", api.http.base_url.port), timeout=120)
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token()}\r\n"
    connection.sendall(f"{head}Content-Type: application/json\r\n{framing}\r\n\r\n".encode() + body)
    return connection


def test_a_bucket_refills_evenly_and_says_how_long_to_wait():
    now = [0.0]
    limit = RateLimit(6, lambda: now[0])
    for _ in range(6):
        limit.spend("ann")
    for now[0], wait in ((0, "10"), (7.5, "3")):
        with pytest.raises(Refusal) as refused:
            limit.spend("ann")
        assert refused.value.headers == {"Retry-After": wait}
    limit.spend("bob")
    now[0] = 10.5
    limit.spend("ann")


def test_buckets_are_bounded_in_number_and_idle_ones_go():
    now = [0.0]
    limit = RateLimit(6, lambda: now[0])
    for caller in range(51_000):
        limit.spend(caller)
    assert len(limit) == 50_000
    now[0] = 61
    limit.spend("ann")
    assert len(limit) == 1


@pytest.fixture(scope="module")
def small(tenants):
    limits = {"max_body_bytes": 500, "requests_per_minute": 10, "threads": 1, "queue_seconds": 1}
    with replica(tenants, max_requests=2, **limits) as running:
        yield running


@pytest.mark.slow
@pytest.mark.parametrize(
    ("framing", "start"),
    [("Content-Length: 501", b""), ("Transfer-Encoding: chunked", (b"f\r\n%15d\r\n" % 1) * 34)],
    ids=["stated", "chunked"],
)
def test_a_long_body_is_refused_before_it_ends(small, framing, start):
    with begun(small, "/v1/ask", framing, start) as connection:
        assert connection.makefile().readline().split()[1] == "413"


@pytest.mark.slow
def test_one_callers_rate_does_not_limit_another(small):
    responses = [small.post("/v1/ask", {}, "t001") for _ in range(40)]
    assert [response.status_code for response in responses[:10]] == [422] * 10
    limited = next(response for response in responses if response.status_code != 422)
    assert refusal(limited) == (429, "rate-limit")
    assert 1 <= int(limited.headers["retry-after"]) <= 6
    assert small.ask(TOTAL, "t002")["status"] == "answered"


@pytest.mark.slow
def test_overload_is_refused_and_health_still_answers(small, signals):
    call = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}
    with ThreadPoolExecutor() as threads:
        slow = threads.submit(small.reply, "/v1/tools/run_plan", {"plan": WAITING_PLAN}, "t003")
        signals.waiting_process()
        refused = [
            small.post("/v1/ask", {"question": TOTAL}, "t003"),  # It has its share of the places.
            small.post("/v1/ask", {"question": TOTAL}, "t004"),  # It waits for the thread in vain.
            small.post("/mcp", call, "t003"),
        ]
        health = small.http.get("/healthz")
        signals.go()
    assert {(*refusal(r), r.headers["retry-after"]) for r in refused} == {(503, "overloaded", "1")}
    assert (health.status_code, slow.result()["status"]) == (200, "answered")
    assert small.ask(TOTAL, "t004")["status"] == "answered"


@pytest.mark.slow
def test_a_client_that_leaves_stops_its_plan(api, signals):
    body = json.dumps({"plan": WAITING_PLAN}).encode()
    with begun(api, "/v1/tools/run_plan", f"Content-Length: {len(body)}", body):
        process = signals.waiting_process()
    eventually(lambda: has_ended(process))


@pytest.mark.slow
def test_neither_leaving_nor_sigterm_stops_what_has_begun(api, tenants, signals):
    with replica(tenants) as ending, ThreadPoolExecutor() as threads:
        left, stayed = ending.propose(order_id=1, note="wait"), ending.propose(order_id=2)
        with begun(ending, f"{left}/confirm", "Content-Length: 0"):
            signals.waiting_process()
        with begun(ending, f"{stayed}/confirm", "Content-Length: 2", b"{") as unfinished:
            assert ending.http.get("/healthz").status_code == 200
            ending.process.send_signal(signal.SIGTERM)
            eventually(lambda: not is_listening(ending))
            unfinished.sendall(b"}")
            status = threads.submit(unfinished.makefile().readline)
            signals.go()
            assert status.result().split()[1] == "200"
        assert ending.process.wait(120) == 0
    assert sorted(done[-1] for done in signals.done()) == [1, 2]
    assert api.reply(f"{left}/confirm")["status"] == "done"


def is_listening(api):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", api.http.base_url.port)) == 0
