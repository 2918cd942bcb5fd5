"""Algorithm 1 as a LangGraph graph.

    load -> for each seed: expand -> REVIEW questions -> plan -> minimize -> REVIEW components
         -> minimize all -> REVIEW final set -> emit

A review that the log does not settle goes to `wait`, the one node that interrupts, and comes back.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any, TypeAlias, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.types import interrupt
from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import first_problem
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.workflow.nodes import Nodes, State, Update
from specgen.workflow.review.reviews import Decision
from specgen.workflow.tracing import tracing_step
from specgen.workflow.waiting_review import decide

MOST_STEPS = 10_000_000
Session: TypeAlias = Callable[[str], AbstractContextManager[Nodes]]
"""Gives the nodes, with their files and worker, while the node of that name runs."""

_REVIEWS = ["review_questions", "review_components", "review_final"]
# A node with several successors names one in `next`. A review goes back to `load` if the build's
# inputs changed while it waited.
_SUCCESSORS = {
    "load": ["next_seed"],
    "next_seed": ["expand", "minimize_all"],
    "expand": ["review_questions"],
    "review_questions": ["plan", "expand", "wait", "load"],
    "plan": ["minimize"],
    "minimize": ["review_components"],
    "review_components": ["next_seed", "wait", "load"],
    "minimize_all": ["review_final"],
    "review_final": ["settle_guards", "wait", "load"],
    "settle_guards": ["emit", "next_seed"],
    "emit": [END],
}


class Input(TypedDict):
    """A build reads the domain's folder, and takes nothing from the caller's state."""


class Output(TypedDict):
    warnings: list[str]


class _Resume(Record):
    decisions: list[Decision]
    by: str


def workflow_graph(folder: Folder, session: Session) -> StateGraph[State, None, Input, Output]:
    graph = StateGraph(State, input_schema=Input, output_schema=Output)
    graph.add_edge(START, "load")
    for name, successors in _SUCCESSORS.items():
        graph.add_node(name, _node(name, session))
        if len(successors) == 1:
            graph.add_edge(name, successors[0])
        else:
            graph.add_conditional_edges(name, _next, successors)
    graph.add_node("wait", lambda state: _wait(folder, state))
    graph.add_conditional_edges("wait", _next, _REVIEWS)
    return graph


def _next(state: State) -> str:
    return state["next"]


def _node(name: str, session: Session) -> Any:
    def run(state: State) -> Update:
        with tracing_step(name), session(name) as nodes:
            update: Update = getattr(nodes, name)(state)
        return update

    return run


def _wait(folder: Folder, state: State) -> Update:
    """Resumed with decisions, it logs them. Resumed with True, it only has the log read again."""
    review, problem = state["review"], ""
    answer = interrupt({"review": review, "problem": state.get("problem", "")})
    # An exception would leave the answer in the checkpoint, to fail again at every resume.
    try:
        if answer is not True:
            resume = _Resume.model_validate(answer)
            decide(folder, review["id"], resume.decisions, resume.by, dry_run=False)
    except ValidationError as error:
        problem = f"Resume with `decisions` and `by`: {first_problem(error)[1]}"
    except SpecgenError as error:
        problem = str(error)
    return {"next": f"review_{review['stage']}", "review": {}, "problem": problem}
