"""Adding, changing and removing seeds, with their known answers."""

import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Response, UploadFile
from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import QUESTION
from specgen.files.yaml_files import first_problem
from specgen.project.added_seeds import seeds_so_far
from specgen.project.edits import history
from specgen.project.folder import Folder
from specgen.project.seed_edits import with_seed_replaced, with_seeds
from specgen.project.seeds import Seed, read_seeds
from specgen.text.english import counted
from specgen.text.names import digest, question_id
from specgen.web.site import Visit, Visiting, go_to
from specgen.web.typed_values import read_answer, read_value, write_answer
from specgen.web.uploads import plain_name
from specgen.workflow.status.status import current_spec, is_built

router = APIRouter(prefix="/seeds")
Text = Annotated[str, Form()]


@router.get("")
def seeds(visit: Visit, added: int | None = None) -> Response:
    folder = visit.folder
    built = {q.declared: q for q in current_spec(folder)[0].seeds} if is_built(folder) else {}
    return visit.page(
        "seeds.html",
        seeds=[
            (seed, write_answer(seed.answer), built.get(declared(seed)))
            for seed in seeds_so_far(folder)
        ],
        added=added,
        edits=history(folder),
    )


@router.post("")
def add(visit: Visit, questions: Text) -> Response:
    # In a file such a line is a comment. Here it was typed as a question.
    typed = re.sub(r"(?m)^[ \t]*(?=#|<!--|[-=*_`~]{3})", "- ", questions)
    return add_seeds(visit, _read(visit, typed.encode(), ".txt", "The questions"))


@router.post("/import")
def import_file(visit: Visit, file: UploadFile) -> Response:
    name = plain_name(file)
    return add_seeds(visit, _read(visit, file.file.read(), Path(name).suffix, name))


@router.get("/edit")
def form(visit: Visit, seed: str) -> Response:
    found = _find(visit.folder, seed)
    typed = found.model_dump() | {"answer": write_answer(found.answer)}
    return visit.page("seed.html", seed=typed, version=_version(found))


@router.post("/edit")
def edit(
    visit: Visit,
    seed: Text,
    version: Text,
    question: Text = "",
    answer: Text = "",
    priority: Text = "",
    plan: Text = "",
) -> Response:
    try:
        with visit.editing() as folder:
            old = _find(folder, seed)
            if _version(old) != version:
                version = _version(old)
                message = "Someone has changed this seed meanwhile. Save again to replace that."
                raise SpecgenError("stale-edit", message)
            is_same_answer = answer.split() == write_answer(old.answer).split()
            new = seed_of(
                question,
                id="" if old.id == question_id(old.question) else old.id,
                answer=old.answer if is_same_answer else read_answer(answer),
                priority=read_value(priority) if priority.strip() else None,
                plan=old.plan if plan.split() == old.plan.split() else plan.replace("\r", ""),
                owner=old.owner,
            )
            visit.save(with_seed_replaced(folder, old, new), f"Changed the seed “{new.question}”")
    except SpecgenError as error:
        typed = {"id": seed, "question": question, "answer": answer}
        typed |= {"priority": priority, "plan": plan}
        return visit.page("seed.html", 400, seed=typed, version=version, error=str(error))
    return go_to("/seeds")


@router.post("/remove")
def remove(visit: Visit, seed: Text) -> Response:
    with visit.editing() as folder:
        old = _find(folder, seed)
        visit.save(with_seed_replaced(folder, old, None), f"Removed the seed “{old.question}”")
    return go_to("/seeds")


def add_seeds(visit: Visiting, given: Sequence[Seed]) -> Response:
    with visit.editing() as folder:
        changes, new, updated = with_seeds(folder, given)
        what = f"the seed “{given[0].question}”" if len(given) == 1 else counted(new, "seed")
        visit.save(changes, f"Added {what}" if new else f"Updated {counted(updated, 'seed')}")
    if updated:
        visit.tell(f"Updated {counted(updated, 'seed')} that you already had.")
    return go_to(f"/seeds?added={new}" if new or not updated else "/seeds")


def seed_of(question: str, **fields: object) -> Seed:
    QUESTION.check(len(question), "The question")
    try:
        return Seed.model_validate({"question": question, **fields})
    except ValidationError as error:
        raise SpecgenError("bad-question", first_problem(error)[1]) from None


def declared(seed: Seed) -> str:
    """What a built question holds as `declared`, while its seed is unchanged."""
    return digest(seed.question, seed.answer, seed.plan)


def _version(seed: Seed) -> str:
    return digest(seed.model_dump())


def _find(folder: Folder, seed_id: str) -> Seed:
    for seed in seeds_so_far(folder):
        if seed.id == seed_id:
            return seed
    raise SpecgenError("stale-edit", "That seed has been reworded or removed meanwhile.")


def _read(visit: Visiting, content: bytes, suffix: str, name: str) -> list[Seed]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"questions{suffix}"
        path.write_bytes(content)
        try:
            return read_seeds(path.parent, lambda note: visit.tell(note.replace(str(path), name)))
        except SpecgenError as error:
            problem = error.diagnostic
            if problem.where == folder:
                raise SpecgenError("unsupported", "this is not a question file.", name) from None
            raise SpecgenError(problem.code, str(error).replace(str(path), name)) from None
