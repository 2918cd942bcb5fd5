"""Applying a rejection to the draft. The item is recorded, and never proposed again."""

from specgen.planning.rejected_plans import plan_hash, without_views
from specgen.spec.components import Component, Controller
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.spec import Rejection, Spec
from specgen.workflow.inputs.words import without_word
from specgen.workflow.minimize.folding import unfolded
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.guard_items import with_rejected_guard
from specgen.workflow.review.meaning_items import without_meaning
from specgen.workflow.review.reviews import Decision, Entry, ReviewItem


def rejected(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, rewriter: Rewriter
) -> Spec:
    if item.kind in ("component", "conflict"):
        component = spec.component(item.subject.partition(",")[0])
        if component is None:
            return spec  # it went with one that it calls
        inlined = _inlined(spec, component, decision, rewriter)
        return entry.carried_over(spec, inlined) if inlined else _without(spec, component, decision)
    if item.kind == "plan":
        question = spec.question(item.subject)
        spec = spec.with_rejections(_of_plan(question, decision, rewriter))
        return spec.with_questions(_unplanned(question, "its plan", decision))
    spec = _remembered(spec, item.kind, item.title, item.hash, decision)
    if item.kind == "meaning":
        return without_meaning(spec, item, rewriter.released, rewriter.bench)
    if item.kind == "guard":
        return with_rejected_guard(spec, item, decision)
    if item.kind == "word":
        return without_word(spec, item.hash)
    if item.kind == "question":
        seed = spec.question(spec.question(item.subject).seed)
        spec = spec.but(questions=[q for q in spec.questions if q.id != item.subject])
        return spec.with_questions(seed.but(expanded_to=0)) if decision.action == "retry" else spec
    return spec


def _remembered(spec: Spec, kind: str, subject: str, content: str, decision: Decision) -> Spec:
    rejection = {"kind": kind, "subject": subject, "hash": content, "reason": decision.reason}
    return spec.with_rejections(Rejection.model_validate(rejection))


def _of_plan(question: Question, decision: Decision, rewriter: Rewriter) -> Rejection:
    """The plan may come back as it was first drafted, or without its views."""
    plan = without_views(Plan(rewriter.goals(question)))
    drafted = [question.drafted.hash] if question.drafted else []
    also = {question.but(plan=plan.lines).content_hash, plan_hash(plan), *drafted}
    return Rejection(
        kind="plan",
        subject=question.text,
        hash=question.content_hash,
        also=sorted(also - {question.content_hash}),
        reason=decision.reason,
        plan=plan.lines,
    )


def records_of(entry: Entry, before: Spec, after: Spec) -> dict[str, Rejection]:
    """The rejection that each of an entry's refusals added to the spec."""
    added = [r for r in after.rejections if not before.rejection(r.hash)]
    by_hash = {rejection.hash: rejection for rejection in after.rejections}
    by_name = {rejection.subject: rejection for rejection in added if rejection.kind == "component"}
    found = {}
    for item in (decision.item for decision in entry.decisions if decision.action != "approve"):
        name = item.partition(":")[2].partition(",")[0]
        if rejection := by_hash.get(entry.hashes[item]) or by_name.get(name):
            found[item] = rejection
    return found


def _unplanned(question: Question, what: str, decision: Decision) -> Question:
    gap = f"A reviewer rejected {what}: {decision.reason}"
    return question.without_plan(gap, planner=None if decision.action == "retry" else "reviewer")


def _without(spec: Spec, component: Component, decision: Decision) -> Spec:
    name = component.name
    spec = _remembered(spec, "component", name, component.content_hash, decision)
    callers = [controller.name for controller in spec.controllers if name in controller.uses]
    unplanned = [_unplanned(question, name, decision) for question in spec.users(name)]
    return spec.without_components(name, *callers).with_questions(*unplanned)


def _inlined(
    spec: Spec, component: Component, decision: Decision, rewriter: Rewriter
) -> Spec | None:
    """Inline a rejected controller into its plans, if it only named goals that they repeated."""
    if not (isinstance(component, Controller) and component.fragment):
        return None
    name, clause = component.name, rewriter.clause(component)
    if clause is None or any(name in controller.uses for controller in spec.controllers):
        return None
    plans = {q.id: unfolded(rewriter.goals(q), name, clause) for q in spec.users(name)}
    after, failed = rewriter.replanned(spec, spec.without_components(name), plans)
    return None if failed else _remembered(after, "component", name, component.fragment, decision)
