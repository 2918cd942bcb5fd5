from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory, ModelName
from specgen.cli.console import say
from specgen.cli.mcp import Toolset


def api(
    directory: Directory,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free one.")] = 8000,
    host: Annotated[str, typer.Option(help="Beyond loopback, a key is needed.")] = "127.0.0.1",
    model: ModelName = None,
    toolset: Toolset = "components",
    scope: Annotated[
        str | None, typer.Option(metavar="VALUE", help="Whose rows to read, if no key is set.")
    ] = None,
) -> None:
    """Serve a built domain to your own users and agents, as JSON routes and MCP."""
    from specgen.service.listening import serve

    with specgen.Domain(directory, model=model, scope=scope) as domain:
        serve(domain, toolset, host, port, say)
