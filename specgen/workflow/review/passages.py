"""The passage of docs/ that bears on an item, if any does."""

import re
import textwrap
from collections.abc import Iterable, Sequence

from specgen.data.documents import Documents
from specgen.spec.components import Component, Controller, Model
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.text.english import stems
from specgen.text.names import spoken
from specgen.text.similarity import Index
from specgen.workflow.review.reviews import ReviewItem

_CHARACTERS = 300
_CANDIDATES = 5

Topic = Sequence[str]
"""Phrases that a line must all mention to be about an item."""


def component_topics(component: Component) -> list[Topic]:
    """A controller's own terms, or a table together with one of its columns."""
    if isinstance(component, Model):
        return [(component.table, column.name) for column in component.columns]
    words = component.words if isinstance(component, Controller) else []
    return [(term,) for term in (component.name, *words)]


def plan_topics(spec: Spec, plan: Plan) -> list[Topic]:
    """The terms that a plan calls, or two of its columns and values. A table alone is too broad."""
    called = (c for c in spec.controllers if c.name in plan.functors and not c.fragment)
    columns = [column for model in spec.models for column in model.columns]
    known = {str(name) for column in columns for name in (column.name, *(column.values or []))}
    named = sorted(plan.atoms & known)
    pairs = [(first, second) for first in named for second in named if first < second]
    return [*(topic for controller in called for topic in component_topics(controller)), *pairs]


def with_passage(item: ReviewItem, topics: Sequence[Topic], documents: Documents) -> ReviewItem:
    query = " ".join([item.title, *dict.fromkeys(spoken(p) for topic in topics for p in topic)])
    for passage in documents.search(query, _CANDIDATES):
        lines = [line for line in passage.text.split("\n") if line.strip()]
        if not _is_about(passage.heading.rpartition(" > ")[2], topics):
            lines = [line for line in lines if _is_about(line, topics)]
        if nearest := Index(lines, str).nearest(query, 2) or lines:
            quoted = (re.sub(r"^\s*[-*] |`|\*\*", "", line) for line in lines if line in nearest)
            text = textwrap.shorten(" ".join(quoted), _CHARACTERS)
            return item.but(source=passage.citation, passage=text)
    return item


def _is_about(text: str, topics: Iterable[Topic]) -> bool:
    said = _stemmed(text)
    return any(all(_stemmed(phrase) in said for phrase in topic) for topic in topics)


def _stemmed(text: str) -> str:
    return f" {' '.join(stems(spoken(text)))} "
