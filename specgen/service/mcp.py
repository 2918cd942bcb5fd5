"""The MCP server, whatever its transport. It serves the tools of `Domain.tools`."""

import json
from importlib.metadata import version
from typing import Any

from mcp import MCPError, types
from mcp.server import Server

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.service.gaps import call_reporting_gaps
from specgen.service.mcp_confirmations import (
    Context,
    Runner,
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


def require_tools(domain: Domain, toolset: str) -> None:
    """An unbuilt domain fails here too, at the start, where its owner can read the error."""
    if not domain.tools(toolset):
        hint = f"Each seed with an approved plan becomes one. Run: specgen build {domain.path}"
        raise SpecgenError("no-tasks", "The spec has no task tools.", hint=hint)


def mcp_server(toolset: str, run: Runner) -> Server[Any]:
    async def list_tools(context: Context, _: Any) -> types.ListToolsResult:
        elicits = can_elicit(context)
        tools = await run(context, lambda domain: _tools(domain, toolset, elicits))
        return types.ListToolsResult(tools=[_listed(tool, elicits) for tool in tools])

    async def call_tool(
        context: Context, call: types.CallToolRequestParams
    ) -> types.CallToolResult | types.InputRequiredResult:
        elicits = can_elicit(context)

        def work(domain: Domain) -> Json:
            if elicits and call.request_state:
                return decided(call.request_state, call.input_responses or {}, domain)
            return _call(domain, toolset, call.name, call.arguments or {}, elicits)

        given = await run(context, work)
        result = await put_to_the_person(run, context, given) if elicits else given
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
        context: Context, wanted: types.ReadResourceRequestParams
    ) -> types.ReadResourceResult:
        if wanted.uri != _GUIDE.uri:
            raise MCPError(types.INVALID_PARAMS, f"The only resource is {_GUIDE.uri}.")
        guide = await run(context, lambda domain: _call(domain, "components", "read_guide", {}))
        if guide["status"] == "error":
            raise MCPError(types.INTERNAL_ERROR, guide["result"])
        text = types.TextResourceContents(
            uri=_GUIDE.uri, mime_type=_GUIDE.mime_type, text=guide["result"]
        )
        return types.ReadResourceResult(contents=[text])

    return Server(
        "specgen",
        version=version("specgen"),
        # No argument is also sent as a header, so a call need not list the tools to check one.
        get_tool_input_schema=lambda _: None,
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
    tools = _tools(domain, toolset, elicits)
    try:
        tool = find_tool(tools, name)
    except SpecgenError as error:
        return failure(error)
    return call_reporting_gaps(domain, tool, arguments)
