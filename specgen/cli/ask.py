import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import specgen
from specgen.cli.common import (
    AsJson,
    ChartFile,
    Directory,
    Explain,
    ModelName,
    Scope,
    User,
    ViewKind,
    collect_garbage_seldom,
)
from specgen.cli.console import err, plain, warn
from specgen.cli.replies import Printer, reply_to_file
from specgen.diagnostics import SpecgenError

if TYPE_CHECKING:
    from specgen import Conversation

_COMMANDS = "/confirm says that the last answer was right, and /new starts afresh."


def ask(
    directory: Directory,
    question: Annotated[str | None, typer.Argument(help="With none, a conversation.")] = None,
    file: Annotated[Path | None, typer.Option(help='JSON Lines, each with a "question".')] = None,
    as_json: AsJson = False,
    model: ModelName = None,
    user: User = None,
    explain: Explain = False,
    chart: ChartFile = None,
    view: ViewKind = None,
    show_prompt: Annotated[
        bool, typer.Option("--show-prompt", help="Print what a model would be sent, and stop.")
    ] = False,
    scope: Scope = None,
) -> None:
    """Answer a question, with the plan that answers it."""
    if question is not None and file:
        raise typer.BadParameter("Give a question or --file, not both.")
    if show_prompt and question is None:
        raise typer.BadParameter("--show-prompt needs a question.")
    collect_garbage_seldom()
    printer = Printer(as_json, explain, chart, view)
    with specgen.Domain(directory, model=model, scope=scope) as domain:
        if file:
            reply_to_file(domain, file, "question", printer)
        elif question is None:
            _converse(domain.conversation(user), printer)
        elif show_prompt:
            printer.show_prompt(domain.conversation(user).prompt(question))
        else:
            printer.finish_with(domain.conversation(user).ask(question))


def _converse(conversation: "Conversation", printer: Printer) -> None:
    if sys.stdin.isatty():
        err.print(f"{_COMMANDS} Ctrl-D ends.", style="dim")
    while line := _next_line():
        try:
            _take(line.strip(), conversation, printer)
        except SpecgenError as error:
            if error.diagnostic.code not in ("no-answer", "no-chart"):
                raise
            warn(str(error))


def _take(line: str, conversation: "Conversation", printer: Printer) -> None:
    if line == "/confirm":
        conversation.confirm()
        err.print(plain(f"Confirmed: {conversation.turns[-1].question}"))
    elif line == "/new":
        conversation.restart()
    elif line.startswith("/"):
        warn(f"There is no command {line}. {_COMMANDS}")
    elif line:
        printer.show(conversation.ask(line))


def _next_line() -> str:
    if sys.stdin.isatty():
        err.print("\nAsk> ", end="", style="bold")
    return sys.stdin.readline()
