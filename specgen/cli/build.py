from typing import Annotated

import typer

import specgen
from specgen.cli.common import WAITING, Directory, ModelName
from specgen.cli.console import say, usage_text, warn
from specgen.cli.progress import ProgressDisplay
from specgen.cli.status_display import show_status, show_waiting
from specgen.cli.terminal_review import has_terminal, review_in_terminal


def build(
    directory: Directory,
    yes: Annotated[
        bool, typer.Option("--yes", help="Approve everything, on record as automatic.")
    ] = False,
    expand: Annotated[
        int | None,
        typer.Option(
            min=0, metavar="N", help="Questions to grow from each seed: as last time, at first 10."
        ),
    ] = None,
    one_round: Annotated[
        bool | None,
        typer.Option(
            "--one-round/--seed-by-seed",
            help="Review all seeds together at each step. An unfinished build keeps its choice.",
        ),
    ] = None,
    model: ModelName = None,
) -> None:
    """Run or resume the workflow, from the seeds to the generated files."""
    domain = specgen.Domain(directory, model=model)
    with ProgressDisplay() as display:
        reviewer = display.pausing(review_in_terminal) if has_terminal() else None
        status = domain.build(
            yes=yes, expand=expand, one_round=one_round, reviewer=reviewer, progress=display.show
        )
    if status.waiting:
        for warning in status.warnings:
            warn(warning)
        show_waiting(status, directory)
    else:
        show_status(status, directory)
        say(f"Wrote {directory / 'spec.yaml'} and {domain.output}.")
    if status.usage.calls or status.usage.cached:
        say(usage_text(status.usage))
    if status.waiting:
        raise typer.Exit(WAITING)
