from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory
from specgen.cli.console import say


def implement(
    directory: Directory, name: Annotated[str, typer.Argument(help="The skeleton.")]
) -> None:
    """Copy a skeleton into tools/, for the team to fill in."""
    path = specgen.Domain(directory).implement(name)
    say(f"Wrote {path}. Replace its `raise NotImplementedError`; the file is yours from now on.")
