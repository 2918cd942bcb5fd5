from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import (
    AsJson,
    ChartFile,
    Directory,
    Explain,
    Scope,
    ViewKind,
    collect_garbage_seldom,
)
from specgen.cli.replies import Printer, reply_to_file


def run(
    directory: Directory,
    plan: Annotated[str | None, typer.Argument(help="Prolog goals that bind Answer.")] = None,
    file: Annotated[Path | None, typer.Option(help='JSON Lines, each with a "plan".')] = None,
    as_json: AsJson = False,
    explain: Explain = False,
    chart: ChartFile = None,
    view: ViewKind = None,
    scope: Scope = None,
) -> None:
    """Check and run a plan as written."""
    if (plan is None) == (file is None):
        raise typer.BadParameter("Give either a plan or --file.")
    collect_garbage_seldom()
    printer = Printer(as_json, explain, chart, view)
    with specgen.Domain(directory, scope=scope) as domain:
        if file:
            reply_to_file(domain, file, "plan", printer)
        else:
            printer.finish_with(domain.run(plan or ""))
