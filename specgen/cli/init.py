from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import Directory
from specgen.cli.console import say


def init(
    directory: Directory,
    example: Annotated[
        str | None, typer.Option(help="Copy an example: pizza, payments or lending.")
    ] = None,
    openapi: Annotated[
        Path | None, typer.Option(help="Start from a service's OpenAPI file.")
    ] = None,
) -> None:
    """Start a domain."""
    specgen.Domain.init(directory, example=example, openapi=openapi)
    say(f"Started {directory}.")
    if openapi:
        say("Write questions in its questions.md. Its domain.yaml names the variables to set.")
    elif not example:
        say("Write questions in its questions.md, and put tables in its data/.")
    say(f"Next: specgen build {directory}")
