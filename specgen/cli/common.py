"""The arguments and exit codes that commands share."""

from pathlib import Path
from typing import Annotated

import typer

FAILED = 1
BAD_INPUT = 2
WAITING = 3

Directory = Annotated[Path, typer.Argument(metavar="DIR", help="The domain's folder.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print only JSON.")]
ModelName = Annotated[
    str | None,
    typer.Option("--model", help="Plan with this model, at OPENAI_BASE_URL. Or set SPECGEN_MODEL."),
]
