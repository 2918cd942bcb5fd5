import json
from typing import Annotated

import typer

import specgen
from specgen.cli.common import FAILED, AsJson, Directory
from specgen.cli.console import say


def check(
    directory: Directory,
    no_data: Annotated[
        bool,
        typer.Option("--no-data", help="Check only generated files, tools and approvals."),
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Fail if the generated files, tools, data or seeds have drifted from the approved spec."""
    findings = specgen.Domain(directory).findings(data=not no_data)
    if as_json:
        print(json.dumps({"findings": [finding.model_dump() for finding in findings]}))
    else:
        lines = (f"[{finding.code}] {finding}" for finding in findings)
        say("\n".join(lines) or "Nothing has drifted from the approved spec.")
    if findings:
        raise typer.Exit(FAILED)
