"""Holding a review in the terminal."""

import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from rich.padding import Padding
from rich.text import Text

from specgen.cli.console import err, out, plain, say
from specgen.cli.status_display import say_what_remains
from specgen.diagnostics import SpecgenError

if TYPE_CHECKING:
    from specgen import Decision, PendingDecisions, Review, ReviewItem

_HELP = """\
a: approve the rest, and submit   a N: approve   r N: reject   t N: try again   s N: show each
e N: edit   n N NAME: rename   m N NAME: merge into   u: undo   q: quit.  N is like 3, or 3.2"""
_LISTED = 3


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def review_in_terminal(
    review: "Review", submit: "Callable[..., list[ReviewItem]]", by: str | None = None
) -> None:
    from specgen import PendingDecisions
    from specgen.domain import current_user

    out.line()
    say(f"Review of {review.title}", "bold underline")
    say_what_remains(review)
    for index, group in enumerate(review.groups, 1):
        _show_group(index, group)
    staged, by = PendingDecisions(review=review.id), by or current_user()
    say(_HELP, "dim")
    while True:
        command, number, name = [*typer.prompt("Review", prompt_suffix="> ").split(), "", "", ""][
            :3
        ]
        try:
            match command.lower(), number:
                case "q", "":
                    return
                case "a", "":
                    submit(staged.with_the_rest_approved(review), by)
                    return
                case "u", "":
                    staged = staged.undone()
                case "s", _:
                    for index, item in enumerate(_chosen(review, number), 1):
                        show_item(number if "." in number else f"{number}.{index}", item)
                case letter, _:
                    move = _decisions(letter, _chosen(review, number), name, staged)
                    if any(decision.changes for decision in move):
                        decisions = staged.after(move).with_the_rest_approved(review)
                        for edited in submit(decisions, by, dry_run=True):
                            if edited.id == move[0].item:
                                show_item(number, edited)
                        say("That is how it reads with your edit. Type u to undo it.", "dim")
                    staged = staged.after(move) if move else staged
            say(f"{len(staged.made)} of {len(review.items)} items decided.", "dim")
        except SpecgenError as error:
            err.print(plain(str(error)), style="red")


def _chosen(review: "Review", number: str) -> "list[ReviewItem]":
    choices = {}
    for first, group in enumerate(review.groups, 1):
        choices[str(first)] = group
        choices |= {f"{first}.{second}": [item] for second, item in enumerate(group, 1)}
    if number not in choices:
        raise SpecgenError("usage", f"Give a letter, and a number up to {len(review.groups)}.")
    return choices[number]


def _show_group(number: int, group: "list[ReviewItem]") -> None:
    first, *others = group
    if not others:
        show_item(str(number), first)
        return
    say(f"{number:>3}. {first.group} ({len(group)} items)", "bold")
    show_item(f"{number}.1", first)
    for index, item in enumerate(others[:_LISTED], 2):
        say(f"{f'{number}.{index}':>5}. {item.title}")
    if len(others) > _LISTED:
        _indented(f"... and {len(others) - _LISTED} more: s {number}", "dim")


def show_item(number: str, item: "ReviewItem") -> None:
    say(f"{number:>{5 if '.' in number else 3}}. {item.title}", "bold" if item.about else "")
    for index, note in enumerate(item.notes if item.about else []):
        _indented(note, "yellow" if index < len(item.risks) else "")
    if clause := item.content.get("clause"):
        _indented(str(clause), "cyan")


def _indented(text: str, style: str = "") -> None:
    out.print(Padding(Text(plain(text), style), (0, 0, 0, 7), expand=False), soft_wrap=False)


def _decisions(
    command: str, items: "list[ReviewItem]", name: str, staged: "PendingDecisions"
) -> "list[Decision]":
    from specgen import Decision

    if command in ("r", "t"):
        reason = ""
        while not reason:
            reason = typer.prompt("Why").strip()
        refusal = Decision(item="", action="reject" if command == "r" else "retry", reason=reason)
        return [refusal.but(item=item.id) for item in items]
    if command == "a":
        return staged.approvals(items)
    item, made = items[0], staged.made
    if len(items) > 1 or not (command == "e" or (command in ("n", "m") and name)):
        raise SpecgenError("usage", _HELP)
    content = item.content | (made[item.id].changes if item.id in made else {})
    if command == "e":
        content = _edited(item, content)
    else:
        content["name" if command == "n" else "merge_into"] = name
    return [Decision(item=item.id, action="approve", changes=item.changes(content))]


def _edited(item: "ReviewItem", content: dict[str, Any]) -> dict[str, Any]:
    from specgen.files.yaml_files import dump_yaml, load_yaml

    if item.kind == "question":
        return {"text": typer.prompt("New wording")}
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "item.yaml"
        path.write_text(dump_yaml(content), encoding="utf-8")
        try:
            subprocess.run([*shlex.split(editor), path], check=True)
        except (OSError, subprocess.CalledProcessError):
            raise SpecgenError(
                "no-editor", f"The editor {editor} failed.", hint="Set EDITOR."
            ) from None
        edited = load_yaml(path).data
    if not isinstance(edited, dict):
        raise SpecgenError("bad-decision", "The edited item should be a mapping of keys to values.")
    return edited
