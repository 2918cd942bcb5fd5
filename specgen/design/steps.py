"""The work of each node of the workflow, from draft to draft. None of it knows of LangGraph."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from specgen.data.catalog import Catalog
from specgen.design.evidence import rechecked, with_outcome, with_sound_clauses
from specgen.design.expansion import expand
from specgen.design.loading import with_inputs, with_views
from specgen.planning.bench import Bench, Planned
from specgen.planning.builtin.planner import BuiltinPlanner
from specgen.planning.designer import Designer
from specgen.planning.recall import Recall
from specgen.spec.folder import Folder
from specgen.spec.seeds import Seed
from specgen.spec.types import Question, Spec

# A gap that a model or a reviewer left is looked at again only when the components change.
_COSTLY = ("model", "reviewer")


@dataclass
class Steps:
    folder: Folder
    seeds: Sequence[Seed]
    catalog: Catalog
    approved: Spec
    """What the last finished build left."""
    bench: Bench
    model: Designer | None

    def load(self, expand_to: int) -> Spec:
        spec = with_sound_clauses(self.approved, self.bench, str(self.folder.spec_file))
        spec = with_inputs(spec, self.folder, self.seeds, self.catalog, self.bench).but(
            expand=expand_to
        )
        spec = rechecked(spec, spec.questions, self.bench)
        is_new_ground = _ground(spec) != _ground(self.approved)
        retried = [
            question.but(planner=None)
            for question in spec.questions
            if question.status == "gap"
            if is_new_ground or question.planner not in _COSTLY
        ]
        return spec.with_questions(*retried)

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
        new = expand(with_views(spec), seed, self._builtin, self.model)
        return spec.with_questions(seed.but(expanded_to=spec.expand), *new), [q.id for q in new]

    def plan(self, spec: Spec, seed_id: str) -> Spec:
        """Plan a seed's questions with the current tools, adding what they lack."""
        spec = with_views(spec)
        for_model = []
        for question in (q for q in spec.family(seed_id) if q.planner is None):
            if plan := self._given_plans.get(question.id):
                spec = spec.with_questions(self._with_given_plan(spec, question, plan))
            elif recalled := self._recall.plan(spec, question.text, question.answer):
                spec = _recorded(spec, question, recalled)
            elif self.model:
                for_model.append(question)
            else:
                planned = self._builtin.plan(spec, question.text, question.answer, may_propose=True)
                spec = _recorded(spec, question, planned)
        if self.model and for_model:
            designed = self.model.design(spec, spec.question(seed_id), for_model)
            for question in for_model:
                spec = _recorded(spec, question, designed[question.id])
        return spec

    def _with_given_plan(self, spec: Spec, question: Question, plan: str) -> Question:
        planned = with_outcome(question, self.bench.run(spec, plan)).but(planner="seed")
        if rejection := spec.rejection(planned.content_hash):
            return planned.without_plan(
                f"A reviewer rejected its plan: {rejection.reason}", planner="seed"
            )
        return planned

    @cached_property
    def _given_plans(self) -> dict[str, str]:
        return {seed.id: seed.plan for seed in self.seeds}

    @cached_property
    def _builtin(self) -> BuiltinPlanner:
        return BuiltinPlanner(self.bench, self.folder.settings.glossary)

    @cached_property
    def _recall(self) -> Recall:
        return Recall(self.bench)


def _recorded(spec: Spec, question: Question, planned: Planned) -> Spec:
    if planned.outcome:
        question = with_outcome(question, planned.outcome).but(planner=planned.planner)
        return spec.with_components(*planned.components).with_questions(question)
    if question.plan and question.status == "gap":
        # Why its old plan broke says more than a failed second try does.
        return spec.with_questions(question.but(planner=planned.planner))
    readings = [f"One reading: {reading}" for reading in planned.readings]
    return spec.with_questions(
        question.without_plan(*planned.gaps, *readings, planner=planned.planner)
    )


def _ground(spec: Spec) -> list[str]:
    return [spec.description, *(c.content_hash for c in spec.components if c.kind != "view")]
