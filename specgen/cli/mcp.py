import specgen
from specgen.cli.common import Directory, Scope


def mcp(directory: Directory, scope: Scope = None) -> None:
    """Serve the approved components to an MCP client, over standard input and output."""
    from specgen.service.mcp import serve

    with specgen.Domain(directory, scope=scope) as domain:
        serve(domain)
