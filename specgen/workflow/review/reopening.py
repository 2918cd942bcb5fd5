"""A plan is approved with the controllers that it calls, so a change to one reopens it."""

from collections.abc import Collection

from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.names import digest


def clauses_digest(spec: Spec, question: Question) -> str:
    """Of the clauses that a plan calls, directly or not. Empty if it calls none."""
    clauses = [c.clause for c in spec.controllers if c.clause and c.name in question.uses]
    return digest(clauses) if clauses else ""


def changed_since(earlier: Spec, spec: Spec) -> set[str]:
    """The controllers whose clauses were edited, in the glossary or in spec.yaml itself."""
    old = {c.name: c for c in earlier.controllers if c.clause}
    return {
        c.name
        for c in spec.controllers
        if c.name in old and not c.is_approved
        if c.clause != old[c.name].clause or not old[c.name].is_approved
    }


def with_reopened_plans(spec: Spec, changed: Collection[str]) -> Spec:
    return spec.with_questions(
        *(
            question.but(approval=None, reopened_by=sorted({*question.reopened_by, *called}))
            for question in spec.questions
            if (called := [name for name in question.uses if name in changed])
        )
    )
