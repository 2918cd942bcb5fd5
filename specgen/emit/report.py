"""SPEC.md: definitions, coverage, gaps and the order in which to write the skeletons."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import get_args

from specgen.emit.library import sections
from specgen.spec.english import listed
from specgen.spec.templates import Templates, one_line
from specgen.spec.types import Column, Component, Model, Question, Spec, Status


@dataclass(frozen=True)
class Step:
    skeleton: str
    needed_by: int
    unlocked: int


def render_report(spec: Spec, templates: Templates) -> str:
    templates.add_filters(column_notes, fenced, markdown, review)
    coverage = {
        title: {status: counts[status] for status in get_args(Status)}
        for title, origin in (("Seeds", "seed"), ("Expanded", "expanded"))
        if (counts := Counter(q.status for q in spec.questions if q.origin == origin))
    }
    return templates.render(
        "SPEC.md",
        spec=spec,
        sections=sections(spec),
        coverage=coverage,
        build_order=build_order(spec),
    )


def build_order(spec: Spec) -> list[Step]:
    """Greedily: next comes the skeleton that unlocks the most questions, then the most needed."""
    waiting = [set(question.waits_for) for question in spec.questions if question.waits_for]
    needed_by = Counter(name for names in waiting for name in names)
    written: set[str] = set()
    steps = []
    while candidates := sorted(needed_by.keys() - written):
        unlocked = {n: sum(names <= {*written, n} for names in waiting) for n in candidates}
        best = max(candidates, key=lambda name: (unlocked[name], needed_by[name]))
        written.add(best)
        steps.append(Step(best, needed_by[best], unlocked[best]))
    return steps


def markdown(text: str) -> str:
    """Text that Markdown shows as it is."""
    escaped = re.sub(r"([\\`*\[\]<>|&~$]|(?<!\w)_|_(?!\w))", r"\\\1", one_line(text))
    return re.sub(r"^(\d*)([#+=.)-])", r"\1\\\2", escaped)


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}prolog\n{code}\n{fence}"


def review(item: Component | Question) -> str:
    if not item.is_approved or item.approval is None:
        return "Not reviewed."
    if item.approval.automatic:
        return "Approved automatically, with no review."
    return f"Approved by {markdown(item.approval.by)}."


def column_notes(column: Column, model: Model) -> str:
    notes = [
        "Key." if column.name in model.key else "",
        *(f"Refers to {j.table}.{j.to}." for j in model.joins if j.column == column.name),
        column.description,
        f"One of {listed(column.values, 'or')}." if column.values else "",
    ]
    return " ".join(filter(None, notes))
