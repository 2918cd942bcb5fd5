"""Printing for people. Users' text is never read as markup or as terminal codes."""

import json
import re
import textwrap
from typing import TYPE_CHECKING, Any

from rich.console import Console
from rich.table import Table
from rich.text import Text

from specgen.text.english import counted, readable

if TYPE_CHECKING:
    from pydantic import BaseModel

    from specgen import Reply, Usage

_MOST_ROWS = 40
_MOST_COLUMNS = 8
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
    if reply.proposal or reply.status == "refused":
        _show_action(reply)
        return
    if reply.hand_off or (reply.status == "clarify" and not reply.findings):
        say(reply.result, "yellow")
        if reply.hand_off:
            say(f"Summary: {reply.hand_off.summary} {reply.hand_off.note}".strip(), "dim")
        return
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
        _show_table(reply.columns, reply.rows, reply.row_count)
    for chart in reply.charts:
        if chart.rows and not (
            set(chart.columns) <= set(reply.columns) and chart.row_count == reply.row_count
        ):
            say(f"\nAs a {chart.chart.replace('_', ' ')}:", "bold")
            _show_table(chart.columns, chart.rows, chart.row_count)
    for finding in (f for f in reply.findings if f not in reply.result):
        say(f"Note: {finding}")
    if reply.action:
        say(
            f"\nPlan ({reply.source}, {reply.trust}):\n  " + ",\n  ".join(reply.action) + ".", "dim"
        )


def _show_action(reply: "Reply") -> None:
    say(reply.result, "bold" if reply.status in ("confirm", "done") else "yellow")
    if reply.rows and len(reply.columns) <= _MOST_COLUMNS:
        _show_table(reply.columns, reply.rows, reply.row_count)
    for finding in (f for f in reply.findings if f not in reply.result):
        say(f"Note: {finding}")
    if reply.proposal and reply.status in ("confirm", "clarify", "unknown"):
        missing = "".join(f" It needs the fact {fact.name}." for fact in reply.proposal.missing)
        say(f"Proposal {reply.proposal.id}.{missing}", "dim")


def show_explanation(reply: "Reply") -> None:
    import sqlglot

    steps = [f"{number}. {step}" for number, step in enumerate(reply.plan, 1)]
    reading = [reply.explanation] if reply.source == "model" and reply.explanation else []
    sections = {
        "The model's reading": reading,
        "In English": steps,
        "SQL": [f"{sqlglot.transpile(query, 'duckdb', pretty=True)[0]};" for query in reply.sql],
        "Log": reply.log or ["No model was asked."] * (reply.source != "model"),
        "Usage": [usage_text(reply.usage)] * bool(reply.log),
    }
    for heading, entries in sections.items():
        if entries:
            say(f"\n{heading}", "bold")
            say(textwrap.indent("\n".join(entries), "  "))


def usage_text(usage: "Usage") -> str:
    cost = "at an unknown cost" if usage.cost is None else f"costing {usage.cost:.4f}"
    cached = f" {usage.cached:,} more came from the cache." if usage.cached else ""
    return (
        f"{counted(usage.calls, 'model call')}: {usage.input_tokens:,} tokens in and"
        f" {usage.output_tokens:,} out, {cost}.{cached}"
    )


def _show_table(columns: list[str], rows: list[list[Any]], row_count: int) -> None:
    table = Table(box=None, header_style="dim", padding=(0, 2))
    for name, cell in zip(columns, rows[0], strict=True):
        justify: Any = "right" if type(cell) in (int, float) else "left"
        table.add_column(Text(plain(name)), justify=justify, overflow="fold")
    for row in rows[:_MOST_ROWS]:
        table.add_row(*(Text(plain(readable(cell))) for cell in row))
    out.print(table, soft_wrap=False)
    if row_count > _MOST_ROWS:
        say(f"  ... and {row_count - _MOST_ROWS:,} more, which --json lists.", "dim")
