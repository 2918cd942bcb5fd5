"""Two replicas, each with its own copy of the domain, on one real PostgreSQL."""

import asyncio
import os
import secrets
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial

import httpx
import pytest
from support.replicas import replica
from support.tenant_domain import TENANTS, TOTAL, Signals, order_of, total_of

pytestmark = pytest.mark.sources


@pytest.fixture(scope="module")
def parent(tmp_path_factory):
    return tmp_path_factory.mktemp("replicas")


@pytest.fixture(scope="module")
def start(tenants, parent):
    import psycopg

    server, name = os.environ["SPECGEN_TEST_POSTGRESQL"], f"replicas_{secrets.token_hex(4)}"
    with psycopg.connect(server, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")

    @contextmanager
    def start(copy):
        shop = shutil.copytree(tenants, parent / copy)
        with replica(shop, state_url=f"{server.rpartition('/')[0]}/{name}") as running:
            yield running

    return start


@pytest.fixture(scope="module")
def pair(start):
    with start("one") as one, start("other") as other:
        yield one, other


@pytest.fixture
def signals(parent):
    signals = Signals(parent / "one")
    yield signals
    signals.go()


def test_a_conversation_moves_between_replicas(pair, signals):
    one, other = pair
    assert one.ask(TOTAL, conversation="c")["rows"] == [[total_of("t000")]]
    follow_up = other.ask("And by item?", conversation="c")
    assert sorted(follow_up["rows"]) == [["anvil t000", 1000], ["bellows t000", 1000]]
    assert one.ask("Ship order 2", conversation="c")["status"] == "confirm"
    assert other.ask("yes", conversation="c")["status"] == "done"
    assert [done[-1] for done in signals.done()] == [2]


def test_handles_and_recorded_answers_move_too(pair):
    async def session():
        async with pair[0].mcp() as one, pair[1].mcp() as other, pair[1].mcp("t001") as stranger:
            table = (await one.call_tool("get_orders", {})).structured_content["table"]
            count = {"plan": f"count({table}, Answer)"}
            assert (await other.call_tool("run_plan", count)).structured_content["rows"] == [[2]]
            assert (await stranger.call_tool("run_plan", count)).is_error

            for change in ("add(overdue(book1))", "add(~renewed(book1))"):
                await one.call_tool("record_answer", {"change": change})
            query = {"query": "obl(returned(book1))"}
            answers = [await client.call_tool("ask_query", query) for client in (other, stranger)]
            assert [answer.structured_content["rows"][0][-1] for answer in answers] == [True, None]

    asyncio.run(session())


def test_a_proposal_confirmed_on_both_at_once_is_performed_once(pair, signals):
    with ThreadPoolExecutor(6) as threads:
        for tenant in TENANTS[:5]:
            path = f"{pair[0].propose(tenant, order_id=order_of(tenant))}/confirm"
            sent = [threads.submit(each.reply, path, None, tenant) for each in pair * 3]
            first, *rest = (reply.result() for reply in sent)
            assert first["status"] == "done" and rest == [first] * 5
    assert [done[2] for done in signals.done()] == TENANTS[:5]


def test_killing_a_replica_loses_nothing_that_it_acknowledged(start, pair, signals):
    survivor = pair[0]
    with start("doomed") as doomed, ThreadPoolExecutor() as threads:
        done, waiting = doomed.propose(order_id=1), doomed.propose(order_id=2)
        outcome = doomed.reply(f"{done}/confirm")
        assert doomed.ask("Ship order 3", "t001", "c")["status"] == "confirm"
        cut_off = doomed.propose("t002", order_id=5, note="wait")
        unanswered = threads.submit(partial(doomed.post, f"{cut_off}/confirm", tenant="t002"))
        signals.waiting_process()
        doomed.process.kill()
        assert isinstance(unanswered.exception(), httpx.TransportError)

    assert survivor.reply(f"{done}/confirm") == outcome
    assert survivor.reply(f"{waiting}/confirm")["status"] == "done"
    assert survivor.ask("yes", "t001", "c")["status"] == "done"
    # No one knows how far the call had got, so it is not made again.
    assert survivor.reply(f"{cut_off}/confirm", None, "t002")["status"] == "unknown"
    assert [line[-1] for line in signals.done()] == [1, 2, 3]
