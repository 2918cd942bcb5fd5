import sys
from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import AsJson, Directory, ModelName
from specgen.cli.console import err
from specgen.cli.replies import finish_with, printer, reply_to_file


def ask(
    directory: Directory,
    question: Annotated[
        str | None, typer.Argument(help="With none, ask one after another.")
    ] = None,
    file: Annotated[Path | None, typer.Option(help='JSON Lines, each with a "question".')] = None,
    as_json: AsJson = False,
    model: ModelName = None,
) -> None:
    """Answer a question, with the plan that answers it."""
    if question is not None and file:
        raise typer.BadParameter("Give a question or --file, not both.")
    with specgen.Domain(directory, model=model) as domain:
        if file:
            reply_to_file(domain, file, "question", as_json)
        elif question is not None:
            finish_with(domain.ask(question), as_json)
        else:
            while line := _next_line():
                if line.strip():
                    printer(as_json)(domain.ask(line.strip()))


def _next_line() -> str:
    if sys.stdin.isatty():
        err.print("\nAsk (Ctrl-D ends)> ", end="", style="bold")
    return sys.stdin.readline()
