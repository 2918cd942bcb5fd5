"""Printing for people. Users' text is never read as markup or as terminal codes."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from rich.console import Console
from rich.table import Table
from rich.text import Text

from specgen.spec.english import counted

if TYPE_CHECKING:
    from pydantic import BaseModel

    from specgen import Reply, Status

_MOST_ROWS = 40
_MOST_GAPS = 10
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


def show_status(status: "Status", directory: Path) -> None:
    for warning in status.warnings:
        warn(warning)
    kinds = Counter(component.kind for component in status.components)
    say(
        "Components: "
        + ", ".join(counted(kinds[kind], kind) for kind in ("model", "controller", "view"))
    )
    for title, origin in (("Seeds", "seed"), ("Expanded", "expanded")):
        counts = Counter(q.status for q in status.questions if q.origin == origin)
        if parts := [f"{counts[s]} {s}" for s in ("matched", "ran", "typed", "gap") if counts[s]]:
            say(f"{title + ':':<12}{', '.join(parts)}")
    troubled = [question for question in status.questions if question.gaps]
    for question in troubled[:_MOST_GAPS]:
        say(f"{'Gap' if question.status == 'gap' else 'Problem'}: {question.text}", "yellow")
        say(f"  {question.gaps[0]}")
    if len(troubled) > _MOST_GAPS:
        say(f"... and {len(troubled) - _MOST_GAPS} more, which `specgen status --json` lists.")
    for component in (c for c in status.components if c.unimplemented):
        questions = counted(component.needed_by, "question")
        say(f"Gap: {component.name} is a skeleton, needed by {questions}.", "yellow")
        say(f"  Write it: specgen implement {directory} {component.name}")
    if status.waiting:
        show_waiting(status, directory)


def show_waiting(status: "Status", directory: Path) -> None:
    assert status.waiting
    items = counted(len(status.waiting.items), "item")
    say(f"Waiting for a review of {status.waiting.title} ({items}).", "bold")
    say(f"  In a terminal:  specgen review {directory}")
    say(f"  Through a file: specgen review {directory} --export review.yaml")
