"""Printing replies, to one request or to a file of them."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import typer

import specgen
from specgen.cli.common import FAILED, WAITING
from specgen.cli.console import plain, print_json, say, show_explanation, show_reply
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import numbered_lines, parse_json_line

if TYPE_CHECKING:
    from specgen import Domain, Reply


@dataclass(frozen=True)
class Printer:
    as_json: bool
    explain: bool = False
    chart: Path | None = None
    view: str | None = None

    def __post_init__(self) -> None:
        if self.view and not self.chart:
            raise typer.BadParameter("--view needs --chart FILE.")

    def show(self, reply: "Reply") -> None:
        (print_json if self.as_json else show_reply)(reply)
        if self.explain and not self.as_json:
            show_explanation(reply)
        if self.chart and reply.status == "answered":
            reply.chart(self.view).save(self.chart)

    def finish_with(self, reply: "Reply") -> None:
        self.show(reply)
        if reply.status not in ("answered", "done"):
            raise typer.Exit(WAITING if reply.status == "confirm" else FAILED)

    def show_prompt(self, prompt: str) -> None:
        print(json.dumps({"prompt": prompt}) if self.as_json else plain(prompt))


def reply_to_file(
    domain: "Domain", path: Path, key: Literal["question", "plan"], printer: Printer
) -> None:
    """One reply for each line, in order. A bad line gets an error, and the rest go on."""
    if printer.chart:
        raise typer.BadParameter("--chart draws one answer, and --file has many.")
    for where, line in numbered_lines(path):
        try:
            found, request = _request(parse_json_line(line, where), key, where)
        except SpecgenError as error:
            found, request = "", line
            reply = failed(error)
        if found:
            reply = domain.ask(request) if found == "question" else domain.run(request)
        if not printer.as_json:
            say(f"\n> {request}", "bold")
        printer.show(reply)


def failed(error: SpecgenError) -> "Reply":
    return specgen.Reply(status="error", source="plan", result=str(error), findings=[str(error)])


def _request(entry: Any, preferred: str, where: str) -> tuple[str, Any]:
    for key in (preferred, "question", "plan") if isinstance(entry, dict) else ():
        value = entry.get(key)
        is_goals = (
            key == "plan" and isinstance(value, list) and all(isinstance(g, str) for g in value)
        )
        if isinstance(value, str) or is_goals:
            return key, value
    raise SpecgenError("bad-request", 'this line has no "question" or "plan".', where)
