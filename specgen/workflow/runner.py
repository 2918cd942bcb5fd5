"""Starting or resuming the workflow, and putting each review to the reviewer."""

from collections.abc import Callable, Sequence
from functools import partial

from pydantic import BaseModel

from specgen.data.catalog import open_catalog
from specgen.data.documents import Documents
from specgen.llm.client import ModelClient
from specgen.llm.usage import Meter
from specgen.planning.bench import Bench
from specgen.planning.model.designer import Designer
from specgen.planning.model.gate import ModelGate
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.project.seeds import Seed
from specgen.project.storage import spec_digest
from specgen.project.templates import Templates
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.graph import Workflow
from specgen.workflow.guards.step import GuardStep
from specgen.workflow.inputs.meanings import without_proposed_meanings
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.progress import Progress
from specgen.workflow.review.reviewer_notes import explained
from specgen.workflow.review.reviews import Entry, Reviewer
from specgen.workflow.steps import Steps
from specgen.workflow.waiting_review import log_decisions
from specgen.workflow.workspace import Pause, Workspace


def run_workflow(
    folder: Folder,
    seeds: Sequence[Seed],
    *,
    yes: bool,
    expand: int | None,
    model: str | None,
    reviewer: Reviewer | None,
    report: Callable[[Progress], None],
    is_same_ground: bool,
) -> tuple[list[str], int | None]:
    """Run or resume it, as far as the reviews allow.

    Returns warnings, and for a finished build the number of questions grown from each seed.
    """
    approved = approved_spec(folder)
    report(Progress("Loading the data", "", 0, len(seeds)))
    catalog = open_catalog(folder, resample=True)
    with open_bench(folder, catalog) as bench:
        workspace = _workspace(folder, [*seeds, *catalog.models], approved, expand)
        if not workspace.proposes_meanings:
            catalog = without_proposed_meanings(catalog)
        gate = _gate(folder, model, bench) if model else None
        designer = Designer(gate, bench, Documents(folder)) if gate else None
        guards = GuardStep(bench, gate, model or "")
        steps = Steps(folder, seeds, catalog, approved, bench, designer, is_same_ground)
        settle = partial(_settle, workspace, steps.rewriter, Documents(folder), yes, reviewer)
        warnings = Workflow(steps, workspace, report, guards).run(settle)
        notices = [*map(str, (*catalog.warnings, *bench.engine.descriptions.warnings))]
    if warnings is None:
        return notices, None
    workspace.finish()
    # A build that held its proposals back must not let the next one be skipped.
    grown = workspace.expand if workspace.proposes_meanings else None
    return [*notices, *warnings], grown


def _gate(folder: Folder, model: str, bench: Bench) -> ModelGate:
    client = ModelClient(model, folder.state / "replies", Meter(folder.settings.model))
    return ModelGate(client, bench, Templates(folder.templates))


def _workspace(
    folder: Folder, records: Sequence[BaseModel], approved: Spec, expand: int | None
) -> Workspace:
    unfinished, written = Workspace.unfinished(folder), spec_digest(approved)
    origin = unfinished.origin_of(written) if unfinished else written
    expand = (unfinished or approved).expand if expand is None else expand
    inputs = digest(
        [record.model_dump(mode="json") for record in (*records, folder.settings)],
        fingerprint(folder, *INPUTS),
        origin,
        expand,
    )
    return Workspace.begin(folder, inputs, origin, expand)


def _settle(
    workspace: Workspace,
    rewriter: Rewriter,
    documents: Documents,
    yes: bool,
    reviewer: Reviewer | None,
    pause: Pause,
) -> bool:
    """Try to have a review decided now."""
    if yes:
        workspace.log.append(Entry.of(pause.review, pause.review.approve_all(), by=None))
        return True
    review = explained(pause.review, workspace.load(pause.draft), rewriter, documents)
    workspace.pause(pause.but(review=review))
    if reviewer:
        reviewer(review, partial(log_decisions, workspace, rewriter, review.id))
    return workspace.waiting() is None
