"""A review as a file that a person edits and sends back."""

import json
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.files.yaml_files import Document, dump_yaml, first_problem, load_yaml
from specgen.records import Record
from specgen.workflow.review.reviews import Decision, Review

_INSTRUCTIONS = """\
# Set each decision to approve, reject or retry. The last two need a reason, and retry asks for
# another proposal. To edit an item, change what stands below its `reason`, and approve it.
# To rename a controller change its `name`, and to merge it name another in `merge_into`.
# Then run: specgen review DIR --apply FILE
"""


class _FileItem(BaseModel):
    model_config = ConfigDict(extra="allow")

    id: str
    title: str = ""
    about: list[str] = []
    decision: Literal["approve", "reject", "retry"]
    reason: str | None = None


class ReviewFile(Record):
    review: str
    of: str = ""
    reviewer: str | None = None
    items: list[_FileItem]


def export_review(review: Review, path: Path) -> None:
    items = [
        {"id": item.id, "title": item.title, "about": item.notes}
        | {"decision": "approve", "reason": ""}
        | item.content
        for item in review.items
    ]
    data = {"review": review.id, "of": review.title, "reviewer": "", "items": items}
    as_json = path.suffix.lower() == ".json"
    text = (
        json.dumps(data, indent=2, ensure_ascii=False) + "\n"
        if as_json
        else _INSTRUCTIONS + dump_yaml(data)
    )
    write_atomically(path, text)


def read_review_file(path: Path) -> tuple[ReviewFile, Document]:
    document = load_yaml(path)
    return document.validate(ReviewFile), document


def decisions_in(file: ReviewFile, document: Document, review: Review) -> list[Decision]:
    proposed = {item.id: item for item in review.items}
    decisions = []
    for index, item in enumerate(file.items):
        content = item.model_extra or {}
        changes = proposed[item.id].changes(content) if item.id in proposed else content
        try:
            decisions.append(
                Decision(
                    item=item.id, action=item.decision, reason=item.reason or "", changes=changes
                )
            )
        except ValidationError as error:
            problem = first_problem(error)[1].removeprefix("the content: ")
            raise SpecgenError("bad-decision", problem, document.where("items", index)) from None
    return decisions
