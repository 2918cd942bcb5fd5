from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import WAITING, Directory
from specgen.cli.console import say
from specgen.cli.status_display import show_waiting
from specgen.cli.terminal_review import has_terminal, review_in_terminal


def review(
    directory: Directory,
    export: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write the review to a file.")
    ] = None,
    apply: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Decide it as that file says.")
    ] = None,
    reviewer: Annotated[
        str | None, typer.Option(metavar="NAME", help="Who decides. By default, your login.")
    ] = None,
) -> None:
    """Decide the waiting review, in the terminal or through a file."""
    if export and apply:
        raise typer.BadParameter("Give --export or --apply, not both.")
    domain = specgen.Domain(directory)
    if export:
        say(f"Wrote the review of {domain.export_review(export).title} to {export}.")
        say(f"Edit it, then run: specgen review {directory} --apply {export}")
        return
    if apply:
        domain.apply_review(apply, by=reviewer)
    elif (waiting := domain.status().waiting) is None:
        say("No review is waiting.")
        return
    elif has_terminal():
        review_in_terminal(waiting, lambda made, by: domain.decide(waiting, made, by=by), reviewer)
    if (status := domain.status()).waiting:
        show_waiting(status, directory)
        raise typer.Exit(WAITING)
    say(f"Logged. Go on with: specgen build {directory}")
