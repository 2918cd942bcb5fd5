"""Holding a review. What a person has decided so far is kept on disk until they submit it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import dump_yaml
from specgen.text.names import digest
from specgen.web.site import Visit, go_to
from specgen.web.unsubmitted import Unsubmitted
from specgen.workflow.review.pending_decisions import typed_yaml
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Decision, Review, ReviewItem
from specgen.workflow.status.status import current_spec
from specgen.workflow.waiting_review import require_waiting
from specgen.workflow.waiting_review import undo as take_back
from specgen.workflow.workspace import Workspace

router = APIRouter(prefix="/review")
Field = Annotated[str, Form()]


@router.get("")
def review(visit: Visit) -> Response:
    if visit.builds.is_running:
        return go_to("/build")
    workspace = Workspace.unfinished(visit.folder)
    pause = workspace.waiting() if workspace else None
    waiting = pause.review if pause else None
    own = Unsubmitted.read(visit.unsubmitted_file, waiting)
    return visit.page(
        "review.html",
        review=waiting,
        staged=own.pending(waiting) if waiting else None,
        edited=own.edited(waiting) if waiting else {},
        last=workspace.log.last(workspace.epoch) if workspace else None,
        is_one_round=bool(workspace and workspace.options.one_round),
        warnings=visit.builds.warnings if waiting else [],
    )


def stale_page(visit: Visit, message: str) -> Response:
    """Says who decided first, and what became of this browser's own decisions."""
    workspace = Workspace.unfinished(visit.folder)
    pause = workspace.waiting() if workspace else None
    waiting, log = pause.review if pause else None, ReviewLog(visit.folder.review_log)
    own = Unsubmitted.read(visit.unsubmitted_file, waiting)
    fates = own.fates(log.rulings(), waiting, workspace.epoch if workspace else 0)
    return visit.page("review_stale.html", 409, why=message, fates=fates)


@contextmanager
def _deciding(visit: Visit, review: str) -> Iterator[tuple[Review, Unsubmitted]]:
    with visit.site.deciding:
        waiting = require_waiting(visit.folder, review)
        yield waiting, Unsubmitted.read(visit.unsubmitted_file, waiting)


@router.post("/decide")
def decide(
    visit: Visit,
    review: Field,
    action: Annotated[Literal["approve", "reject", "retry"], Form()],
    item: Field,
    whole_group: Annotated[bool, Form()] = False,
    reason: Field = "",
) -> Response:
    with _deciding(visit, review) as (waiting, own):
        number, group, chosen = _find(waiting, item)
        if action != "approve" and not reason.strip():
            message = "Say why: the reason is logged, and a model reads it."
            raise SpecgenError("bad-decision", message)
        items = group if whole_group else [chosen]
        if action == "approve":
            move = own.pending(waiting).approvals(items)
        else:
            move = [Decision(item=each.id, action=action, reason=reason.strip()) for each in items]
        if move:
            own.after(waiting, move).write(visit.unsubmitted_file)
    return go_to(f"/review#g{min(number + whole_group, len(waiting.groups))}")


@router.get("/item")
def item(visit: Visit, review: str, item: str) -> Response:
    with _deciding(visit, review) as (waiting, own):
        _, _, chosen = _find(waiting, item)
        made = own.pending(waiting).made.get(item)
    content = chosen.content | (made.changes if made else {})
    fields = {key: _as_text(key, value) for key, value in content.items()}
    return _item_page(visit, waiting, chosen, fields, edited=own.edited(waiting).get(item))


async def _form(request: Request) -> dict[str, str]:
    form = await request.form()
    return {
        key: value.replace("\r\n", "\n") for key, value in form.items() if isinstance(value, str)
    }


