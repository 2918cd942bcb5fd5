"""Printing for people. Users' text is never read as markup or as terminal codes."""

import json
import re
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

if TYPE_CHECKING:
    from pydantic import BaseModel

    from specgen import Reply

_MOST_ROWS = 40
out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def plain(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", "\ufffd", text)


def say(text: str = "", style: str = "") -> None:
    out.print(plain(text), style=style)


def warn(text: str) -> None:
    err.print(plain(f"warning: {text}"), style="yellow")


def print_json(record: "BaseModel") -> None:
    print(json.dumps(record.model_dump()), flush=True)


def show_reply(reply: "Reply") -> None:
    from specgen.agent.reply import cell_text

    if reply.status == "clarify":
        say("Which do you mean?", "bold yellow")
        for number, reading in enumerate(reply.findings, 1):
            say(f"  {number}. {reading}")
        return
    prefix, style = {"answered": ("", "bold"), "gap": ("Gap: ", "yellow")}.get(
        reply.status, ("Error: ", "red")
    )
    say(prefix + reply.result, style)
    if reply.rows and (reply.row_count > 1 or len(reply.columns) > 1):
        table = Table(box=None, header_style="dim", padding=(0, 2))
        for name, cell in zip(reply.columns, reply.rows[0], strict=True):
            table.add_column(
                Text(plain(name)),
                justify="right" if type(cell) in (int, float) else "left",
                overflow="fold",
            )
        for row in reply.rows[:_MOST_ROWS]:
            table.add_row(*(Text(plain(cell_text(cell))) for cell in row))
        out.print(table, soft_wrap=False)
        if reply.row_count > _MOST_ROWS:
            say(
                f"  ... and {reply.row_count - _MOST_ROWS:,} more, which --json lists.",
                "dim",
            )
    for finding in (f for f in reply.findings if f not in reply.result):
        say(f"Note: {finding}")
    if reply.action:
        say(f"\nPlan ({reply.source}):\n  " + ",\n  ".join(reply.action) + ".", "dim")
