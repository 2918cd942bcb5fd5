"""How far a reply can be trusted, which depends on what people have approved of its plan."""

from typing import Literal, TypeAlias

from specgen.engine.outcome import UNREVIEWED_FORMULA, Outcome
from specgen.spec.approval import is_approved_by_a_person
from specgen.spec.questions import Question
from specgen.spec.spec import Spec

Trust: TypeAlias = Literal["approved", "composed", "unreviewed"]


def trust_of(outcome: Outcome, spec: Spec, recalled: Question | None) -> Trust:
    """`recalled` is the question whose plan this is, with at most its values changed."""
    used = (spec.component(name) for name in outcome.uses)
    if not outcome.is_checked or not all(c and is_approved_by_a_person(c) for c in used):
        return "unreviewed"
    # A plan that an asker confirmed for themselves is in their memory, and not in the spec.
    if recalled and is_approved_by_a_person(recalled) and recalled in spec.questions:
        return "approved"
    has_own_formula = any(finding.code == UNREVIEWED_FORMULA for finding in outcome.findings)
    return "unreviewed" if has_own_formula or not outcome.uses else "composed"
