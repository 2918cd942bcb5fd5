"""Applying the log to a draft, so that a review asks only about what nobody has decided."""

from collections.abc import Callable, Sequence

from specgen.diagnostics import SpecgenError
from specgen.planning.rejected_plans import covers, has_personal_approval, refusal, rejection_of
from specgen.spec.spec import Spec
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.decisions import decided
from specgen.workflow.review.reviews import Review, ReviewItem
from specgen.workflow.review.rulings import Ruling, Rulings

Items = Callable[[Spec], list[ReviewItem]]


class Replay:
    """One review's share of the log. Entries apply in order, each to what those before it left."""

    def __init__(self, rulings: Rulings, rewriter: Rewriter, asked: Items, approved: Items) -> None:
        """`asked` lists the items that need a decision.

        `approved` lists those that do not, but that another branch may have rejected or edited.
        """
        self._rulings, self._rewriter = rulings, rewriter
        self._asked, self._approved = asked, approved
        self._open: set[str] = set()
        self._reopened: set[str] = set()
        self._failures: dict[tuple[int, str], str] = {}

    def over(self, spec: Spec) -> tuple[Spec, list[ReviewItem]]:
        """The draft with every decision that fits it, and the items that are still open."""
        items, line = self._items(spec), -1
        reopened = (q for q in spec.questions if q.reopened_by and self._rewriter.is_released(q))
        self._reopened = {f"plan:{question.id}" for question in reopened}
        self._open = {item.id for item in self._asked(spec)}
        while due := self._next_entry(items, line):
            line = due[0][1].line
            spec = self._applied(spec, due)
            items = self._items(spec)
        if (cleared := without_rejected_plans(spec, self._rulings, self._rewriter)) is not spec:
            spec, items = cleared, self._items(cleared)
        return spec, [self._noted(item) for item in items if item.id in self._open]

    def _items(self, spec: Spec) -> list[ReviewItem]:
        asked = self._asked(spec)
        ids = {item.id for item in asked}
        return [*asked, *(item for item in self._approved(spec) if item.id not in ids)]

    def _next_entry(self, items: list[ReviewItem], after: int) -> list[tuple[ReviewItem, Ruling]]:
        due = [(item, ruling) for item in items if (ruling := self._holding(item, after))]
        first = min((ruling.line for _, ruling in due), default=None)
        return [(item, ruling) for item, ruling in due if ruling.line == first]

    def _holding(self, item: ReviewItem, after: int) -> Ruling | None:
        rulings = self._rulings.on(item)
        if item.id in self._reopened and item.detail:
            # An approval that records no clauses was given for those of the last build.
            rulings = [r for r in rulings if item.id in r.entry.details or not r.decision.is_plain]
        if failed := self._failed(item):
            # Only what a person decided afterwards can take the place of an edit.
            since = max(ruling.line for ruling in failed)
            rulings = [r for r in rulings if r.line > since and not r.entry.automatic]
        if not rulings:
            return None
        ruling = rulings[0]
        if ruling.decision.is_plain:
            return ruling if item.id in self._open else None
        # Edits only go forward through the log, so that two opposite edits cannot go in a circle.
        return ruling if ruling.line > after or item.id in self._open else None

    def _applied(self, spec: Spec, due: Sequence[tuple[ReviewItem, Ruling]]) -> Spec:
        entry = due[0][1].entry.but(decisions=[ruling.decision for _, ruling in due])
        review = Review(id=entry.review, stage=entry.stage, items=[item for item, _ in due])
        try:
            spec = decided(spec, review, entry, self._rewriter)
        except SpecgenError as error:
            where = error.diagnostic.where.partition(", ")[0]
            culprits = [pair for pair in due if pair[0].id == where] or due
            for item, ruling in culprits:
                self._failures[ruling.line, item.id] = error.diagnostic.message
                self._open.add(item.id)
            others = [pair for pair in due if pair not in culprits]
            return self._applied(spec, others) if others else spec
        self._open -= {item.id for item, _ in due}
        return spec

    def _failed(self, item: ReviewItem) -> list[Ruling]:
        return [r for r in self._rulings.on(item) if (r.line, item.id) in self._failures]

    def _noted(self, item: ReviewItem) -> ReviewItem:
        for ruling in self._failed(item):
            problem = self._failures[ruling.line, item.id]
            what = f"{ruling.entry.by} {ruling.decision.verb} this"
            return item.but(setback=f"{what}, and that can no longer be applied: {problem}")
        return item


def without_rejected_plans(spec: Spec, rulings: Rulings, rewriter: Rewriter) -> Spec:
    """Turn into a gap each question whose plan was rejected in another wording or branch."""
    logged = {r.rejection.hash: r for r in rulings.objections if r.rejection}
    known = [*spec.rejections, *(r.rejection for r in logged.values() if r.rejection)]
    if not (rejections := [rejection for rejection in known if rejection.kind == "plan"]):
        return spec
    judge = spec.but(rejections=rejections)
    for question in (q for q in spec.questions if q.plan):
        plan = rewriter.bench.engine.read_plan(question.plan)
        drafted = question.drafted.hash if question.drafted else ""
        # Minimizing may have rewritten the plan since it was drafted.
        rejection = rejection_of(judge, question.text, plan) or judge.rejection(drafted)
        if rejection and (covers(rejection, plan) or not has_personal_approval(question)):
            ruling = logged.get(rejection.hash)
            is_retry = ruling and ruling.decision.action == "retry"
            is_news = not spec.rejection(rejection.hash)
            gap = question.without_plan(
                refusal(rejection, question.text),
                planner=None if is_retry and is_news else "reviewer",
            )
            spec = spec.with_rejections(rejection).with_questions(gap)
    return spec


def with_logged_rejections(spec: Spec, rulings: Rulings) -> Spec:
    """Add the rejections of what this build never proposed, since the agent reads only the spec."""
    return spec.with_rejections(*(r.rejection for r in rulings.objections if r.rejection))


def without_lifted_rejections(spec: Spec, rulings: Rulings) -> Spec:
    """Forget the lifted rejections, and have the gaps that they may have caused planned again."""
    kept = [rejection for rejection in spec.rejections if rejection.hash not in rulings.lifted]
    if len(kept) == len(spec.rejections):
        return spec
    turned_down = {rejection.subject for rejection in kept if rejection.kind == "plan"}
    gaps = (q for q in spec.questions if q.status == "gap" and q.text not in turned_down)
    return spec.but(rejections=kept).with_questions(*(gap.but(planner=None) for gap in gaps))
