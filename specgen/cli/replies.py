"""Printing replies, to one request or to a file of them."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import typer

import specgen
from specgen.cli.common import FAILED
from specgen.cli.console import print_json, say, show_reply
from specgen.diagnostics import SpecgenError
from specgen.spec.files import numbered_lines, parse_json_line

if TYPE_CHECKING:
    from specgen import Domain, Reply


def printer(as_json: bool) -> Callable[["Reply"], None]:
    return print_json if as_json else show_reply


def finish_with(reply: "Reply", as_json: bool) -> None:
    printer(as_json)(reply)
    if reply.status != "answered":
        raise typer.Exit(FAILED)


def reply_to_file(
    domain: "Domain", path: Path, key: Literal["question", "plan"], as_json: bool
) -> None:
    """One reply for each line, in order. A bad line gets an error, and the rest go on."""
    for where, line in numbered_lines(path):
        try:
            found, request = _request(parse_json_line(line, where), key, where)
        except SpecgenError as error:
            found, request = "", line
            reply = specgen.Reply(
                status="error", source="plan", result=str(error), findings=[str(error)]
            )
        if found:
            reply = domain.ask(request) if found == "question" else domain.run(request)
        if not as_json:
            say(f"\n> {request}", "bold")
        printer(as_json)(reply)


def _request(entry: Any, preferred: str, where: str) -> tuple[str, Any]:
    for key in (preferred, "question", "plan") if isinstance(entry, dict) else ():
        value = entry.get(key)
        is_goals = (
            key == "plan" and isinstance(value, list) and all(isinstance(g, str) for g in value)
        )
        if isinstance(value, str) or is_goals:
            return key, value
    raise SpecgenError("bad-request", 'this line has no "question" or "plan".', where)
