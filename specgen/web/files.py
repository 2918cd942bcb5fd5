"""Uploading, replacing and removing tables, documents and API descriptions."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from fastapi import APIRouter, Form, Response, UploadFile

from specgen.diagnostics import SpecgenError
from specgen.project.edits import history
from specgen.project.table_settings import AmbiguousColumn
from specgen.text.calendar_words import date_in_words
from specgen.web.site import Visit, Visiting, go_to
from specgen.web.uploads import (
    SUFFIXES,
    Kind,
    kind_of,
    listing,
    merged,
    plain_name,
    with_upload,
    without_file,
)

router = APIRouter()


@dataclass(frozen=True)
class Upload:
    kind: Kind
    name: str
    content: bytes
    replaces: str = ""
    tables: dict[str, Any] = field(default_factory=dict)
    """The settings that the person's answers have chosen."""


@router.get("/files")
def files(visit: Visit) -> Response:
    return _page(visit)


@router.post("/files")
def add(visit: Visit, file: UploadFile, kind: Annotated[Kind, Form()]) -> Response:
    return _take(visit, Upload(kind, plain_name(file), file.file.read()))


@router.post("/seeds/table")
def add_table(visit: Visit, file: UploadFile) -> Response:
    return add(visit, file, "data")


@router.post("/files/replace")
def replace_file(visit: Visit, file: UploadFile, old: Annotated[str, Form()]) -> Response:
    return _take(visit, Upload(kind_of(visit.folder, old), plain_name(file), file.file.read(), old))


@router.post("/files/answer")
def answer(visit: Visit, choice: Annotated[str, Form()]) -> Response:
    upload = visit.site.uploads.pop(visit.browser, {}).get(choice)
    if upload is None:
        return _page(visit, 400, "That upload is no longer waiting. Upload the file again.")
    return _take(visit, upload)


@router.post("/files/remove")
def remove(visit: Visit, file: Annotated[str, Form()]) -> Response:
    with visit.editing() as folder:
        visit.save(without_file(folder, file), f"Removed {file}")
    return go_to("/files")


def _take(visit: Visiting, upload: Upload) -> Response:
    try:
        with visit.editing() as folder:
            changes = with_upload(
                folder, upload.kind, upload.name, upload.content, upload.replaces, upload.tables
            )
            title = f"Replaced {upload.replaces} with" if upload.replaces else "Added"
            visit.save(changes, f"{title} {upload.name}")
    except AmbiguousColumn as doubt:
        return _ask(visit, upload, doubt)
    except SpecgenError as error:
        return _page(visit, 400, f"{upload.name} was not taken, and nothing has changed. {error}")
    return go_to("/files")


def _ask(visit: Visiting, upload: Upload, doubt: AmbiguousColumn) -> Response:
    """Each button stands for the upload with one more setting."""
    labels, waiting = {}, {}
    for reading, settings in doubt.readings.items():
        choice = secrets.token_hex(8)
        labels[choice] = date_in_words(reading)
        waiting[choice] = replace(upload, tables=merged(upload.tables, {doubt.table: settings}))
    visit.site.uploads[visit.browser] = waiting
    return visit.page("file_question.html", 409, doubt=doubt.diagnostic, choices=labels)


def _page(visit: Visiting, status: int = 200, error: str = "") -> Response:
    folder = visit.folder
    found = listing(folder)
    return visit.page(
        "files.html",
        status,
        files={kind: [file for file in found if found[file] == kind] for kind in SUFFIXES},
        suffixes=SUFFIXES,
        edits=history(folder),
        error=error,
    )
