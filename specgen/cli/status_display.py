"""Printing where a domain stands."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from specgen.cli.console import say, warn
from specgen.text.english import counted

if TYPE_CHECKING:
    from specgen import Review, Status

_MOST_GAPS = 10


def show_status(status: "Status", directory: Path, in_full: bool = False) -> None:
    for warning in status.warnings:
        warn(warning)
    kinds = Counter(component.kind for component in status.components if component.needed)
    counts = ", ".join(counted(kinds[kind], kind) for kind in ("model", "controller", "view"))
    available = len(status.components) - kinds.total()
    say(f"Components: {counts}" + f" needed, and {available:,} more available" * bool(available))
    for title, origin in (("Seeds", "seed"), ("Expanded", "expanded")):
        found = Counter(q.status for q in status.questions if q.origin == origin)
        if parts := [f"{found[s]} {s}" for s in ("matched", "ran", "typed", "gap") if found[s]]:
            say(f"{title + ':':<12}{', '.join(parts)}")
    if status.coverage and status.coverage.apis:
        say(" ".join(status.coverage.sentences()))
    for sentence in status.evidence.sentences() if status.evidence else []:
        say(sentence, "dim")
    if in_full:
        _show_needs(status)
        if status.tasks:
            say("Task tools:")
            say("\n".join(f"  {signature}" for signature in status.tasks))
    troubled = [question for question in status.questions if question.gaps]
    for question in troubled[:_MOST_GAPS]:
        say(f"{'Gap' if question.status == 'gap' else 'Problem'}: {question.text}", "yellow")
        say(f"  {question.gaps[0]}")
    if len(troubled) > _MOST_GAPS:
        say(f"... and {len(troubled) - _MOST_GAPS} more, which `specgen status --json` lists.")
    place = {step.skeleton: index for index, step in enumerate(status.build_order)}
    if len(place) > 1:
        say(status.build_summary)
    unwritten = (component for component in status.components if component.unimplemented)
    for component in sorted(unwritten, key=lambda c: place.get(c.name, len(place))):
        questions = counted(component.needed_by, "question")
        say(f"Gap: {component.name} is a skeleton, needed by {questions}.", "yellow")
        say(f"  Write it: specgen implement {directory} {component.name}")
    if status.waiting:
        show_waiting(status, directory)


def show_waiting(status: "Status", directory: Path) -> None:
    assert status.waiting
    items = counted(len(status.waiting.items), "item")
    say(f"Waiting for a review of {status.waiting.title} ({items}).", "bold")
    say_what_remains(status.waiting)
    say(f"  In a terminal:  specgen review {directory}")
    say(f"  Through a file: specgen review {directory} --export review.yaml")


def say_what_remains(review: "Review") -> None:
    if review.remaining:
        offer = " To take all seeds together, build with --one-round." * (review.remaining > 2)
        say(f"At most {counted(review.remaining, 'more review')} will follow.{offer}")


def _show_needs(status: "Status") -> None:
    texts = {question.id: question.text for question in status.questions}
    needed = [component for component in status.components if component.needed]
    width = max((len(component.name) for component in needed), default=0)
    say("Questions that fail without each component:" if width else "")
    for component in needed:
        example = f", such as: {texts[component.questions[0]]}" if component.questions else ""
        say(f"  {component.name:<{width}} {component.needed_by:>4,}{example}")
    if available := [component.name for component in status.components if not component.needed]:
        say(f"Also available, and needed by no question: {', '.join(available)}", "dim")
