"""What a review's decisions do to the draft. An edit is checked before anything is logged."""

from collections import Counter

from pydantic import ValidationError

from specgen.design.evidence import rechecked, with_outcome
from specgen.design.reviews import Decision, Entry, Review, ReviewItem
from specgen.diagnostics import PlanError, SpecgenError, suggest
from specgen.planning.bench import Bench
from specgen.planning.proposals import well_formed
from specgen.spec.english import listed
from specgen.spec.names import question_id, wording
from specgen.spec.types import Approval, Question, Rejection, Spec
from specgen.spec.yaml_files import first_problem


def decided(spec: Spec, review: Review, entry: Entry, bench: Bench) -> Spec:
    items = {item.id: item for item in review.items}
    _require_one_each(items, entry.decisions)
    # Components are edited before the plans that call them, and what is turned down goes last.
    for decision in sorted(entry.decisions, key=lambda d: (d.action != "approve", d.item)):
        item = items[decision.item]
        try:
            if decision.action != "approve":
                spec = _rejected(spec, item, decision)
            elif item.kind == "question":
                spec = _reworded(spec, item, decision)
            elif item.kind == "component":
                spec = _approved_component(spec, item, decision, entry, bench)
            else:
                spec = _approved_plan(spec, item, decision, entry, bench)
        except ValidationError as error:
            raise SpecgenError("bad-decision", first_problem(error)[1], item.id) from None
        except PlanError as error:
            raise SpecgenError.of(error.diagnostic.at(item.id)) from None
    return spec


def _require_one_each(items: dict[str, ReviewItem], decisions: list[Decision]) -> None:
    for decision in decisions:
        if decision.item not in items:
            hint = suggest(decision.item, items)
            raise SpecgenError(
                "bad-decision", f"This review has no item {decision.item}.", hint=hint
            )
        for field in decision.changes.keys() - items[decision.item].content.keys():
            hint = suggest(field, items[decision.item].content)
            raise SpecgenError("bad-decision", f"{field} cannot be edited.", decision.item, hint)
    counts = Counter(decision.item for decision in decisions)
    if unclear := [item for item in items if counts[item] != 1]:
        raise SpecgenError("bad-decision", f"Give exactly one decision for {listed(unclear)}.")


def _approval(entry: Entry, content_hash: str) -> Approval:
    return Approval(by=entry.by, hash=content_hash, automatic=entry.automatic)


def _reworded(spec: Spec, item: ReviewItem, decision: Decision) -> Spec:
    if not decision.changes:
        return spec
    text = " ".join(str(decision.changes["text"] or "").split())
    others = [q for q in spec.questions if q.id != item.subject]
    if not text or wording(text) in {wording(question.text) for question in others}:
        raise PlanError("bad-decision", "the new text is empty, or is that of another question.")
    edited = spec.question(item.subject).but(id=question_id(text), text=text)
    return spec.but(questions=[edited if q.id == item.subject else q for q in spec.questions])


def _approved_component(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, bench: Bench
) -> Spec:
    component = spec.component(item.subject)
    assert component is not None
    if decision.changes:
        edited = type(component).model_validate(component.model_dump() | decision.changes)
        component = well_formed(edited, spec, bench)
        users = [question for question in spec.users(component.name) if question.status != "gap"]
        spec = rechecked(spec.with_components(component), users, bench)
        replanned = {d.item for d in entry.decisions if d.changes or d.action != "approve"}
        for question in (spec.question(user.id) for user in users):
            if question.status == "gap" and f"plan:{question.id}" not in replanned:
                raise PlanError(
                    "bad-decision", f'this breaks "{question.text}": {question.gaps[0]}'
                )
    elif entry.automatic and component.is_approved:
        return spec
    return spec.with_components(component.but(approval=_approval(entry, component.content_hash)))


def _approved_plan(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, bench: Bench
) -> Spec:
    question = spec.question(item.subject)
    if decision.changes:
        plan = decision.changes["plan"]
        outcome = bench.run(spec, [*map(str, plan)] if isinstance(plan, list) else str(plan))
        if outcome.diagnostics:
            raise PlanError.of(outcome.diagnostics[0])
        question = with_outcome(question, outcome).but(planner="reviewer")
    return spec.with_questions(question.but(approval=_approval(entry, question.content_hash)))


def _rejected(spec: Spec, item: ReviewItem, decision: Decision) -> Spec:
    subject = item.subject if item.kind == "component" else item.title
    rejection = {
        "kind": item.kind,
        "subject": subject,
        "hash": item.hash,
        "reason": decision.reason,
    }
    spec = spec.but(rejections=[*spec.rejections, Rejection.model_validate(rejection)])
    is_retried = decision.action == "retry"

    def unplanned(question: Question, what: str) -> Question:
        gap = f"A reviewer rejected {what}: {decision.reason}"
        return question.without_plan(gap, planner=None if is_retried else "reviewer")

    if item.kind == "plan":
        return spec.with_questions(unplanned(spec.question(item.subject), "its plan"))
    if item.kind == "component":
        kept = [
            c
            for c in spec.components
            if c.name != subject and subject not in getattr(c, "uses", [])
        ]
        return spec.but(components=kept).with_questions(
            *(unplanned(q, subject) for q in spec.users(subject))
        )
    seed = spec.question(spec.question(item.subject).seed)
    spec = spec.but(questions=[q for q in spec.questions if q.id != item.subject])
    return spec.with_questions(seed.but(expanded_to=0)) if is_retried else spec
