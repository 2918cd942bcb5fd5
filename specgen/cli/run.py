from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import AsJson, Directory
from specgen.cli.replies import finish_with, reply_to_file


def run(
    directory: Directory,
    plan: Annotated[str | None, typer.Argument(help="Prolog goals that bind Answer.")] = None,
    file: Annotated[Path | None, typer.Option(help='JSON Lines, each with a "plan".')] = None,
    as_json: AsJson = False,
) -> None:
    """Check and run a plan as written."""
    if (plan is None) == (file is None):
        raise typer.BadParameter("Give either a plan or --file.")
    with specgen.Domain(directory) as domain:
        if file:
            reply_to_file(domain, file, "plan", as_json)
        else:
            finish_with(domain.run(plan or ""), as_json)
