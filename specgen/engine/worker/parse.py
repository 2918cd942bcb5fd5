"""Parsing Prolog text. A slip that has only one safe reading is corrected, and reported."""

import re

from specgen.diagnostics import Note, PlanError
from specgen.engine.outcome import FULL_STOP_ADDED
from specgen.engine.worker.prolog import Bridge, MissingFullStop
from specgen.spec.plan import Plan
from specgen.spec.terms import Compound, Term, conjuncts

_FENCE = re.compile(r"\s*```[a-z]*\n(.*?)\n?```\s*", re.DOTALL | re.IGNORECASE)
# Quoted text is matched first and kept, so that a curly apostrophe inside a value stays.
_CURLY = re.compile(
    r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    r"|[\u2018\u2019]([^\u2018\u2019']*)[\u2018\u2019]|[\u201c\u201d]([^\u201c\u201d']*)[\u201c\u201d]"
)


def read_terms(bridge: Bridge, text: str) -> tuple[list[Term], list[Note]]:
    """The terms of a text, and a note for each correction."""
    corrections = []
    if fenced := _FENCE.fullmatch(text):
        text = fenced[1]
        corrections.append(Note.of("fence-removed", "A code fence around the plan was removed."))
    straight = _CURLY.sub(lambda m: m[1] or f"'{m[2] if m[2] is not None else m[3]}'", text)
    if straight != text:
        corrections.append(
            Note.of("quotes-straightened", "Typographic quotes were read as plain ones.")
        )
    try:
        return bridge.read(straight), corrections
    except MissingFullStop:
        added = Note.of(FULL_STOP_ADDED, "A missing full stop was added.")
    return bridge.read(f"{straight}\n."), [*corrections, added]


def read_plan(bridge: Bridge, text: str) -> tuple[Plan, list[Note]]:
    """Several sentences, or a query written with `?-`, run as one conjunction."""
    terms, corrections = read_terms(bridge, text)
    bare = [t.args[0] if isinstance(t, Compound) and t.name == "?-" else t for t in terms]
    if not bare:
        raise PlanError("syntax", "the plan is empty.")
    return Plan(goal for term in bare for goal in conjuncts(term)), corrections
