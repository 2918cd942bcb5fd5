"""MCP over standard input and output, for one caller."""

import asyncio
from collections.abc import Callable
from functools import partial

from mcp import MCPError, types
from mcp.server.stdio import stdio_server

from specgen.diagnostics import SpecgenError
from specgen.domain import Domain
from specgen.engine.cancellation import Cancellation
from specgen.service.mcp import mcp_server, require_tools
from specgen.service.mcp_confirmations import Context
from specgen.service.threads import Result


def serve(domain: Domain, toolset: str = "components") -> None:
    """Serve until the client closes standard input."""
    require_tools(domain, toolset)
    asyncio.run(_serve(domain, toolset))


async def _serve(domain: Domain, toolset: str) -> None:
    server = mcp_server(toolset, partial(_run, domain))
    # While this is open, anything else that is printed goes to standard error.
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())


async def _run(domain: Domain, _: Context, work: Callable[[Domain], Result]) -> Result:
    """The SDK cancels this when the client cancels its request, and that stops the plan."""
    cancellation = Cancellation()
    view = domain.for_caller(domain.caller.user, cancellation=cancellation)

    def work_on_current_files() -> Result:
        domain.tools()  # A view would answer from the last build while an edit is taken up.
        return work(view)

    try:
        return await asyncio.to_thread(work_on_current_files)
    except SpecgenError as error:
        raise MCPError(types.INTERNAL_ERROR, str(error)) from None
    finally:
        cancellation.cancel()
