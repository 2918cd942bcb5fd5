"""Guards in the final review: their items, what a reviewer is shown, and what a decision does."""

from specgen.diagnostics import PlanError, SpecgenError
from specgen.planning.bench import Bench
from specgen.spec.guards import Guard, GuardDefinition
from specgen.spec.reports.guards import unenforced_provisions
from specgen.spec.spec import Spec
from specgen.workflow.review.reviews import Decision, Entry, ReviewItem


def guard_items(spec: Spec) -> list[ReviewItem]:
    return [
        ReviewItem(
            id=f"guard:{guard.action}",
            title=f"the guard of {guard.action}",
            hash=guard.content_hash,
            content=guard.definition.model_dump(exclude_defaults=True)
            | guard.definition.model_dump(include={"plan", "facts", "ask", "cases", "unenforced"}),
        )
        for guard in spec.guards
        if guard.awaits_review
    ]


def explained_guard(item: ReviewItem, spec: Spec, bench: Bench) -> ReviewItem:
    """The first guard of a policy also lists the provisions that none of its guards enforces."""
    # The norms package is imported only for a domain that has a guard.
    from specgen.norms.guards.read_back import read_back_guard

    guard = _guard(spec, item)
    lines, risks = read_back_guard(bench.folder, guard)
    if guard == next(g for g in spec.guards if g.awaits_review and g.policy == guard.policy):
        lines += [
            f"No guard enforces {provision.label}: “{provision.text}”"
            for provision in unenforced_provisions(spec).get(guard.policy, [])
        ]
    breaks = f"{guard.action} is refused until it has an approved guard."
    return item.but(about=lines, risks=risks, breaks=breaks)


def with_approved_guard(
    spec: Spec, item: ReviewItem, decision: Decision, entry: Entry, bench: Bench
) -> Spec:
    guard = _guard(spec, item)
    if decision.changes:
        from specgen.norms.guards.checking import checked
        from specgen.norms.logic.reasoner import Reasoner

        edited = GuardDefinition.model_validate(guard.definition.model_dump() | decision.changes)
        spec = bench.engine.with_operations(spec, edited.plan)
        try:
            with Reasoner() as reasoner:
                guard = checked(bench.folder, bench, reasoner, spec, guard.but(definition=edited))
        except SpecgenError as error:
            raise PlanError.of(error.diagnostic) from None
    return spec.with_guards(guard.but(approval=entry.approval(guard.content_hash)))


def with_rejected_guard(spec: Spec, item: ReviewItem, decision: Decision) -> Spec:
    """It stays in the spec, so that its action is not taken for one that needs no guard."""
    guard = _guard(spec, item).rejected(decision.reason)
    return spec.with_guards(
        guard.but(awaits_draft=decision.action == "retry" and bool(guard.drafted_by))
    )


def _guard(spec: Spec, item: ReviewItem) -> Guard:
    guard = spec.guard(item.subject)
    assert guard is not None
    return guard
