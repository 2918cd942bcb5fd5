from collections.abc import Sequence
from functools import partial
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
    undo: Annotated[
        bool, typer.Option("--undo", help="Take back the last review of an unfinished build.")
    ] = False,
) -> None:
    """Decide the waiting review, in the terminal or through a file."""
    if bool(export) + bool(apply) + undo > 1:
        raise typer.BadParameter("Give only one of --export, --apply and --undo.")
    domain = specgen.Domain(directory)
    if export:
        say(f"Wrote the review of {domain.export_review(export).title} to {export}.")
        say(f"Edit it, then run: specgen review {directory} --apply {export}")
        return
    if undo:
        domain.undo(by=reviewer)
    elif apply:
        domain.apply_review(apply, by=reviewer)
    elif (waiting := domain.status().waiting) is None:
        say("No review is waiting.")
        return
    elif has_terminal():
        review_in_terminal(waiting, partial(_submit, domain, waiting), reviewer)
    if (status := domain.status()).waiting:
        show_waiting(status, directory)
        raise typer.Exit(WAITING)
    say(f"Logged. Go on with: specgen build {directory}")


def _submit(
    domain: "specgen.Domain",
    waiting: "specgen.Review",
    decisions: "Sequence[specgen.Decision]",
    by: str,
    *,
    dry_run: bool = False,
) -> None:
    domain.decide(waiting, decisions, by=by, dry_run=dry_run)
