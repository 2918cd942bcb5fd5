import typer

from specgen.cli.common import FAILED
from specgen.cli.console import say
from specgen.resources import PROGRAMS


def doctor() -> None:
    """Name any missing program, with the command that installs it."""
    for program in PROGRAMS:
        if program.path:
            say(f"ok       {program.title}: {program.path}")
        else:
            say(f"missing  {program.missing()}", "red")
    if not all(program.path for program in PROGRAMS):
        raise typer.Exit(FAILED)
