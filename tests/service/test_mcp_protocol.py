"""What the protocol asks of the server over standard input and output."""

import asyncio
import json
import os

import pytest
from mcp import Client, StdioServerParameters
from support import BIN
from support.tenant_domain import BIG, TOTAL, WAITING_PLAN, eventually, has_ended, total_of

pytestmark = pytest.mark.slow


def client_of(shop):
    arguments = ["mcp", str(shop), "--scope", "t000"]
    server = StdioServerParameters(command=str(BIN / "specgen"), args=arguments, env=os.environ)
    return Client(server)


def test_hints_are_true_and_big_integers_travel_as_text(tenants, signals):
    async def session():
        async with client_of(tenants) as client:
            hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}
            for name in ("record_answer", "retract_answer", "use_theory"):
                assert (hints[name].read_only_hint, hints[name].destructive_hint) == (False, False)
            assert hints["ask_query"].read_only_hint

            plan = "get_orders(T), summarize(T, [], [first = min(serial)], Answer)"
            found = await client.call_tool("run_plan", {"plan": plan})
            assert json.loads(found.content[0].text) == found.structured_content
            assert found.structured_content["rows"] == [[str(BIG + 1)]]

            offered = await client.call_tool("recall_unit", {"serial": str(BIG + 1)})
            proposal = offered.structured_content["proposal"]["id"]
            await client.call_tool("confirm_proposal", {"proposal": proposal})

    asyncio.run(session())
    assert [done[-1] for done in signals.done()] == [BIG + 1]


def test_a_cancelled_call_stops_its_plan(tenants, signals):
    async def session():
        async with client_of(tenants) as client:
            call = asyncio.create_task(client.call_tool("run_plan", {"plan": WAITING_PLAN}))
            process = await asyncio.to_thread(signals.waiting_process)
            call.cancel()
            await asyncio.to_thread(eventually, lambda: has_ended(process))
            answer = await client.call_tool("ask", {"question": TOTAL})
            assert answer.structured_content["rows"] == [[total_of("t000")]]

    asyncio.run(session())
