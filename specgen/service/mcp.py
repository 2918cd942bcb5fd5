"""The MCP server over standard input and output. It serves the tools of `Domain.tools`."""

import asyncio
import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service.mcp_confirmations import (
    Context,
    can_elicit,
    confirming_tool,
    decided,
    put_to_the_person,
)
from specgen.spec.big_integers import big_integers_as_text
from specgen.spec.tools import CONFIRMING_TOOL, Json, Tool, failure, find_tool

_GUIDE = types.Resource(
    uri="specgen://guide",
    name="guide",
    description="The plan language, and this domain's tables, definitions and example plans.",
    mime_type="text/markdown",
)


def serve(domain: Domain, toolset: str = "components") -> None:
    """Serve until the client closes standard input."""
    # An unbuilt domain fails here too, where its owner can read the error.
    if not domain.tools(toolset):
        hint = f"Each seed with an approved plan becomes one. Run: specgen build {domain.path}"
        raise SpecgenError("no-tasks", "The spec has no task tools.", hint=hint)
    asyncio.run(_serve(_server(domain, toolset)))


async def _serve(server: Server[Any]) -> None:
    # While this is open, anything else that is printed goes to standard error.
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


def _server(domain: Domain, toolset: str) -> Server[Any]:
    """Work is done in threads, so that a long plan does not keep the server from listening."""

    async def list_tools(context: Context, _: Any) -> types.ListToolsResult:
        elicits = can_elicit(context)
        try:
            tools = await asyncio.to_thread(_tools, domain, toolset, elicits)
        except SpecgenError as error:
            raise MCPError(types.INTERNAL_ERROR, str(error)) from None
        return types.ListToolsResult(tools=[_listed(tool, elicits) for tool in tools])

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        elicits = can_elicit(context)
        if elicits and call.request_state:
            answers = call.input_responses or {}
            given = await asyncio.to_thread(decided, domain, call.request_state, answers)
        else:
            arguments = call.arguments or {}
            given = await asyncio.to_thread(_call, domain, toolset, call.name, arguments, elicits)
        result = await put_to_the_person(domain, context, given) if elicits else given
        if isinstance(result, types.InputRequiredResult):
            return result
        result = big_integers_as_text(result)
        return types.CallToolResult(
            content=[types.TextContent(text=json.dumps(result, ensure_ascii=False))],
            structured_content=result,
            is_error=result["status"] == "error",
        )

    async def list_resources(*_: Any) -> types.ListResourcesResult:
        return types.ListResourcesResult(resources=[] if toolset == "tasks" else [_GUIDE])

    async def read_resource(
        _: Any, wanted: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        if wanted.uri != _GUIDE.uri:
            raise MCPError(types.INVALID_PARAMS, f"The only resource is {_GUIDE.uri}.")
        guide = await asyncio.to_thread(_call, domain, "components", "read_guide", {})
        if guide["status"] == "error":
            raise MCPError(types.INTERNAL_ERROR, guide["result"])
        text = types.TextResourceContents(
            uri=_GUIDE.uri, mime_type=_GUIDE.mime_type, text=guide["result"]
        )
        return types.ReadResourceResult(contents=[text])

    return Server(
        "specgen",
        version=version("specgen"),
        on_list_tools=list_tools,
        on_call_tool=call_tool,
        on_list_resources=list_resources,
        on_read_resource=read_resource,
    )


def _tools(domain: Domain, toolset: str, elicits: bool) -> list[Tool]:
    tools = domain.tools(toolset)
    needs_a_tool = not elicits and any(tool.proposes for tool in tools)
    return [*tools, confirming_tool(domain)] if needs_a_tool else tools


def _listed(tool: Tool, elicits: bool) -> types.Tool:
    """With elicitation, a call that proposes an action also performs it if the person agrees."""
    hints = types.ToolAnnotations(read_only_hint=True)
    if tool.remembers:
        hints = types.ToolAnnotations(read_only_hint=False, destructive_hint=False)
    if tool.proposes:
        performs = elicits or tool.name == CONFIRMING_TOOL
        hints = types.ToolAnnotations(read_only_hint=False, destructive_hint=performs)
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema,
        annotations=hints,
    )


def _call(domain: Domain, toolset: str, name: str, arguments: Json, elicits: bool = False) -> Json:
    """The tools are looked up afresh, since a build may have changed them."""
    try:
        tool = find_tool(_tools(domain, toolset, elicits), name)
    except SpecgenError as error:
        return failure(error)
    return tool.call(**arguments)
