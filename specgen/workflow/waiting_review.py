"""Deciding the review that a paused build waits for, and undoing a decision."""

from collections.abc import Sequence

from specgen.data.catalog import open_catalog
from specgen.diagnostics import SpecgenError
from specgen.project.folder import Folder
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.decisions import decided
from specgen.workflow.review.reviews import Decision, Entry, Review
from specgen.workflow.workspace import Pause, Workspace, exclusive


def decide(
    folder: Folder, review: str, decisions: Sequence[Decision], by: str, dry_run: bool
) -> None:
    with exclusive(folder):
        require_waiting(folder, review)
        workspace = Workspace.unfinished(folder)
        assert workspace is not None
        with open_bench(folder, open_catalog(folder)) as bench:
            rewriter = Rewriter(bench, approved_spec(folder))
            log_decisions(workspace, rewriter, review, decisions, by, dry_run=dry_run)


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


def log_decisions(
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
