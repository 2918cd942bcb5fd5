"""What an edit comes to: a definition that fits its new clause, and its new meaning and result."""

from collections.abc import Sequence
from contextlib import suppress

from specgen.data.documents import Documents
from specgen.diagnostics import PlanError
from specgen.spec.components import Controller
from specgen.spec.english.definitions import stated_by_clause
from specgen.spec.spec import Spec
from specgen.text.names import question_id
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.review_items import approved_items
from specgen.workflow.review.reviewer_notes import explained
from specgen.workflow.review.reviews import Decision, Review


def with_fitting_definition(decision: Decision, spec: Spec, rewriter: Rewriter) -> Decision:
    """Restate a definition whose clause was edited without it. The log then holds both."""
    old = spec.component(decision.item.removeprefix("component:"))
    clause = decision.changes.get("clause")
    if not (isinstance(old, Controller) and isinstance(clause, str)):
        return decision
    with suppress(PlanError):  # Applying the decision reports a clause that does not check.
        new = rewriter.bench.defined(spec, old.with_clause(clause))
        if new.clause != old.clause and "definition" not in decision.changes:
            edited = rewriter.clause(new)
            definition = stated_by_clause(new, edited.body if edited else [])
            return decision.but(changes=decision.changes | {"definition": definition})
    return decision


def edited_items(
    after: Spec,
    review: Review,
    decisions: Sequence[Decision],
    rewriter: Rewriter,
    documents: Documents,
) -> Review:
    """The review's edited items as they are in `after`, each under the id that it had."""
    ids = {_id_after(decision): decision.item for decision in decisions if decision.changes}
    items = [item for item in approved_items(after) if item.id in ids] if ids else []
    shown = explained(review.but(items=items), after, rewriter, documents)
    return shown.but(items=[item.but(id=ids[item.id]) for item in shown.items])


def _id_after(decision: Decision) -> str:
    changes = decision.changes
    if name := changes.get("merge_into") or changes.get("name"):
        return f"component:{str(name).strip()}"
    if text := changes.get("text"):
        return f"question:{question_id(' '.join(str(text).split()))}"
    return decision.item
