import typer

import specgen
from specgen.cli.common import FAILED, Directory
from specgen.cli.console import say


def check(directory: Directory) -> None:
    """Fail if a generated file is stale, or a hand-written tool no longer fits the spec."""
    problems = specgen.Domain(directory).check()
    say("\n".join(problems) or "The generated files are current, and the tools fit the spec.")
    if problems:
        raise typer.Exit(FAILED)
