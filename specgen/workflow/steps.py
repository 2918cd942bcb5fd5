"""The work of each node of the workflow, from draft to draft. None of it knows of LangGraph."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from specgen.data.catalog import Catalog
from specgen.planning.bench import Bench
from specgen.planning.disputes.finding import with_disputes
from specgen.planning.model.designer import Designer
from specgen.planning.order import Planners
from specgen.planning.planner import Planned
from specgen.planning.rejected_plans import rejection_of
from specgen.planning.request import Request
from specgen.project.folder import Folder
from specgen.project.seeds import Seed
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.workflow.expansion import expand
from specgen.workflow.inputs.edited_clauses import with_sound_clauses
from specgen.workflow.inputs.reconcile import with_inputs, with_views
from specgen.workflow.inputs.words import with_learned_words
from specgen.workflow.minimize import AFTER_A_SEED, AT_THE_END, Pass, minimize
from specgen.workflow.minimize.merge_offers import merge_offers
from specgen.workflow.minimize.model_names import with_better_names
from specgen.workflow.minimize.prune import prune
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.question_status import rechecked, with_outcome
from specgen.workflow.review.reopening import changed_since, with_reopened_plans
from specgen.workflow.review.replay import without_lifted_rejections
from specgen.workflow.review.rulings import Rulings

# A gap that a model or a reviewer left is planned again only when the components change.
_COSTLY = ("model", "reviewer")
_MOST_SEEDS_IN_A_STEP = 100


@dataclass
class Steps:
    folder: Folder
    seeds: Sequence[Seed]
    catalog: Catalog
    approved: Spec
    """What the last finished build left."""
    bench: Bench
    model: Designer | None
    is_same_ground: bool
    """Nothing but the seeds has changed since that build, so its plans need not run again."""

    def load(self, expand_to: int, rulings: Rulings) -> Spec:
        spec = without_lifted_rejections(self.approved, rulings)
        spec = with_sound_clauses(spec, self.bench, str(self.folder.spec_file))
        spec = with_inputs(spec, self.folder, self.seeds, self.catalog, self.bench)
        spec = with_reopened_plans(spec, changed_since(self.approved, spec))
        spec = spec.but(expand=expand_to, disputes=[])
        if not self.is_same_ground:
            spec = rechecked(spec, spec.questions, self.bench)
            has_new_tools = _tools(spec) != _tools(self.approved)
            gaps = (q for q in spec.questions if q.status == "gap")
            retried = (q for q in gaps if has_new_tools or q.planner not in _COSTLY)
            spec = spec.with_questions(*(question.but(planner=None) for question in retried))
            if self.model and spec.apis != self.approved.apis:
                # A new operation may do what a skeleton that nobody has written was to do.
                waiting = _waiting_for_proposals(spec)
                spec = spec.with_questions(*(q.without_plan(planner=None) for q in waiting))
        if not self.model:
            spec = with_learned_words(
                spec, self.approved, self._planners.builtin, self.is_same_ground
            )
        # The team's own plans can be recalled for any seed, wherever in the file they stand.
        given = [q for q in spec.seeds if q.planner is None and self._given_plans[q.id]]
        spec = self._with_given_operations(spec, given)
        checked = (self._with_given_plan(spec, question) for question in given)
        return spec.with_questions(*(q.but(planner=None) for q in checked if q.status != "gap"))

    def next_seed(self, spec: Spec) -> Question | None:
        unplanned = {question.seed_id for question in spec.questions if question.planner is None}
        return next(
            (s for s in spec.seeds if s.id in unplanned or s.expanded_to < spec.expand), None
        )

    def expand(self, spec: Spec, seed_id: str) -> tuple[Spec, list[str]]:
        """The draft with the seed's new questions, and their ids."""
        seed = spec.question(seed_id)
        if seed.expanded_to >= spec.expand:
            return spec, []
        builtin, caller = self._planners.builtin, self.bench.default_caller
        new = expand(with_views(spec), seed, builtin, self.model, caller)
        return spec.with_questions(seed.but(expanded_to=spec.expand), *new), [q.id for q in new]

    def plan(self, spec: Spec, seed_id: str, announce: Callable[[str], None]) -> tuple[Spec, str]:
        """Plan a seed's questions, and the seeds after it for as long as none needs a review.

        Returns the draft and the last seed. Seeds are batched since each step stores the draft.
        """
        spec, trusted = with_views(spec), self._trusted(spec)
        approved = {c.name for c in spec.components if c.is_approved or c.kind == "view"}
        for left in reversed(range(1 if self.model else _MOST_SEEDS_IN_A_STEP)):
            announce(seed_id)
            spec = self._plan_family(spec, seed_id, trusted)
            is_covered = all(approved.issuperset(q.uses) for q in spec.family(seed_id))
            following = self.next_seed(spec) if left and is_covered else None
            if following is None or following.expanded_to < spec.expand:
                break
            seed_id = following.id
        return spec, seed_id

    def minimize_seed(self, spec: Spec) -> Spec:
        spec = prune(spec, self.rewriter)
        has_news = not all(controller.is_approved for controller in spec.controllers)
        return self._minimized(spec, AFTER_A_SEED) if has_news else spec

    def minimize_all(self, spec: Spec) -> tuple[Spec, list[list[str]]]:
        """The draft, and the merges to offer."""
        planned = [q for q in spec.questions if q.has_sound_plan]
        for gap in (q for q in spec.questions if q.status == "gap" and q.planner == "builtin"):
            recalled = self._planners.recall.plan(self._request(spec, gap, planned))
            if recalled and recalled.outcome:
                spec = _recorded(spec, gap, recalled)
        spec = self._minimized(spec, AT_THE_END)
        return spec, merge_offers(spec, self.rewriter, self.model)

    def with_disputes(self, spec: Spec) -> Spec:
        return with_disputes(spec, self.approved, self.bench.engine.read)

    @cached_property
    def rewriter(self) -> Rewriter:
        return Rewriter(self.bench, self.approved)

    def _minimized(self, spec: Spec, passes: Sequence[Pass]) -> Spec:
        after = minimize(spec, self.rewriter, passes)
        return with_better_names(after, spec, self.rewriter, self.model) if self.model else after

    def _trusted(self, spec: Spec) -> list[Question]:
        """The plans to recall. New built-in plans are left out, so seed order cannot matter."""
        return [
            q
            for q in spec.questions
            if q.has_sound_plan
            if self._given_plans.get(q.id)
            or (q.planner in _COSTLY and (q.status == "matched" or q.is_approved))
            or self.rewriter.is_released(q)
        ]

    def _plan_family(self, spec: Spec, seed_id: str, trusted: list[Question]) -> Spec:
        for_model = []
        for question in (q for q in spec.family(seed_id) if q.planner is None):
            if self._given_plans.get(question.id):
                spec = self._with_given_operations(spec, [question])
                spec = spec.with_questions(self._with_given_plan(spec, question))
            elif planned := self._planners.plan(self._request(spec, question, trusted)):
                spec = _recorded(spec, question, planned)
            else:
                for_model.append(question)
        if self.model and for_model:
            designed = self.model.design(spec, spec.question(seed_id), for_model)
            for question in for_model:
                spec = _recorded(spec, question, designed[question.id])
        return spec

    def _request(self, spec: Spec, question: Question, recallable: list[Question]) -> Request:
        caller, answer = self.bench.default_caller, question.answer
        return Request(
            spec, question.text, caller, answer, recallable=recallable, is_for_a_build=True
        )

    def _with_given_operations(self, spec: Spec, questions: Sequence[Question]) -> Spec:
        for question in questions:
            spec = self.bench.engine.with_operations(spec, self._given_plans[question.id])
        return spec

    def _with_given_plan(self, spec: Spec, question: Question) -> Question:
        outcome = self.bench.run(spec, self._given_plans[question.id])
        planned = with_outcome(question, outcome).but(planner="seed")
        if rejection := rejection_of(spec, question.text, outcome.plan):
            return planned.without_plan(
                f"A reviewer rejected its plan: {rejection.reason}", planner="seed"
            )
        return planned

    @cached_property
    def _given_plans(self) -> dict[str, str]:
        return {seed.id: seed.plan for seed in self.seeds}

    @cached_property
    def _planners(self) -> Planners:
        return Planners(self.bench, has_model=self.model is not None)


def _recorded(spec: Spec, question: Question, planned: Planned) -> Spec:
    if planned.outcome:
        question = with_outcome(question, planned.outcome).but(
            planner=planned.planner,
            assumptions=planned.outcome.notable_findings,
            tool_name=planned.tool_name if question.origin == "seed" else "",
        )
        return spec.with_components(*planned.components).with_questions(question)
    if question.plan and question.status == "gap":
        # Keep the reason that its old plan broke, which is more useful than the new failure.
        return spec.with_questions(question.but(planner=planned.planner))
    readings = [f"One reading: {reading}" for reading in planned.readings]
    return spec.with_questions(
        question.without_plan(*planned.gaps, *readings, planner=planned.planner)
    )


def _tools(spec: Spec) -> list[str]:
    hashes = (c.content_hash for c in spec.components if c.kind != "view")
    return [spec.description, *hashes, *(api.digest for api in spec.apis)]


def _waiting_for_proposals(spec: Spec) -> list[Question]:
    """Those whose plans, written by a model, wait for a skeleton that the team did not declare."""
    proposed = {c.name for c in spec.components if c.is_skeleton and not c.declared}
    return [q for q in spec.questions if q.planner == "model" and proposed & set(q.waits_for)]
