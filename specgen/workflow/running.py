"""Running the workflow, and deciding the review that it waits for."""

from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial

from pydantic import BaseModel

from specgen.data.catalog import Catalog, open_catalog
from specgen.data.documents import Documents
from specgen.diagnostics import SpecgenError
from specgen.emit.library import render_library
from specgen.llm.client import ModelClient
from specgen.llm.usage import Meter
from specgen.planning.bench import Bench
from specgen.planning.model.designer import Designer
from specgen.planning.model.gate import ModelPlanner
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.project.seeds import Seed
from specgen.project.storage import read_spec, spec_digest
from specgen.project.templates import Templates
from specgen.spec.migrations import FORMAT
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.progress import Progress
from specgen.workflow.review.decisions import decided
from specgen.workflow.review.explaining import explained
from specgen.workflow.review.reviews import Decision, Entry, Review, Reviewer
from specgen.workflow.steps import Steps
from specgen.workflow.workspace import Pause, Workspace, exclusive


def approved_spec(folder: Folder) -> Spec:
    if folder.spec_file.exists():
        return read_spec(folder.spec_file)
    return Spec(format=FORMAT, name=folder.root.resolve().name)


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
        from specgen.workflow.graph import Workflow  # deciding a review needs no LangGraph

        workspace = _workspace(folder, [*seeds, *catalog.models], approved, expand)
        designer = _designer(folder, model, bench) if model else None
        steps = Steps(folder, seeds, catalog, approved, bench, designer, is_same_ground)
        settle = partial(_settle, workspace, steps.rewriter, Documents(folder), yes, reviewer)
        warnings = Workflow(steps, workspace, report).run(settle)
    if warnings is None:
        return [*map(str, catalog.warnings)], None
    workspace.finish()
    return [*map(str, catalog.warnings), *warnings], workspace.expand


def _designer(folder: Folder, model: str, bench: Bench) -> Designer:
    client = ModelClient(model, folder.state / "replies", Meter(folder.settings.model))
    planner = ModelPlanner(client, bench, Templates(folder.templates))
    return Designer(planner, bench, Documents(folder))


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
    review = explained(pause.review, workspace.load(pause.draft), rewriter.bench, documents)
    workspace.pause(pause.but(review=review))
    if reviewer:
        reviewer(review, partial(_log, workspace, rewriter, review.id))
    return workspace.waiting() is None


def decide(
    folder: Folder, review: str, decisions: Sequence[Decision], by: str, dry_run: bool
) -> None:
    with exclusive(folder):
        require_waiting(folder, review)
        workspace = Workspace.unfinished(folder)
        assert workspace is not None
        with open_bench(folder, open_catalog(folder)) as bench:
            rewriter = Rewriter(bench, approved_spec(folder))
            _log(workspace, rewriter, review, decisions, by, dry_run=dry_run)


def undo(folder: Folder, by: str) -> None:
    with exclusive(folder):
        workspace = Workspace.unfinished(folder)
        entry = workspace.log.last(workspace.epoch) if workspace else None
        if workspace is None or entry is None:
            hint = "To change a finished spec, edit spec.yaml and build."
            raise SpecgenError(
                "no-review", "No unfinished build has a decision to undo.", hint=hint
            )
        workspace.rewind()
        review = Review(id=entry.review, stage=entry.stage, seed=entry.seed, items=[])
        workspace.log.append(Entry.of(review, [], by).but(undoes=True))


def require_waiting(folder: Folder, review: str) -> Review:
    workspace = Workspace.unfinished(folder)
    return _waiting(workspace.waiting() if workspace else None, review).review


def _waiting(pause: Pause | None, review: str) -> Pause:
    if pause is None or pause.review.id != review:
        raise SpecgenError(
            "stale-review",
            f"This decision is stale: review {review} is not the one that is waiting.",
            hint="Export the review again." if pause else "Run the build to reach the next review.",
        )
    return pause


def _log(
    workspace: Workspace,
    rewriter: Rewriter,
    review: str,
    decisions: Sequence[Decision],
    by: str,
    *,
    dry_run: bool = False,
) -> None:
    pause = _waiting(workspace.waiting(), review)
    entry = Entry.of(pause.review, decisions, by)
    decided(workspace.load(pause.draft), pause.review, entry, rewriter)
    if not dry_run:
        workspace.log.append(entry)


def open_bench(folder: Folder, catalog: Catalog) -> closing[Bench]:
    """Plans are checked against the very text that will be written as library.pl."""
    templates = Templates(folder.templates)
    return closing(Bench(folder, catalog, lambda spec: render_library(spec, templates)))
