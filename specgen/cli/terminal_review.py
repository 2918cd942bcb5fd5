"""Holding a review in the terminal."""

import os
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from rich.padding import Padding
from rich.text import Text

from specgen.cli.console import err, out, plain, say
from specgen.diagnostics import SpecgenError

if TYPE_CHECKING:
    from specgen import Decision, Review
    from specgen.design.reviews import ReviewItem, Submit

_HELP = "a: approve the rest   r N: reject   t N: try again   e N: edit   u N: undo   q: quit"


def has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def review_in_terminal(review: "Review", submit: "Submit", by: str | None = None) -> None:
    from specgen.domain import current_user

    _show(review)
    made: dict[str, Decision] = {}
    while True:
        say(_HELP, "dim")
        command, _, number = (
            typer.prompt("Review", prompt_suffix="> ").strip().lower().partition(" ")
        )
        try:
            if command == "q":
                return
            if command == "a" and not number:
                submit([made.get(d.item, d) for d in review.approve_all()], by or current_user())
                return
            if (
                command not in ("r", "t", "e", "u")
                or not number.isdecimal()
                or not 0 < int(number) <= len(review.items)
            ):
                raise SpecgenError(
                    "usage", f"Give a letter, and an item from 1 to {len(review.items)}."
                )
            item = review.items[int(number) - 1]
            made[item.id] = _decision(command, item)
        except SpecgenError as error:
            err.print(plain(str(error)), style="red")


def _show(review: "Review") -> None:
    out.line()
    say(f"Review of {review.title}", "bold underline")
    for number, item in enumerate(review.items, 1):
        say(f"{number:>3}. {item.title}", "bold" if item.about else "")
        for note in item.about:
            _indented(note)
        if clause := item.content.get("clause"):
            _indented(str(clause), "cyan")


def _indented(text: str, style: str = "") -> None:
    out.print(Padding(Text(plain(text), style), (0, 0, 0, 7), expand=False), soft_wrap=False)


def _decision(command: str, item: "ReviewItem") -> "Decision":
    from specgen.design.review_file import changed
    from specgen.design.reviews import Decision

    if command in ("r", "t"):
        reason = ""
        while not reason:
            reason = typer.prompt("Why").strip()
        return Decision(item=item.id, action="reject" if command == "r" else "retry", reason=reason)
    changes = changed(item, _edited(item)) if command == "e" else {}
    return Decision(item=item.id, action="approve", changes=changes)


def _edited(item: "ReviewItem") -> dict[str, Any]:
    from specgen.spec.yaml_files import dump_yaml, load_yaml

    if item.kind == "question":
        return {"text": typer.prompt("New wording")}
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or "vi"
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "item.yaml"
        path.write_text(dump_yaml(item.content), encoding="utf-8")
        try:
            subprocess.run([*shlex.split(editor), path], check=True)
        except (OSError, subprocess.CalledProcessError):
            raise SpecgenError(
                "no-editor", f"The editor {editor} failed.", hint="Set EDITOR."
            ) from None
        content = load_yaml(path).data
    if not isinstance(content, dict):
        raise SpecgenError("bad-decision", "The edited item should be a mapping of keys to values.")
    return content
