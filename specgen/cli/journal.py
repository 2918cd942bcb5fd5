from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

import specgen
from specgen.cli.common import AsJson, Directory
from specgen.cli.console import print_json, say

if TYPE_CHECKING:
    from specgen import JournalEntry


class Found(StrEnum):
    DONE = "done"
    NOT_DONE = "not-done"


def journal(
    directory: Directory,
    proposal: Annotated[str | None, typer.Argument(metavar="ID", help="One proposal.")] = None,
    settle: Annotated[
        Found | None, typer.Option(help="What became of its step whose outcome is unknown.")
    ] = None,
    note: Annotated[str, typer.Option(help="How that was found out.")] = "",
    as_json: AsJson = False,
    scope: Annotated[
        str | None, typer.Option(metavar="VALUE", help="One scope. By default, every caller's.")
    ] = None,
) -> None:
    """List each confirmed step and what became of it, or settle an unknown outcome."""
    kept = specgen.Domain(directory, scope=scope).journal()
    if settle and proposal:
        kept.settle(proposal, done=settle == Found.DONE, note=note)
    elif settle or note:
        raise typer.BadParameter("To settle an outcome, give a proposal's id and --settle.")
    entries = kept.entries(proposal)
    for entry in entries:
        (print_json if as_json else _show)(entry)
    if not (entries or as_json):
        say("Nothing has been confirmed, so nothing has been done.")


def _show(entry: "JournalEntry") -> None:
    who = entry.user + (f" in the scope {entry.scope}" if entry.scope else "")
    status = entry.status.replace("_", " ")
    heading = f"{entry.confirmed_at}  {entry.proposal} step {entry.step}  {status}  {who}"
    say(heading, "yellow" if entry.status == "unknown" else "bold")
    notes = [
        entry.summary,
        *(f"{f.stated_by} stated that {f.name} is {f.value}." for f in entry.facts if f.stated_by),
        f"Settled by {entry.settled_by}." if entry.settled_by else "",
        entry.message,
    ]
    if entry.status == "unknown":
        notes.append(f"Look it up by its idempotency key, {entry.idempotency_key}, then --settle.")
    for note in filter(None, notes):
        say(f"  {note}")
