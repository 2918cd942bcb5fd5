from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory
from specgen.cli.console import say


def init(
    directory: Directory,
    example: Annotated[str | None, typer.Option(help="Copy an example: pizza or payments.")] = None,
) -> None:
    """Start a domain."""
    specgen.Domain.init(directory, example=example)
    say(f"Started {directory}.")
    if not example:
        say("Write questions in its questions.md, and put tables in its data/.")
    say(f"Next: specgen build {directory}")
