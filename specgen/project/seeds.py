"""Seed questions, from whichever kinds of question file a team keeps."""

import unicodedata
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError, field_validator

from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import QUESTION, QUESTION_FILE, QUESTIONS
from specgen.files.text_files import reading
from specgen.files.yaml_files import first_problem
from specgen.project.question_files import READERS, Warn, with_known_keys
from specgen.spec.terms import as_conjunction
from specgen.text.names import question_id, wording


class Seed(BaseModel):
    # Question files may have columns of the team's own, such as notes.
    model_config = ConfigDict(frozen=True, extra="ignore", allow_inf_nan=False)

    question: str
    id: str = ""
    answer: JsonValue = None
    plan: str = ""
    priority: int | float | str | None = None
    owner: str = ""

    @field_validator("question")
    @classmethod
    def _one_line(cls, text: str) -> str:
        if not text.strip():
            raise ValueError("it is empty")
        return " ".join(unicodedata.normalize("NFC", text).split())

    @field_validator("id", "owner", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> str:
        return "" if value is None else str(value)

    @field_validator("plan", mode="before")
    @classmethod
    def _one_conjunction(cls, plan: Any) -> Any:
        return as_conjunction([*map(str, plan)]) if isinstance(plan, list) else plan or ""


def read_seeds(root: Path, warn: Warn = lambda _: None) -> list[Seed]:
    """Every seed, in file order, each with an id. A question that is given twice counts once.

    `warn` is told of each title, footer, sheet or file that is left out.
    """
    named = sorted(filter(_is_question_file, root.iterdir()), key=lambda p: (p.stem, p.suffix))
    files = [path for path in named if path.suffix.lower() in READERS]
    for path in (path for path in named if path not in files):
        warn(f"{path} is not read: questions are read from {', '.join(READERS)}.")
    if not files:
        hint = "Write questions.md there, with one question a line."
        raise SpecgenError("no-questions", "there is no question file.", str(root), hint)
    by_wording: dict[str, tuple[str, Seed]] = {}
    ids: dict[str, str] = {}
    for path in files:
        with reading(path):
            QUESTION_FILE.check(path.stat().st_size, str(path))
        for where, entry in READERS[path.suffix.lower()](path, warn):
            seed = _validated(entry, where)
            first_at, first = by_wording.setdefault(wording(seed.question), (where, seed))
            QUESTIONS.check(len(by_wording), where)
            if (first.answer, first.plan) == (None, ""):  # As in a list, which can hold neither.
                first = first.model_copy(update={"answer": seed.answer, "plan": seed.plan})
                by_wording[wording(seed.question)] = first_at, first
            if (seed.answer, seed.plan) not in [(first.answer, first.plan), (None, "")]:
                message = f"this question is also at {first_at}, with another answer or plan."
                raise SpecgenError("twin-question", message, where)
            if ids.setdefault(seed.id, first_at) != first_at:
                message = f"the id {seed.id} is also at {ids[seed.id]}."
                raise SpecgenError("twin-id", message, where, "Give one of them another `id`.")
    if not by_wording:
        hint = "Write at least one question."
        raise SpecgenError("no-questions", "there are no questions.", f"{files[0]}:1", hint)
    return [seed for _, seed in by_wording.values()]


def _is_question_file(path: Path) -> bool:
    return path.stem.lower() in ("questions", "questions.added") and path.is_file()


def _validated(entry: Any, where: str) -> Seed:
    try:
        seed = Seed.model_validate(with_known_keys(entry))
    except ValidationError as error:
        raise SpecgenError("bad-question", first_problem(error)[1], where) from None
    QUESTION.check(len(seed.question), where)
    return seed.model_copy(update={"id": seed.id or question_id(seed.question)})
