"""Holding a review. What a person has decided so far is kept on disk until they submit it."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.files.yaml_files import dump_yaml
from specgen.text.names import digest
from specgen.web.site import Visit, go_to
from specgen.workflow.review.pending_decisions import PendingDecisions, typed_yaml
from specgen.workflow.review.reviews import Decision, Review, ReviewItem
from specgen.workflow.status.status import current_spec
from specgen.workflow.waiting_review import require_waiting
from specgen.workflow.workspace import Workspace

router = APIRouter(prefix="/review")
Field = Annotated[str, Form()]


@router.get("")
def review(visit: Visit) -> Response:
    if visit.builds.is_running:
        return go_to("/build")
    workspace = Workspace.unfinished(visit.folder)
    pause = workspace.waiting() if workspace else None
    return visit.page(
        "review.html",
        review=pause.review if pause else None,
        staged=_staged(visit, pause.review) if pause else None,
        last=workspace.log.last(workspace.epoch) if workspace else None,
    )


@router.post("/decide")
def decide(
    visit: Visit,
    review: Field,
    action: Annotated[Literal["approve", "reject", "retry"], Form()],
    item: Field,
    whole_group: Annotated[bool, Form()] = False,
    reason: Field = "",
) -> Response:
    waiting = require_waiting(visit.folder, review)
    number, group, chosen = _find(waiting, item)
    if action != "approve" and not reason.strip():
        raise SpecgenError("bad-decision", "Say why: the reason is logged, and a model reads it.")
    staged = _staged(visit, waiting)
    # Approving a group leaves what was decided for one of its items.
    own = staged.made if action == "approve" else {}
    items = [each for each in group if each.id not in own] or group if whole_group else [chosen]
    move = [Decision(item=each.id, action=action, reason=reason.strip()) for each in items]
    _keep(visit, staged.after(move))
    return go_to(f"/review#g{min(number + whole_group, len(waiting.groups))}")


@router.get("/item")
def item(visit: Visit, review: str, item: str) -> Response:
    waiting = require_waiting(visit.folder, review)
    _, _, chosen = _find(waiting, item)
    made = _staged(visit, waiting).made.get(item)
    content = chosen.content | (made.changes if made else {})
    return _item_page(visit, waiting, chosen, {k: _as_text(k, v) for k, v in content.items()})


async def _form(request: Request) -> dict[str, str]:
    form = await request.form()
    return {
        key: value.replace("\r\n", "\n") for key, value in form.items() if isinstance(value, str)
    }


@router.post("/item")
def edit(visit: Visit, form: Annotated[dict[str, str], Depends(_form)]) -> Response:
    waiting = require_waiting(visit.folder, form.get("review", ""))
    number, _, chosen = _find(waiting, form.get("item", ""))
    fields = {k: form.get(f"field-{k}", _as_text(k, v)) for k, v in chosen.content.items()}
    try:
        content = {k: _from_text(k, text, chosen.content[k]) for k, text in fields.items()}
        edited = Decision(item=chosen.id, action="approve", changes=chosen.changes(content))
        staged = _staged(visit, waiting).after([edited])
        visit.domain.decide(waiting, staged.with_the_rest_approved(waiting), dry_run=True)
    except SpecgenError as error:
        return _item_page(visit, waiting, chosen, fields, str(error))
    _keep(visit, staged)
    return go_to(f"/review#g{number}")


@router.post("/undo")
def undo(visit: Visit, review: Field) -> Response:
    _keep(visit, _staged(visit, require_waiting(visit.folder, review)).undone())
    return go_to("/review")


@router.post("/submit")
def submit(visit: Visit, review: Field) -> Response:
    waiting = require_waiting(visit.folder, review)
    decisions = _staged(visit, waiting).with_the_rest_approved(waiting)
    visit.domain.decide(waiting, decisions, by=visit.name)
    _staged_file(visit).unlink(missing_ok=True)
    visit.builds.start()
    return go_to("/build")


@router.post("/reopen")
def reopen(visit: Visit) -> Response:
    visit.domain.undo(by=visit.name)
    visit.builds.start()
    return go_to("/build")


def _item_page(
    visit: Visit, review: Review, item: ReviewItem, fields: dict[str, str], error: str = ""
) -> Response:
    others = [c.name for c in current_spec(visit.folder)[0].controllers if c.name != item.subject]
    values = {"review": review, "item": item, "fields": fields, "others": others, "error": error}
    return visit.page("review_item.html", 400 if error else 200, **values)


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


def _staged_file(visit: Visit) -> Path:
    return visit.folder.state / "staged" / f"{digest(visit.name)}.json"


def _staged(visit: Visit, review: Review) -> PendingDecisions:
    with suppress(OSError, ValidationError):
        staged = PendingDecisions.model_validate_json(_staged_file(visit).read_bytes())
        if staged.review == review.id:
            return staged
    return PendingDecisions(review=review.id)


def _keep(visit: Visit, staged: PendingDecisions) -> None:
    write_atomically(_staged_file(visit), staged.model_dump_json())
