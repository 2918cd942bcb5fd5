"""Starting or resuming the workflow, and putting each review to the reviewer."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, nullcontext
from functools import partial
from typing import Any

from langgraph.checkpoint.sqlite import SqliteSaver
from langgraph.types import Command
from langsmith import tracing_context
from pydantic import BaseModel

from specgen.data.catalog import open_catalog
from specgen.data.documents import Documents
from specgen.llm.client import ModelClient
from specgen.llm.usage import Meter
from specgen.planning.bench import Bench
from specgen.planning.model.designer import Designer
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.join_suggestions import with_suggested_joins
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.project.git_conflicts import settle_conflicts
from specgen.project.seeds import Seed
from specgen.project.storage import spec_digest
from specgen.project.templates import Templates
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.graph import MOST_STEPS, workflow_graph
from specgen.workflow.guards.step import GuardStep
from specgen.workflow.inputs.meanings import without_proposed_meanings
from specgen.workflow.nodes import Nodes
from specgen.workflow.progress import Progress
from specgen.workflow.review.reviews import Reviewer
from specgen.workflow.steps import Steps
from specgen.workflow.waiting_review import log_decisions
from specgen.workflow.workspace import BuildRequest, Workspace


def run_workflow(
    folder: Folder,
    seeds: Sequence[Seed],
    request: BuildRequest,
    reviewer: Reviewer | None,
    report: Callable[[Progress], None],
    is_same_ground: bool,
    meter: Meter,
) -> tuple[list[str], int | None]:
    """Run or resume it, as far as the reviews allow.

    Returns warnings, and for a finished build the number of questions grown from each seed.
    """
    report(Progress("Loading the data", "", 0, len(seeds)))
    with open_nodes(folder, seeds, request, report, is_same_ground, meter) as nodes:
        workspace, steps = nodes.workspace, nodes.steps
        warnings = _run(folder, nodes, reviewer)
        problems = (*steps.catalog.warnings, *steps.bench.engine.descriptions.warnings)
        notices = [*workspace.notices, *map(str, problems)]
    if warnings is None:
        return notices, None
    workspace.finish()
    # A build that held its proposals back must not let the next one be skipped.
    grown = None if workspace.is_from_a_release else workspace.expand
    return [*notices, *warnings], grown


@contextmanager
def open_nodes(
    folder: Folder,
    seeds: Sequence[Seed],
    request: BuildRequest,
    report: Callable[[Progress], None] = lambda _: None,
    is_same_ground: bool = False,
    meter: Meter | None = None,
) -> Iterator[Nodes]:
    settled = settle_conflicts(folder)
    approved = approved_spec(folder)
    catalog = open_catalog(folder, resample=True)
    with open_bench(folder, catalog) as bench:
        workspace = _workspace(folder, [*seeds, *catalog.models], approved, request)
        workspace.notices += settled
        if workspace.is_from_a_release:
            catalog = without_proposed_meanings(catalog)
        gate = _gate(folder, request.model, bench, meter) if request.model else None
        if gate:
            catalog = with_suggested_joins(catalog, gate, bench)
        designer = Designer(gate, bench, Documents(folder)) if gate else None
        guards = GuardStep(bench, gate, request.model or "")
        steps = Steps(folder, seeds, catalog, approved, bench, designer, is_same_ground)
        yield Nodes(steps, guards, workspace, Documents(folder), request.yes, report)


def _run(folder: Folder, nodes: Nodes, reviewer: Reviewer | None) -> list[str] | None:
    """The warnings of a finished build, or None if a review is waiting."""
    workspace = nodes.workspace
    config: Any = {"configurable": {"thread_id": "build"}, "recursion_limit": MOST_STEPS}
    database = sqlite3.connect(workspace.checkpoints, check_same_thread=False)
    # LangGraph would send each step to LangSmith if the environment happened to say so.
    with closing(database), tracing_context(enabled=False):
        graph = workflow_graph(folder, lambda _: nullcontext(nodes)).compile(SqliteSaver(database))
        stopped = graph.get_state(config)
        go_on: Any = Command(resume=True)
        start: Any = go_on if stopped.interrupts else None if stopped.created_at else {}
        state = graph.invoke(start, config, durability="sync")
        while state and state.get("__interrupt__"):
            if reviewer and (pause := workspace.waiting()):
                submit = partial(log_decisions, folder, nodes.steps.rewriter, pause.review.id)
                reviewer(pause.review, submit)
            if workspace.waiting():
                return None
            state = graph.invoke(go_on, config, durability="sync")
        return list(graph.get_state(config).values["warnings"])


def _gate(folder: Folder, model: str, bench: Bench, meter: Meter | None) -> ModelGate:
    client = ModelClient(model, folder.state / "replies", meter or Meter(folder.settings.model))
    return ModelGate(client, bench, Templates(folder.templates))


def _workspace(
    folder: Folder, records: Sequence[BaseModel], approved: Spec, request: BuildRequest
) -> Workspace:
    unfinished, written = Workspace.unfinished(folder), spec_digest(approved)
    origin = unfinished.origin_of(written) if unfinished else written
    expand = (unfinished or approved).expand if request.expand is None else request.expand
    inputs = digest(
        [record.model_dump(mode="json") for record in (*records, folder.settings)],
        fingerprint(folder, *INPUTS),
        origin,
        expand,
    )
    return Workspace.begin(folder, inputs, origin, expand, request)
