"""What a review's decisions do to the draft. An edit is checked before anything is logged."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from specgen.diagnostics import PlanError, SpecgenError, suggest
from specgen.files.yaml_files import first_problem
from specgen.planning.bench import Bench
from specgen.planning.model.proposals import well_formed
from specgen.spec.migrations import tagged, untagged
from specgen.spec.spec import Spec
from specgen.text.english import listed
from specgen.text.names import question_id, wording
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.question_status import rechecked, with_outcome
from specgen.workflow.review.guard_items import with_approved_guard
from specgen.workflow.review.meaning_items import with_approved_meaning
from specgen.workflow.review.merge_and_rename import merged_by_reviewer, renamed_by_reviewer
from specgen.workflow.review.rejections import rejected
from specgen.workflow.review.reopening import clauses_digest, with_reopened_plans
from specgen.workflow.review.reviews import Decision, Entry, Review, ReviewItem

_ORDER = (
    "component",
    "meaning",
    "guard",
    "plan",
    "word",
    "question",
    "conflict",
    "merge",
    "orphan",
)
"""Components are edited before the plans that call them, and reshaped once both are settled."""
_RESHAPINGS = {"merge_into": merged_by_reviewer, "name": renamed_by_reviewer}


def decided(spec: Spec, review: Review, entry: Entry, rewriter: Rewriter) -> Spec:
    items = {item.id: item for item in review.items}
    _require_one_each(items, entry.decisions)

    def turn(decision: Decision) -> tuple[bool, bool, int, str]:
        kind = items[decision.item].kind
        is_refusal = decision.action != "approve" or bool(decision.changes.get("keep"))
        # A plan is turned down as it was shown, before a rejected component changes it.
        rank = -1 if is_refusal and kind == "plan" else _ORDER.index(kind)
        return kind in ("merge", "orphan"), is_refusal, rank, decision.item

    decisions = sorted(entry.decisions, key=turn)
    for decision in decisions:
        with _about(decision.item):
            spec = _applied(spec, items[decision.item], decision, entry, rewriter)
    for field, reshaped in _RESHAPINGS.items():
        for decision in (d for d in decisions if d.action == "approve" and d.changes.get(field)):
            name, wanted = items[decision.item].subject, str(decision.changes[field]).strip()
            with _about(decision.item):
                spec = spec if wanted == name else reshaped(spec, name, wanted, entry, rewriter)
    return spec


@contextmanager
def _about(item: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise SpecgenError("bad-decision", first_problem(error)[1], item) from None
    except PlanError as error:
        raise SpecgenError.of(error.diagnostic.at(item)) from None


def _applied(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, rewriter: Rewriter
) -> Spec:
    if decision.action != "approve":
        return rejected(spec, item, decision, entry, rewriter)
    match item.kind:
        case "question":
            return _reworded(spec, item, decision)
        case "component":
            edits = {k: v for k, v in decision.changes.items() if k not in _RESHAPINGS}
            return _approved_component(
                spec, item, decision.but(changes=edits), entry, rewriter.bench
            )
        case "meaning":
            return with_approved_meaning(spec, item, entry)
        case "guard":
            return with_approved_guard(spec, item, decision, entry, rewriter.bench)
        case "plan":
            return _approved_plan(spec, item, decision, entry, rewriter.bench)
        case "conflict" if decision.changes.get("keep"):
            return _settled(spec, item, str(decision.changes["keep"]).strip(), entry, rewriter)
        case "merge":
            twin, original = item.subject.split(",")
            is_open = spec.component(original)  # the same review may have turned it down
            return merged_by_reviewer(spec, twin, original, entry, rewriter) if is_open else spec
        case "orphan":
            return _without_orphan(spec, item.subject, entry)
    return spec


def _settled(spec: Spec, item: ReviewItem, kept: str, entry: Entry, rewriter: Rewriter) -> Spec:
    """Keep one side of a conflict. The other is sent back, with the reason for a model to read."""
    names = item.subject.split(",")
    if kept not in names:
        raise PlanError("bad-decision", f"keep should be {listed(names, 'or')}.")
    (other,) = set(names) - {kept}
    reason = f"{item.title} {kept} is right. Build on it, or give the other figure its own name."
    retry = Decision(item=f"component:{other}", action="retry", reason=reason)
    is_open = spec.component(kept)  # the same review may have turned it down
    return rejected(spec, item.but(id=retry.item), retry, entry, rewriter) if is_open else spec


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


def _reworded(spec: Spec, item: ReviewItem, decision: Decision) -> Spec:
    if not decision.changes:
        return spec
    text = " ".join(str(decision.changes["text"] or "").split())
    others = [q for q in spec.questions if q.id != item.subject]
    if not text or wording(text) in {wording(question.text) for question in others}:
        raise PlanError("bad-decision", "the new text is empty, or is that of another question.")
    edited = spec.question(item.subject).without_plan(planner=None)
    edited = edited.but(id=question_id(text), text=text)
    return spec.but(questions=[edited if q.id == item.subject else q for q in spec.questions])


def _approved_component(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, bench: Bench
) -> Spec:
    component = spec.component(item.subject)
    assert component is not None
    if decision.changes:
        # A reviewer edits `clause` as a field of its own.
        fields = untagged(component.model_dump()) | decision.changes
        edited = type(component).model_validate(tagged(fields))
        before, component = component, well_formed(edited, spec, bench)
        if getattr(before, "clause", "") != getattr(component, "clause", ""):
            spec = with_reopened_plans(spec, [component.name])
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
    return spec.with_components(component.but(approval=entry.approval(component.content_hash)))


def _approved_plan(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, bench: Bench
) -> Spec:
    question = spec.question(item.subject)
    if decision.changes:
        plan = decision.changes["plan"]
        text = [*map(str, plan)] if isinstance(plan, list) else str(plan)
        spec = bench.engine.with_operations(spec, text)
        outcome = bench.run(spec, text)
        if outcome.is_faulty:
            raise PlanError.of(outcome.diagnostics[0])
        question = with_outcome(question, outcome).but(planner="reviewer")
    elif (now := clauses_digest(spec, question)) != entry.details.get(item.id, now):
        return spec  # The same review edited what it calls, so its new result is yet to be seen.
    approval = entry.approval(question.content_hash)
    return spec.with_questions(question.but(approval=approval, assumptions=[], reopened_by=[]))


def _without_orphan(spec: Spec, name: str, entry: Entry) -> Spec:
    """Drop an unused component, unless a remaining plan or controller now calls it."""
    going = {d.item.removeprefix("orphan:") for d in entry.decisions if d.action == "approve"}
    callers = [c for c in spec.controllers if name in c.uses and c.name not in going]
    return spec if callers or spec.users(name) else spec.without_components(name)
