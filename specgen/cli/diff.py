import json
from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import FAILED, AsJson
from specgen.cli.console import say
from specgen.text.english import counted

_SIDE = "A spec file, a domain's folder or a git revision."


def diff(
    old: Annotated[str, typer.Argument(help=_SIDE)],
    new: Annotated[str, typer.Argument(help=_SIDE)],
    directory: Annotated[
        Path | None,
        typer.Option("--dir", help="The domain's folder, when both sides are revisions."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Compare two specs, and fail if a change is breaking."""
    changes = specgen.diff(old, new, directory)
    breaking = sum(change.breaking for change in changes)
    if as_json:
        print(json.dumps({"changes": [change.model_dump() for change in changes]}))
    else:
        for change in changes:
            say(f"BREAKING: {change}" if change.breaking else str(change), "red" * change.breaking)
        say(f"{counted(len(changes), 'change')}, {breaking} breaking.", "bold")
    if breaking:
        raise typer.Exit(FAILED)