@router.post("/item")
def edit(visit: Visit, form: Annotated[dict[str, str], Depends(_form)]) -> Response:
    """Show what an edit does, and approve it once the form's `seen` says that it was shown."""
    with _deciding(visit, form.get("review", "")) as (waiting, own):
        number, _, chosen = _find(waiting, form.get("item", ""))
        fields = {k: form.get(f"field-{k}", _as_text(k, v)) for k, v in chosen.content.items()}
        try:
            content = {k: _from_text(k, text, chosen.content[k]) for k, text in fields.items()}
            move = [Decision(item=chosen.id, action="approve", changes=chosen.changes(content))]
            decisions = own.pending(waiting).after(move).with_the_rest_approved(waiting)
            results = visit.domain.decide(waiting, decisions, dry_run=True)
        except SpecgenError as error:
            return _item_page(visit, waiting, chosen, fields, str(error))
        edited = next((result for result in results if result.id == chosen.id), None)
        if edited and form.get("seen", digest(fields)) != digest(fields):
            return _item_page(visit, waiting, chosen, fields, edited=edited)
        own.after(waiting, move, edited).write(visit.unsubmitted_file)
    return go_to(f"/review#g{number}")


@router.post("/undo")
def undo(visit: Visit, review: Field) -> Response:
    with _deciding(visit, review) as (waiting, own):
        own.undone(waiting).write(visit.unsubmitted_file)
    return go_to("/review")


@router.post("/submit")
def submit(visit: Visit, review: Field) -> Response:
    log, file = ReviewLog(visit.folder.review_log), visit.unsubmitted_file
    with visit.site.deciding:
        entry = log.find(review)
        if not entry or entry.id != Unsubmitted.read(file, None).submitted:
            waiting = require_waiting(visit.folder, review)
            own = Unsubmitted.read(file, waiting)
            decisions = own.pending(waiting).with_the_rest_approved(waiting)
            visit.domain.decide(waiting, decisions, by=visit.name)
            entry = log.find(review)
            own.without(waiting).but(submitted=entry.id if entry else "").write(file)
            visit.builds.start()
    return go_to("/build")


@router.post("/reopen")
def reopen(visit: Visit, entry: Field = "") -> Response:
    with visit.site.deciding:
        take_back(visit.folder, visit.name, entry)
        visit.builds.start()
    return go_to("/build")


@router.post("/one-round")
def one_round(visit: Visit, review: Field) -> Response:
    with _deciding(visit, review):
        visit.builds.start(one_round=True)
    return go_to("/build")


@router.get("/rejections")
def rejections(visit: Visit) -> Response:
    return visit.page("rejections.html", rejections=visit.domain.rejections())


@router.post("/lift")
def lift(visit: Visit, rejection: Field) -> Response:
    visit.domain.lift(rejection, by=visit.name)
    visit.builds.start()
    return go_to("/build")


def _item_page(
    visit: Visit,
    review: Review,
    item: ReviewItem,
    fields: dict[str, str],
    error: str = "",
    edited: ReviewItem | None = None,
) -> Response:
    others = [c.name for c in current_spec(visit.folder)[0].controllers if c.name != item.subject]
    values = {"review": review, "item": item, "fields": fields, "others": others, "error": error}
    seen = digest(fields) if edited else ""
    return visit.page("review_item.html", 400 if error else 200, edited=edited, seen=seen, **values)


def _find(review: Review, item: str) -> tuple[int, list[ReviewItem], ReviewItem]:
    for number, group in enumerate(review.groups, 1):
        for each in (each for each in group if each.id == item):
            return number, group, each
    raise SpecgenError("bad-decision", f"This review has no item {item}.")


def _as_text(key: str, value: Any) -> str:
    if key == "plan" and isinstance(value, list):
        return ",\n".join(value)
    return value if isinstance(value, str) else dump_yaml(value).strip()


def _from_text(key: str, text: str, proposed: Any) -> Any:
    if text.strip() == _as_text(key, proposed).strip():
        return proposed
    return text.strip() if key == "plan" or isinstance(proposed, str) else typed_yaml(text, key)
