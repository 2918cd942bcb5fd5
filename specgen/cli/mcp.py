import specgen
from specgen.cli.common import Directory


def mcp(directory: Directory) -> None:
    """Serve the approved components to an MCP client, over standard input and output."""
    from specgen.mcp.server import serve

    with specgen.Domain(directory) as domain:
        serve(domain)
