from typing import Annotated

import typer

import specgen
from specgen.cli.common import Actor, AsJson, Directory, Scope
from specgen.cli.replies import Printer


def confirm(
    directory: Directory,
    proposal: Annotated[str, typer.Argument(metavar="ID", help="The proposal's id.")],
    as_json: AsJson = False,
    user: Actor = None,
    scope: Scope = None,
) -> None:
    """Perform a proposal, once. Given again, it prints the same result and does nothing."""
    with specgen.Domain(directory, scope=scope) as domain:
        Printer(as_json).finish_with(domain.confirm(proposal, user=user))
