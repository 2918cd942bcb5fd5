"""Adding seeds, by typing or from a file, and adding the tables that they ask about."""

import re
import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile

from specgen.data.readers.formats import READERS
from specgen.diagnostics import SpecgenError
from specgen.project.added_seeds import add_seeds, seeds_so_far
from specgen.project.seeds import Seed, read_seeds
from specgen.web.site import Visit, go_to
from specgen.workflow.status.status import is_built

router = APIRouter(prefix="/seeds")
_TABLES = tuple(READERS)


@router.get("")
def seeds(visit: Visit, added: int | None = None) -> Response:
    built = visit.domain.status().questions if is_built(visit.folder) else []
    known = {question.id: question for question in built}
    return visit.page(
        "seeds.html",
        seeds=[(seed, known.get(seed.id)) for seed in seeds_so_far(visit.folder)],
        tables=[path.name for path in visit.folder.files("data")],
        table_kinds=_TABLES,
        added=added,
    )


@router.post("")
def add(visit: Visit, questions: Annotated[str, Form()]) -> Response:
    new = add_seeds(visit.folder, _read(questions.encode(), ".txt", "The questions"))
    return go_to(f"/seeds?added={len(new)}")


@router.post("/import")
def import_file(visit: Visit, file: UploadFile) -> Response:
    name = _plain_name(file)
    new = add_seeds(visit.folder, _read(file.file.read(), Path(name).suffix, name))
    return go_to(f"/seeds?added={len(new)}")


@router.post("/table")
def add_table(visit: Visit, file: UploadFile) -> Response:
    path = visit.folder.root / "data" / _plain_name(file)
    if path.suffix.lower() not in _TABLES:
        raise SpecgenError("unsupported", f"A table's file ends in one of: {', '.join(_TABLES)}.")
    path.parent.mkdir(exist_ok=True)
    if path.exists():
        raise SpecgenError("exists", "this file is already there, and is left as it is.", path.name)
    with path.open("xb") as copy:
        copy.write(file.file.read())
    return go_to("/seeds")


def _plain_name(file: UploadFile) -> str:
    name = re.split(r"[/\\]", file.filename or "")[-1]
    if not re.fullmatch(r"[^\W_][\w .,()&+-]{0,100}", name):
        raise SpecgenError("bad-name", "Choose a file whose name has only letters and digits.")
    return name


def _read(content: bytes, suffix: str, name: str) -> list[Seed]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"questions{suffix}"
        path.write_bytes(content)
        try:
            return read_seeds(path.parent)
        except SpecgenError as error:
            problem = error.diagnostic
            if problem.where == folder:
                raise SpecgenError("unsupported", "this is not a question file.", name) from None
            raise SpecgenError(problem.code, str(error).replace(str(path), name)) from None
