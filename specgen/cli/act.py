from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import specgen
from specgen.cli.common import Actor, AsJson, Directory, Scope
from specgen.cli.console import say
from specgen.cli.replies import Printer, failed
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import numbered_lines, parse_json_line

if TYPE_CHECKING:
    from specgen import Domain, Reply


def act(
    directory: Directory,
    name: Annotated[str | None, typer.Argument(help="The action.")] = None,
    arguments: Annotated[str, typer.Option(metavar="JSON", help="Its arguments, by name.")] = "{}",
    file: Annotated[
        Path | None, typer.Option(help='JSON Lines, each with "action", "arguments" and "scope".')
    ] = None,
    stated: Annotated[
        str, typer.Option(metavar="JSON", help="The facts that only the person has, by name.")
    ] = "{}",
    proposal: Annotated[
        str | None, typer.Option(metavar="ID", help="The proposal that --stated completes.")
    ] = None,
    as_json: AsJson = False,
    user: Actor = None,
    scope: Scope = None,
) -> None:
    """Propose an action, if its guard permits it. Nothing is performed."""
    if [name, file, proposal].count(None) != 2:
        raise typer.BadParameter("Give one of an action's name, --file and --proposal.")
    if name is None and arguments != "{}":
        raise typer.BadParameter("--arguments needs an action's name.")
    if file and stated != "{}":
        raise typer.BadParameter('With --file, give each line its own "stated".')
    values, facts = parse_json_line(arguments, "--arguments"), parse_json_line(stated, "--stated")
    printer = Printer(as_json)
    with specgen.Domain(directory, scope=scope) as domain:
        if name is not None:
            printer.finish_with(domain.act(name, values, stated=facts, user=user))
        elif proposal is not None:
            printer.finish_with(domain.state_facts(proposal, facts, user=user))
        elif file:
            for where, line in numbered_lines(file):
                if not as_json:
                    say(f"\n> {line}", "bold")
                printer.show(_reply_to_line(domain, line, where, user))


def _reply_to_line(domain: "Domain", line: str, where: str, user: str | None) -> "Reply":
    """A bad line gets an error, and the rest go on."""
    try:
        entry = parse_json_line(line, where)
    except SpecgenError as error:
        return failed(error)
    if not isinstance(entry, dict) or "action" not in entry:
        return failed(SpecgenError("bad-request", 'this line has no "action".', where))
    return domain.act(
        entry["action"],
        entry.get("arguments"),
        stated=entry.get("stated"),
        user=user,
        scope=entry.get("scope"),
    )
