"""Algorithm 1 as a LangGraph graph.

    load -> for each seed: expand -> REVIEW questions -> plan -> minimize -> REVIEW components
         -> minimize all -> REVIEW final set -> emit

A node can run twice, after a kill or a pause, so each is a function of its draft and the log.
"""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from typing import Any, TypedDict

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt
from langsmith import tracing_context

from specgen.emit import output
from specgen.project.storage import spec_digest
from specgen.spec.reports.guards import guard_warnings
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.inputs.scopes import with_private_questions
from specgen.workflow.minimize.prune import prune
from specgen.workflow.progress import Progress
from specgen.workflow.review.decisions import decided
from specgen.workflow.review.meaning_items import refusal_warnings
from specgen.workflow.review.review_items import component_items, final_items, question_items
from specgen.workflow.review.reviews import Review, ReviewItem, Stage
from specgen.workflow.steps import Steps
from specgen.workflow.workspace import Pause, Workspace

Update = dict[str, Any]
_MOST_STEPS = 10_000_000


class State(TypedDict):
    """Plain JSON. `draft` names a file: a whole spec here would be stored at every step."""

    draft: str
    seed: str
    new_questions: list[str]
    merges: list[list[str]]
    warnings: list[str]


_START = State(draft="", seed="", new_questions=[], merges=[], warnings=[])


