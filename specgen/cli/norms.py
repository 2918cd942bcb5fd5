"""`specgen norms`: the agent's tools as commands, and an interview. No review is needed."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from specgen.cli import norms_authoring
from specgen.cli.common import AsJson, Directory
from specgen.cli.console import err, plain
from specgen.cli.norms_authoring import norms_of, show

app = typer.Typer(help="Reason over policies and regulations.", no_args_is_help=True)

Query = Annotated[str, typer.Argument(help="L, ~L, obl(L) or perm(L).")]
Case = Annotated[str, typer.Option(metavar="NAME", help="In the case blank, nothing is known.")]
Day = Annotated[str | None, typer.Option(metavar="WHEN", help="A date, or the number of a day.")]
Scenario = Annotated[
    list[str] | None,
    typer.Option("--if", metavar="CHANGE", help="What if: add(L), add(~L) or remove(L)."),
]
Change = Annotated[str, typer.Argument(help="add(L) for yes, or add(~L) for no.")]


def _call(directory: Path, as_json: bool, tool: str, /, **arguments: Any) -> None:
    show(norms_of(directory).call(tool, **arguments), as_json)


@app.command()
def cases(directory: Directory, as_json: AsJson = False) -> None:
    """List the theories and their cases."""
    _call(directory, as_json, "list_cases")


@app.command()
def use(directory: Directory, theory: str, as_json: AsJson = False) -> None:
    """Choose the theory that later commands are about."""
    _call(directory, as_json, "use_theory", theory=theory)


@app.command()
def guide(directory: Directory = Path(), as_json: AsJson = False) -> None:
    """Explain the logic and its terms."""
    _call(directory, as_json, "ddl_guide")


@app.command()
def vocabulary(
    directory: Directory, words: Annotated[str, typer.Argument()] = "", as_json: AsJson = False
) -> None:
    """Find predicates, and the rules that use them."""
    _call(directory, as_json, "lookup_vocabulary", words=words)


@app.command()
def entities(directory: Directory, case: Case = "blank", as_json: AsJson = False) -> None:
    """List a case's entities and facts."""
    _call(directory, as_json, "list_entities", case=case)


@app.command()
def day(directory: Directory, date: str, case: Case, as_json: AsJson = False) -> None:
    """Convert between a date and the number of a day."""
    _call(directory, as_json, "date_day", case=case, date=date)


def _add_query_command(name: str, tool: str, summary: str) -> None:
    @app.command(name, help=summary)
    def command(
        directory: Directory,
        query: Query,
        case: Case = "blank",
        day: Day = None,
        scenario: Scenario = None,
        as_json: AsJson = False,
    ) -> None:
        _call(directory, as_json, tool, query=query, case=case, day=day, scenario=scenario or [])


_add_query_command("query", "ask_query", "Answer a query, with the reasons and the provisions.")
_add_query_command("pending", "pending_questions", "List the questions that an answer waits for.")
_add_query_command("show", "what_must_be_shown", "Find what must be shown for a query to be true.")


@app.command()
def record(
    directory: Directory, change: Change, case: Case = "blank", as_json: AsJson = False
) -> None:
    """Record an answer, for later commands too."""
    _call(directory, as_json, "record_answer", change=change, case=case)


@app.command()
def retract(
    directory: Directory, change: Change, case: Case = "blank", as_json: AsJson = False
) -> None:
    """Take back a recorded answer."""
    _call(directory, as_json, "retract_answer", change=change, case=case)


@app.command()
def interview(
    directory: Directory,
    query: Query,
    case: Case = "blank",
    day: Day = None,
    as_json: AsJson = False,
) -> None:
    """Settle a query by answering questions. The answers are not kept."""
    show(norms_of(directory).interview(query, _ask, case=case, day=day), as_json)


def _ask(question: str) -> str | None:
    err.print(plain(question), end=" " if sys.stdin.isatty() else "\n", style="bold")
    return sys.stdin.readline() or None


for _command in (
    norms_authoring.conclusions,
    norms_authoring.check,
    norms_authoring.translate,
    norms_authoring.review,
    norms_authoring.calibrate,
):
    app.command()(_command)
