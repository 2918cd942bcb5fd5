from typing import Annotated

import typer

import specgen
from specgen.cli.common import AsJson, Directory, Scope, User
from specgen.cli.console import print_json, say


def memory(
    directory: Directory,
    user: User = None,
    remember: Annotated[
        tuple[str, str, str] | None,
        typer.Option(metavar="SUBJECT RELATION VALUE", help="Add a fact. The user is `me`."),
    ] = None,
    forget: Annotated[
        tuple[str, str] | None, typer.Option(metavar="SUBJECT RELATION", help="Drop a fact.")
    ] = None,
    confirm: Annotated[
        int | None, typer.Option(metavar="N", help="Say that the answer to question N was right.")
    ] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Delete all of it.")] = False,
    as_json: AsJson = False,
    scope: Scope = None,
) -> None:
    """List what is remembered for a user, after making any change."""
    kept = specgen.Domain(directory, scope=scope).memory(user)
    if erase:
        kept.erase()
    if forget:
        kept.forget(*forget)
    if remember:
        kept.remember(*remember)
    if confirm is not None:
        kept.confirm(confirm)
    remembered = kept.read()
    if as_json:
        print_json(remembered)
        return
    for turn in remembered.turns:
        status = "confirmed" if turn.confirmed else turn.status
        say(f"{turn.number:>4}  {status:<9}  {turn.question}")
    for fact in remembered.facts:
        say("fact  {} - {} - {}".format(*fact))
    if not (remembered.turns or remembered.facts):
        say(f"Nothing is remembered for {kept.user}.")
