"""Actions through the official MCP client, with and without elicitation."""

import asyncio
import os

import pytest
from mcp import Client, StdioServerParameters, types
from support import BIN
from support.action_domains import GUARDED, calls, forget_calls, hire_shop


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return hire_shop(tmp_path_factory.mktemp("hire"), GUARDED)


def with_client(root, use, **options):
    async def session():
        arguments = ["mcp", str(root), "--scope", "ann"]
        server = StdioServerParameters(command=str(BIN / "specgen"), args=arguments, env=os.environ)
        async with Client(server, **options) as client:

            async def call(name, **arguments):
                return (await client.call_tool(name, arguments)).structured_content

            await use({t.name: t.annotations for t in (await client.list_tools()).tools}, call)

    forget_calls(root)
    asyncio.run(session())


def test_without_elicitation_a_destructive_tool_confirms(shop):
    async def use(hints, call):
        assert [name for name, hint in hints.items() if hint.destructive_hint] == [
            "confirm_proposal"
        ]
        assert {name for name, hint in hints.items() if hint.read_only_hint} >= {"get_hires"}
        assert not any(hints[name].read_only_hint for name in ("end_hire", "ask", "run_plan"))
        asked = await call("end_hire", hire_id=1)
        stated = {"undamaged": True}
        offered = await call("confirm_proposal", proposal=asked["proposal"]["id"], stated=stated)
        assert (asked["status"], offered["status"], calls(shop)) == ("clarify", "confirm", [])
        for _ in range(2):
            done = await call("confirm_proposal", proposal=offered["proposal"]["id"])
            assert (done["status"], len(calls(shop))) == ("done", 1)
        assert (await call("end_hire", hire_id=4))["status"] == "refused"

    with_client(shop, use)


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["auto", "legacy"])
def test_with_elicitation_the_person_is_asked_directly(shop, mode):
    answers = iter([("decline", None), ("accept", {"undamaged": True}), ("accept", {})])
    shown = []

    async def person(_, form):
        shown.append(form.message)
        action, content = next(answers)
        return types.ElicitResult(action=action, content=content)

    async def use(hints, call):
        assert "confirm_proposal" not in hints and hints["end_hire"].destructive_hint
        declined = await call("send_receipt", reservation=1)
        assert (declined["status"], calls(shop)) == ("refused", [])
        assert (await call("ask", question="End hire 2"))["status"] == "done"
        assert (await call("confirm_proposal", proposal="0"))["status"] == "error"

    with_client(shop, use, elicitation_callback=person, mode=mode)
    assert shown[-1] == "Go ahead with this? End hire 2. You stated this: undamaged: yes."
    assert [call["hire_id"] for call in calls(shop)] == [2]