class Workflow:
    def __init__(
        self,
        steps: Steps,
        workspace: Workspace,
        report: Callable[[Progress], None],
        with_guards: Callable[[Spec], Spec],
    ) -> None:
        self._steps, self._workspace, self._report = steps, workspace, report
        self._with_guards = with_guards

    def run(self, settle: Callable[[Pause], bool]) -> list[str] | None:
        """Start or resume. `settle` says whether it logged a decision for a review.

        Returns the warnings of a finished build, or None if a review is waiting.
        """
        config: Any = {"configurable": {"thread_id": "build"}, "recursion_limit": _MOST_STEPS}
        database = sqlite3.connect(self._workspace.checkpoints, check_same_thread=False)
        # LangGraph would send each step to LangSmith if the environment happened to say so.
        with closing(database), tracing_context(enabled=False):
            graph = self._graph().compile(checkpointer=SqliteSaver(database))
            is_started = graph.get_state(config).created_at is not None
            start = None if is_started else _START
            state = graph.invoke(start, config, durability="sync")
            while interrupts := state.get("__interrupt__"):
                if not settle(Pause.model_validate(interrupts[0].value)):
                    return None
                state = graph.invoke(None, config, durability="sync")
        return list(state["warnings"])

    def _graph(self) -> StateGraph[State]:
        graph = StateGraph(State)
        graph.add_sequence([("load", self._load), ("next_seed", self._next_seed)])
        graph.add_sequence([("expand", self._expand), ("review_questions", self._review_questions)])
        graph.add_sequence(
            [
                ("plan", self._plan),
                ("minimize", self._minimize),
                ("review_components", self._review_components),
            ]
        )
        graph.add_sequence(
            [
                ("minimize_all", self._minimize_all),
                ("review_final", self._review_final),
                ("settle_guards", self._settle_guards),
            ]
        )
        graph.add_node("emit", self._write)
        graph.add_edge(START, "load")
        graph.add_conditional_edges(
            "next_seed",
            lambda state: "expand" if state["seed"] else "minimize_all",
            ["expand", "minimize_all"],
        )
        graph.add_conditional_edges("review_questions", self._after_questions, ["expand", "plan"])
        graph.add_edge("review_components", "next_seed")
        graph.add_conditional_edges("settle_guards", self._after_final, ["emit", "next_seed"])
        graph.add_edge("emit", END)
        return graph

    def _load(self, state: State) -> Update:
        return self._saved(state, self._steps.load(self._workspace.expand))

    def _next_seed(self, state: State) -> Update:
        seed = self._steps.next_seed(self._draft(state))
        return {"seed": seed.id if seed else ""}

    def _expand(self, state: State) -> Update:
        spec, new_questions = self._steps.expand(self._announced(state, "Expanding"), state["seed"])
        return self._saved(state, spec) | {"new_questions": new_questions}

    def _review_questions(self, state: State) -> Update:
        return self._review(
            state, "questions", question_items(self._draft(state), state["new_questions"])
        )

    def _after_questions(self, state: State) -> str:
        spec = self._draft(state)
        return "expand" if spec.question(state["seed"]).expanded_to < spec.expand else "plan"

    def _plan(self, state: State) -> Update:
        spec = self._draft(state)
        announce = partial(self._announce, spec, "Planning")
        spec, last_seed = self._steps.plan(spec, state["seed"], announce)
        return self._saved(state, spec) | {"seed": last_seed}

    def _minimize(self, state: State) -> Update:
        return self._saved(state, self._steps.minimize_seed(self._draft(state)))

    def _minimize_all(self, state: State) -> Update:
        spec, merges = self._steps.minimize_all(self._announced(state, "Minimizing"))
        return self._saved(state, self._with_guards(spec)) | {"merges": merges}

    def _review_components(self, state: State) -> Update:
        return self._review(state, "components", component_items(self._draft(state), state["seed"]))

    def _review_final(self, state: State) -> Update:
        items = final_items(self._draft(state), self._steps.approved, state["merges"])
        return self._review(state, "final", items)

    def _settle_guards(self, state: State) -> Update:
        """The review may have asked for another draft, or rejected what a guard reads."""
        spec = self._draft(state)
        return self._saved(state, self._with_guards(spec) if spec.guards else spec)

    def _after_final(self, state: State) -> str:
        """A retry leaves questions to plan, and an edited plan may call something unapproved."""
        spec = self._draft(state)
        is_settled = all(component.is_approved for component in spec.components)
        is_settled &= not any(guard.awaits_review for guard in spec.guards)
        return "emit" if is_settled and not self._steps.next_seed(spec) else "next_seed"

    def _write(self, state: State) -> Update:
        # Drop the components that only rejected plans needed.
        spec = prune(self._announced(state, "Writing"), self._steps.rewriter)
        spec = with_private_questions(spec, self._steps.bench)
        self._workspace.note_written(spec_digest(spec))
        refused = refusal_warnings(spec, self._steps.approved, self._steps.bench)
        withheld = guard_warnings(spec, self._steps.approved)
        return {"warnings": [*refused, *withheld, *output.write(self._steps.folder, spec)]}

    def _review(self, state: State, stage: Stage, items: list[ReviewItem]) -> Update:
        if not items:
            return {}
        spec = self._draft(state)
        # Named by its content, so that a decision fits this proposal and no other.
        content = [(item.id, item.hash) for item in items]
        review = Review(
            id=f"r{digest(self._workspace.epoch, stage, content, len(spec.rejections))}",
            stage=stage,
            seed=spec.question(state["seed"]).text if state["seed"] else "",
            items=items,
        )
        while not (entry := self._workspace.log.find(review.id)):
            interrupt(Pause(review=review, draft=state["draft"]).model_dump())
        return self._saved(state, decided(spec, review, entry, self._steps.rewriter))

    def _draft(self, state: State) -> Spec:
        return self._workspace.load(state["draft"])

    def _saved(self, state: State, spec: Spec) -> Update:
        return {"draft": self._workspace.save(spec, after=state["draft"])}

    def _announced(self, state: State, activity: str) -> Spec:
        self._announce(self._draft(state), activity, state["seed"])
        return self._draft(state)

    def _announce(self, spec: Spec, activity: str, seed_id: str) -> None:
        seeds = spec.seeds
        done = next((index for index, seed in enumerate(seeds) if seed.id == seed_id), len(seeds))
        self._report(Progress(activity, seeds[done].text if seed_id else "", done, len(seeds)))
