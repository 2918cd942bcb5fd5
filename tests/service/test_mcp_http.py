"""MCP by streamable HTTP, with the official client in both of the protocol's eras."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from mcp import types
from support.replicas import bearer, refusal
from support.tenant_domain import TOTAL, WAITING_PLAN, eventually, has_ended, total_of

pytestmark = pytest.mark.slow
MODES = pytest.mark.parametrize("mode", ["auto", "legacy"])


@MODES
def test_the_official_client_asks_proposes_and_confirms(api, signals, mode):
    async def session():
        async with api.mcp("t003", mode=mode) as client, api.mcp("t004", mode=mode) as other:
            assert "confirm_proposal" in [tool.name for tool in (await client.list_tools()).tools]
            answer = await client.call_tool("ask", {"question": TOTAL})
            assert answer.structured_content["rows"] == [[total_of("t003")]]
            offered = await client.call_tool("ship", {"order_id": 7})
            proposal = {"proposal": offered.structured_content["proposal"]["id"]}
            refused = await other.call_tool("confirm_proposal", proposal)
            assert (refused.structured_content["status"], signals.done()) == ("refused", [])
            for _ in range(2):
                done = await client.call_tool("confirm_proposal", proposal)
                assert done.structured_content["status"] == "done"
            guide = await client.read_resource("specgen://guide")
            assert "get_orders" in guide.contents[0].text

    asyncio.run(session())
    assert [done[1:] for done in signals.done()] == [["ann", "t003", 7]]


def test_a_client_that_can_elicit_asks_the_person(api, signals):
    answers = iter(["decline", "accept"])

    async def person(_, form):
        assert "Ship order 1" in form.message
        return types.ElicitResult(action=next(answers), content={})

    async def session():
        async with api.mcp(elicitation_callback=person) as client:
            results = [await client.call_tool("ship", {"order_id": 1}) for _ in range(2)]
        return [result.structured_content["status"] for result in results]

    assert asyncio.run(session()) == ["refused", "done"]
    assert len(signals.done()) == 1


@MODES
def test_a_cancelled_call_stops_its_plan(api, signals, mode):
    async def session():
        async with api.mcp(mode=mode) as client:
            call = asyncio.create_task(client.call_tool("run_plan", {"plan": WAITING_PLAN}))
            process = await asyncio.to_thread(signals.waiting_process)
            call.cancel()
            await asyncio.to_thread(eventually, lambda: has_ended(process))

    asyncio.run(session())


@pytest.mark.parametrize(
    ("tenant", "session", "status"),
    [("t000", "mine", None), ("t001", "mine", "answered"), ("t000", "another", "answered")],
)
def test_only_its_own_client_can_cancel_a_call(api, signals, tenant, session, status):
    def send(tenant, session, **message):
        headers = bearer(tenant) | {"Mcp-Session-Id": session}
        return api.http.post("/mcp", json={"jsonrpc": "2.0", **message}, headers=headers)

    call = {"name": "run_plan", "arguments": {"plan": WAITING_PLAN}}
    with ThreadPoolExecutor() as threads:
        waiting = threads.submit(send, "t000", "mine", id=5, method="tools/call", params=call)
        signals.waiting_process()
        sent = send(tenant, session, method="notifications/cancelled", params={"requestId": 5})
        assert sent.status_code == 202
        if status:
            signals.go()
        response = waiting.result().json()
    if status:
        assert response["result"]["structuredContent"]["status"] == status
    else:
        assert "error" in response or response["result"]["isError"]


def test_a_session_id_is_no_credential(api):
    client = {"name": "test", "version": "1"}
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": client}
    message = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": hello}
    session = {"Mcp-Session-Id": api.post("/mcp", message).headers["mcp-session-id"]}
    call = {"name": "ask", "arguments": {"question": TOTAL}}
    message |= {"method": "tools/call", "params": call}
    assert refusal(api.http.post("/mcp", json=message, headers=session)) == (401, "no-token")
    answer = api.http.post("/mcp", json=message, headers=session | bearer("t009")).json()
    assert answer["result"]["structuredContent"]["rows"] == [[total_of("t009")]]
