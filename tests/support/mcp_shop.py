"""An MCP server for tests: over stdio, or over HTTP on the port that is its argument."""

import os
import sys
import time
from pathlib import Path

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ToolAnnotations
from pydantic import BaseModel

server = MCPServer("shop")
read = server.tool(annotations=ToolAnnotations(read_only_hint=True))


class Item(BaseModel):
    sku: str
    price: float


class ItemPage(BaseModel):
    items: list[Item]
    next_cursor: str | None


@read
def list_items(cursor: str = "0") -> ItemPage:
    """Every item on sale."""
    start = int(cursor)
    items = [Item(sku=f"s{n}", price=n) for n in range(start, min(start + 3, 7))]
    return ItemPage(items=items, next_cursor=str(start + 3) if start + 3 < 7 else None)


@read
def stock_of(sku: str) -> int:
    if sku == "crash":
        os._exit(1)
    if sku == "slow":
        time.sleep(3)
    if not sku.startswith("s"):
        raise ToolError("There is no such item")
    return 2 * int(sku[1:])


@read
def setting(name: str) -> str:
    return os.environ.get(name, "not set")


@server.tool()
def discontinue(sku: str) -> str:
    if sku == "unknown":
        raise ToolError("There is no such item")
    with Path("ledger.txt").open("a") as ledger:
        ledger.write(f"{sku}\n")
    if sku == "crash":
        os._exit(1)
    return "discontinued"


if __name__ == "__main__":
    if sys.argv[1:]:
        server.run("streamable-http", host="127.0.0.1", port=int(sys.argv[1]))
    else:
        server.run()
