"""A plan's text as goals. The slips that have one safe reading are mended, and reported."""

import re

from specgen.diagnostics import PlanError
from specgen.engine.worker.prolog import Bridge
from specgen.spec.terms import Compound, Term, conjuncts

_FENCE = re.compile(r"\s*```[a-z]*\n(.*?)\n?```\s*", re.DOTALL | re.IGNORECASE)
# Quoted text is matched first and kept, so that a curly apostrophe inside a value stays.
_CURLY = re.compile(
    r"""('(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*")"""
    r"|[\u2018\u2019]([^\u2018\u2019']*)[\u2018\u2019]|[\u201c\u201d]([^\u201c\u201d']*)[\u201c\u201d]"
)


def read_terms(bridge: Bridge, text: str) -> tuple[list[Term], list[str]]:
    """The terms of a text, and a sentence for each thing that was mended."""
    mended = []
    if fenced := _FENCE.fullmatch(text):
        text = fenced[1]
        mended.append("A code fence around the plan was removed.")
    straight = _CURLY.sub(lambda m: m[1] or f"'{m[2] if m[2] is not None else m[3]}'", text)
    if straight != text:
        mended.append("Typographic quotes were read as plain ones.")
    try:
        return bridge.read(straight), mended
    except PlanError as error:
        if "end of file" not in error.diagnostic.message or "quote" in error.diagnostic.message:
            raise
    return bridge.read(f"{straight}\n."), [*mended, "A missing full stop was added."]


def as_goals(terms: list[Term]) -> list[Term]:
    """Several sentences, or a query written with `?-`, run as one conjunction."""
    bare = [t.args[0] if isinstance(t, Compound) and t.name == "?-" else t for t in terms]
    if not bare:
        raise PlanError("syntax", "the plan is empty.")
    return [goal for term in bare for goal in conjuncts(term)]
