"""Deciding the review that a paused build waits for, and undoing a decision."""

from collections.abc import Sequence

from specgen.data.catalog import open_catalog
from specgen.data.documents import Documents
from specgen.diagnostics import SpecgenError
from specgen.project.folder import Folder
from specgen.workflow.build_setup import approved_spec, open_bench
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.decisions import decided
from specgen.workflow.review.edits import edited_items, with_fitting_definition
from specgen.workflow.review.rejections import records_of
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Decision, Entry, Review, ReviewItem
from specgen.workflow.workspace import Pause, Workspace, exclusive


def decide(
    folder: Folder, review: str, decisions: Sequence[Decision], by: str, dry_run: bool
) -> list[ReviewItem]:
    with exclusive(folder):
        require_waiting(folder, review)
        with open_bench(folder, open_catalog(folder)) as bench:
            rewriter = Rewriter(bench, approved_spec(folder))
            return log_decisions(folder, rewriter, review, decisions, by, dry_run=dry_run)


def undo(folder: Folder, by: str, expected: str = "") -> None:
    """`expected` is the `id` of the entry that the person was shown, if they were shown one."""
    with exclusive(folder):
        workspace = Workspace.unfinished(folder)
        entry = workspace.log.last(workspace.epoch) if workspace else None
        if expected and expected != (entry and entry.id):
            latest = (
                f"The last review is now {entry.summary}." if entry else "None is left to undo."
            )
            raise SpecgenError("stale-review", f"This page is stale. {latest}")
        if workspace is None or entry is None:
            hint = "To change a finished spec, edit spec.yaml and build."
            raise SpecgenError(
                "no-review", "No unfinished build has a decision to undo.", hint=hint
            )
        workspace.rewind()
        review = Review(id=entry.review, stage=entry.stage, seed=entry.seed, items=[])
        workspace.log.append(Entry.of(review, [], by).but(undoes=True))


def require_waiting(folder: Folder, review: str) -> Review:
    return _waiting(folder, review)[1].review


def _waiting(folder: Folder, review: str) -> tuple[Workspace, Pause]:
    workspace = Workspace.unfinished(folder)
    pause = workspace.waiting() if workspace else None
    if workspace and pause and pause.review.id == review:
        return workspace, pause
    entry = ReviewLog(folder.review_log).find(review)
    why = f"the log already holds {entry.summary}" if entry else f"review {review} is not waiting"
    hint = "Another review is waiting." if pause else "Run the build to reach the next review."
    raise SpecgenError("stale-review", f"This decision is stale: {why}.", hint=hint)


def log_decisions(
    folder: Folder,
    rewriter: Rewriter,
    review: str,
    decisions: Sequence[Decision],
    by: str,
    *,
    dry_run: bool = False,
) -> list[ReviewItem]:
    """Check the decisions and log them. A dry run gives the edited items as they would be."""
    workspace, pause = _waiting(folder, review)
    draft = workspace.load(pause.draft)
    decisions = [with_fitting_definition(decision, draft, rewriter) for decision in decisions]
    entry = Entry.of(pause.review, decisions, by)
    after = decided(draft, pause.review, entry, rewriter)
    if dry_run:
        return edited_items(after, pause.review, decisions, rewriter, Documents(folder)).items
    workspace.log.append(entry.but(rejections=records_of(entry, draft, after)))
    return []
