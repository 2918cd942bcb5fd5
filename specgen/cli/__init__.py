"""The command line: one file for each command, and no logic of its own."""

import io
import sys

import typer

from specgen.cli import (
    act,
    api,
    ask,
    build,
    check,
    confirm,
    diff,
    doctor,
    evaluate,
    implement,
    init,
    journal,
    mcp,
    memory,
    norms,
    review,
    run,
    seed_gaps,
    serve,
    status,
)
from specgen.cli.common import BAD_INPUT
from specgen.diagnostics import SpecgenError
from specgen.telemetry.export import configure

app = typer.Typer(
    help="From seed questions to reviewed tools, and an agent that answers with checked plans.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
)
for _command in (
    init.init,
    build.build,
    review.review,
    status.status,
    implement.implement,
    ask.ask,
    run.run,
    act.act,
    confirm.confirm,
    journal.journal,
    memory.memory,
    seed_gaps.seed_gaps,
    check.check,
    diff.diff,
    serve.serve,
    mcp.mcp,
    api.api,
    doctor.doctor,
):
    app.command()(_command)
app.command("eval")(evaluate.evaluate)
app.add_typer(norms.app, name="norms")


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    configure()
    try:
        app()
    except SpecgenError as error:
        problem = str(error)
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}." if error.filename else str(error)
    print(f"error: {problem}", file=sys.stderr)
    sys.exit(BAD_INPUT)
