"""The arguments and exit codes that commands share."""

import atexit
import gc
from pathlib import Path
from typing import Annotated

import typer

FAILED = 1
BAD_INPUT = 2
WAITING = 3

Directory = Annotated[Path, typer.Argument(metavar="DIR", help="The domain's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
User = Annotated[
    str | None, typer.Option(metavar="NAME", help="Whose memory to use. By default, the login's.")
]
Actor = Annotated[
    str | None,
    typer.Option("--user", metavar="NAME", help="Whose proposal it is. By default, the login's."),
]
Explain = Annotated[
    bool, typer.Option("--explain", help="Also show the plan in English, the SQL and the log.")
]
ChartFile = Annotated[
    Path | None,
    typer.Option("--chart", metavar="FILE", help="Draw the answer, as .svg, .png or .json."),
]
ViewKind = Annotated[
    str | None,
    typer.Option("--view", metavar="KIND", help="The kind of --chart, such as bar, line or map."),
]
ModelName = Annotated[
    str | None,
    typer.Option("--model", help="Plan with this model, at OPENAI_BASE_URL. Or set SPECGEN_MODEL."),
]
Scope = Annotated[
    str | None,
    typer.Option(
        metavar="VALUE", help="Whose rows of the scoped tables to read, such as a tenant."
    ),
]


def collect_garbage_seldom() -> None:
    """A short command would spend a quarter of its time searching its own modules for garbage."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
