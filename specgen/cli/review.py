from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import specgen
from specgen.cli.common import WAITING, Directory
from specgen.cli.console import say
from specgen.cli.status_display import show_waiting
from specgen.cli.terminal_review import has_terminal, review_in_terminal, show_item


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
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --apply: only check it, and show each edit.")
    ] = False,
    rejections: Annotated[
        bool, typer.Option("--rejections", help="List what reviewers have rejected or edited.")
    ] = False,
    lift: Annotated[
        str | None, typer.Option(metavar="ID", help="Lift one of those decisions.")
    ] = None,
) -> None:
    """Decide the waiting review, in the terminal or through a file."""
    if bool(export) + bool(apply) + undo + rejections + bool(lift) > 1:
        raise typer.BadParameter(
            "Give only one of --export, --apply, --undo, --rejections and --lift."
        )
    if dry_run and not apply:
        raise typer.BadParameter("--dry-run goes with --apply.")
    domain = specgen.Domain(directory)
    if rejections:
        for line in [*map(str, domain.rejections())] or ["Nothing has been rejected."]:
            say(line)
        return
    if apply and dry_run:
        for number, edited in enumerate(domain.apply_review(apply, dry_run=True), 1):
            show_item(str(number), edited)
        say("The file can be applied. Nothing was logged.")
        return
    if export:
        say(f"Wrote the review of {domain.export_review(export).title} to {export}.")
        say(f"Edit it, then run: specgen review {directory} --apply {export}")
        return
    if lift:
        say(f"Lifted: {domain.lift(lift, by=reviewer)}")
    elif undo:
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
) -> "list[specgen.ReviewItem]":
    return domain.decide(waiting, decisions, by=by, dry_run=dry_run)
