"""The nodes of the workflow's graph.

A node can run twice, after a kill or a pause, so each is a function of its draft and the log.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, TypedDict

from specgen.data.documents import Documents
from specgen.emit import output
from specgen.planning.tasks.derive import with_tasks
from specgen.project.storage import spec_digest
from specgen.spec.reports.guards import guard_warnings
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.inputs.scopes import with_private_questions
from specgen.workflow.minimize.prune import prune
from specgen.workflow.progress import Progress
from specgen.workflow.review.meaning_items import refusal_warnings
from specgen.workflow.review.replay import Items, Replay, with_logged_rejections
from specgen.workflow.review.review_items import (
    approved_items,
    component_items,
    final_items,
    question_items,
)
from specgen.workflow.review.reviewer_notes import explained
from specgen.workflow.review.reviews import Entry, Review, ReviewItem, Stage
from specgen.workflow.steps import Steps
from specgen.workflow.workspace import Pause, Workspace

Update = dict[str, Any]


class State(TypedDict):
    """Plain JSON. `draft` names a file: a whole spec here would be stored at every step."""

    inputs: str
    draft: str
    seed: str
    new_questions: list[str]
    merges: list[list[str]]
    next: str
    review: dict[str, Any]
    problem: str
    """Why the decisions of the last resume were refused."""
    warnings: list[str]


@dataclass
class Nodes:
    steps: Steps
    with_guards: Callable[[Spec], Spec]
    workspace: Workspace
    documents: Documents
    yes: bool
    report: Callable[[Progress], None]

    def load(self, state: State) -> Update:
        spec = self.steps.load(self.workspace.expand, self.workspace.log.rulings())
        draft = self.workspace.save(spec, after="")
        return {"inputs": self.workspace.identity, "draft": draft, "seed": "", "merges": []}

    def next_seed(self, state: State) -> Update:
        seed = self.steps.next_seed(self._draft(state))
        return {"seed": seed.id, "next": "expand"} if seed else {"seed": "", "next": "minimize_all"}

    def expand(self, state: State) -> Update:
        spec, new_questions = self._draft(state), []
        for seed in self._round(spec, state):
            self._announce(spec, "Expanding", seed)
            spec, grown = self.steps.expand(spec, seed)
            new_questions += grown
        return self._saved(state, spec) | {"new_questions": new_questions}

    def review_questions(self, state: State) -> Update:
        def following(spec: Spec) -> str:
            seeds = map(spec.question, self._round(spec, state))
            return "expand" if any(seed.expanded_to < spec.expand for seed in seeds) else "plan"

        asked = partial(question_items, ids=state["new_questions"])
        return self._review(state, "questions", asked, following)

    def plan(self, state: State) -> Update:
        spec = self._draft(state)
        announce = partial(self._announce, spec, "Planning")
        spec, last_seed = self.steps.plan(spec, state["seed"], announce)
        while self.workspace.options.one_round and (seed := self.steps.next_seed(spec)):
            if seed.id == last_seed:
                break  # It is left to the next round.
            spec, last_seed = self.steps.plan(self.steps.minimize_seed(spec), seed.id, announce)
        return self._saved(state, spec) | {"seed": last_seed}

    def minimize(self, state: State) -> Update:
        return self._saved(state, self.steps.minimize_seed(self._draft(state)))

    def review_components(self, state: State) -> Update:
        def asked(spec: Spec) -> list[ReviewItem]:
            return component_items(spec, self._round(spec, state))

        return self._review(state, "components", asked, lambda _: "next_seed")

    def minimize_all(self, state: State) -> Update:
        self._announce(self._draft(state), "Minimizing", "")
        spec, merges = self.steps.minimize_all(self._draft(state))
        return self._saved(state, self.with_guards(spec)) | {"merges": merges}

    def review_final(self, state: State) -> Update:
        def asked(spec: Spec) -> list[ReviewItem]:
            return final_items(self.steps.with_disputes(spec), self.steps.approved, state["merges"])

        return self._review(state, "final", asked, lambda _: "settle_guards")

    def settle_guards(self, state: State) -> Update:
        """The review may have asked for another draft, or rejected what a guard reads."""
        spec = self._draft(state)
        spec = self.with_guards(spec) if spec.guards else spec
        # A retry leaves questions to plan, and an edited plan may call something unapproved.
        is_settled = all(component.is_approved for component in spec.components)
        is_settled &= not any(guard.awaits_review for guard in spec.guards)
        is_settled &= not any(q.reopened_by for q in spec.questions if q.status != "gap")
        following = "emit" if is_settled and not self.steps.next_seed(spec) else "next_seed"
        return self._saved(state, spec) | {"next": following}

    def emit(self, state: State) -> Update:
        self._announce(self._draft(state), "Writing", "")
        # Drop the components that only rejected plans needed.
        spec = prune(self._draft(state), self.steps.rewriter)
        spec = with_logged_rejections(spec, self.workspace.log.rulings())
        spec = self.steps.with_disputes(spec)
        spec = with_private_questions(spec, self.steps.bench)
        spec = with_tasks(spec, self.steps.bench)
        self.workspace.note_written(spec_digest(spec))
        refused = [*refusal_warnings(spec, self.steps.approved, self.steps.bench)]
        refused += guard_warnings(spec, self.steps.approved)
        warnings = [state.get("problem", ""), *refused, *output.write(self.steps.folder, spec)]
        return {"warnings": list(filter(None, warnings)), "problem": ""}

    def _review(
        self, state: State, stage: Stage, asked: Items, following: Callable[[Spec], str]
    ) -> Update:
        """Apply what the log has decided. Then go on, or wait for a person to decide the rest."""
        workspace, rewriter = self.workspace, self.steps.rewriter
        is_current = state.get("inputs", workspace.identity) == workspace.identity
        if not (is_current and workspace.has(state["draft"])):
            return {"next": "load"}
        spec, items = self._replayed(state, stage, asked)
        # Only a person may drop an edit that no longer applies.
        if self.yes and (routine := [item for item in items if not item.setback]):
            review = self._named(state, stage, spec, routine)
            workspace.log.append(Entry.of(review, review.approve_all(), by=None))
            spec, items = self._replayed(state, stage, asked)
        if not items:
            return self._saved(state, spec) | {"next": following(spec)}
        if stage == "final" and workspace.is_from_a_release:
            # Its exported review must still apply, and that repeats the approved components.
            shown = final_items(spec, self.steps.approved, state["merges"], repeats=True)
            still_open = {item.id: item for item in items}
            items = [
                still_open.pop(item.id, item)
                for item in shown
                if item.id in still_open or item.kind == "component"
            ] + list(still_open.values())
        if workspace.is_from_a_release:
            # Its reviews were begun when a plan's approval did not depend on what the plan calls.
            begun = {f"plan:{q.id}" for q in spec.questions if not q.reopened_by}
            items = [item.but(detail="") if item.id in begun else item for item in items]
        review = explained(self._named(state, stage, spec, items), spec, rewriter, self.documents)
        # The state keeps the draft from before the replay, which is repeated after the pause.
        workspace.pause(Pause(review=review, draft=workspace.save(spec, after=state["draft"])))
        return {"next": "wait", "review": review.model_dump(mode="json")}

    def _replayed(self, state: State, stage: Stage, asked: Items) -> tuple[Spec, list[ReviewItem]]:
        spec = self._draft(state)
        if stage != "final" and not asked(spec):
            return spec, []
        approved: Items = approved_items if stage == "final" else lambda _: []
        return Replay(self.workspace.log.rulings(), self.steps.rewriter, asked, approved).over(spec)

    def _named(self, state: State, stage: Stage, spec: Spec, items: list[ReviewItem]) -> Review:
        """A review is named by its content, so that a decision fits this proposal and no other."""
        workspace = self.workspace
        epoch = workspace.epoch if workspace.is_from_a_release else 0
        name = digest(epoch, stage, [(item.id, item.hash) for item in items], len(spec.rejections))
        while workspace.log.find(f"r{name}"):  # It has come up again, since a decision was lifted.
            name = digest(name)
        has_seed = state["seed"] and not workspace.options.one_round
        return Review(
            id=f"r{name}",
            stage=stage,
            seed=spec.question(state["seed"]).text if has_seed else "",
            items=items,
            remaining=self._remaining(spec, stage),
        )

    def _remaining(self, spec: Spec, stage: Stage) -> int:
        """The most reviews that can follow, unless a reviewer asks for another try."""
        if stage == "final":
            return 0
        if self.workspace.options.one_round:
            return 2 if stage == "questions" else 1
        unexpanded = {seed.id for seed in spec.seeds if seed.expanded_to < spec.expand}
        unplanned = {question.seed_id for question in spec.questions if question.planner is None}
        return len(unexpanded) + len(unexpanded | unplanned) + 1

    def _round(self, spec: Spec, state: State) -> list[str]:
        """The seeds that a step takes together."""
        is_all = self.workspace.options.one_round
        return [seed.id for seed in spec.seeds] if is_all else [state["seed"]]

    def _draft(self, state: State) -> Spec:
        return self.workspace.load(state["draft"])

    def _saved(self, state: State, spec: Spec) -> Update:
        return {"draft": self.workspace.save(spec, after=state["draft"])}

    def _announce(self, spec: Spec, activity: str, seed_id: str) -> None:
        seeds = spec.seeds
        done = next((index for index, seed in enumerate(seeds) if seed.id == seed_id), len(seeds))
        self.report(Progress(activity, seeds[done].text if seed_id else "", done, len(seeds)))
