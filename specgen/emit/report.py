"""SPEC.md: definitions, coverage, evidence, gaps, and the order to write the skeletons in."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import get_args

from specgen.emit.library import sections
from specgen.project.templates import Templates, one_line
from specgen.spec.columns import Column
from specgen.spec.components import Component, Model
from specgen.spec.guards import Guard
from specgen.spec.questions import Question, Status
from specgen.spec.reports.actions import safeguards
from specgen.spec.reports.conflicts import conflicts
from specgen.spec.reports.coverage import coverage as tool_coverage
from specgen.spec.reports.effort import build_order, headline
from specgen.spec.reports.evidence import evidence
from specgen.spec.reports.guards import unenforced_provisions
from specgen.spec.reports.needed import needed
from specgen.spec.spec import Spec
from specgen.text.english import listed


def render_report(spec: Spec, templates: Templates) -> str:
    templates.add_filters(column_notes, fenced, headline, links, markdown, review, safeguards)
    coverage = {
        title: {status: counts[status] for status in get_args(Status)}
        for title, origin in (("Seeds", "seed"), ("Expanded", "expanded"))
        if (counts := Counter(q.status for q in spec.questions if q.origin == origin))
    }
    needed_names = needed(spec)
    available = [c for c in spec.components if c.name not in needed_names]
    return templates.render(
        "SPEC.md",
        spec=spec,
        sections=sections(spec),
        needed=sections(spec.without_components(*(c.name for c in available))),
        available=available,
        coverage=coverage,
        existing=tool_coverage(spec),
        build_order=build_order(spec),
        evidence=evidence(spec),
        conflicts=conflicts(spec),
        unenforced=unenforced_provisions(spec),
    )


def markdown(text: str) -> str:
    """Text that Markdown shows as it is."""
    escaped = re.sub(r"([\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_]))", r"\\\1", one_line(text))
    return re.sub(r"^(\d*)([#+=.)-])", r"\1\\\2", escaped)


def fenced(code: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", code))])
    return f"{fence}prolog\n{code}\n{fence}"


def links(names: Iterable[str]) -> str:
    """Each component's name, as a link to its section."""
    return ", ".join(f"[`{name}`](#{name})" for name in names)


def review(item: Component | Question | Guard) -> str:
    if not item.is_approved or item.approval is None:
        return "Not reviewed."
    if item.approval.automatic:
        return "Approved automatically, with no review."
    return f"Approved by {markdown(item.approval.by)}."


def column_notes(column: Column, model: Model) -> str:
    notes = [
        "Key." if column.name in model.known_key else "",
        *(f"Refers to {j.table}.{j.to}." for j in model.all_joins if j.column == column.name),
        column.description,
        f"{'Such as' if model.is_remote else 'One of'} {listed(column.values, 'or')}."
        if column.values
        else "",
    ]
    return " ".join(filter(None, notes))
