from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory, Scope

Toolset = Annotated[
    str,
    typer.Option(
        metavar="NAME", help="components, or tasks for one tool for each seed's approved plan."
    ),
]


def mcp(directory: Directory, scope: Scope = None, toolset: Toolset = "components") -> None:
    """Serve the approved components to an MCP client, over standard input and output."""
    from specgen.service.mcp_stdio import serve

    with specgen.Domain(directory, scope=scope) as domain:
        serve(domain, toolset)
