"""Seed questions, from whichever kinds of question file a team keeps."""

import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, JsonValue, ValidationError, field_validator

from specgen.diagnostics import SpecgenError
from specgen.spec.delimited import read_rows
from specgen.spec.files import numbered_lines, parse_json_line
from specgen.spec.names import question_id, snake_case, wording
from specgen.spec.yaml_files import first_problem, load_yaml

Entries = Iterator[tuple[str, Any]]
_LIST_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s+(?:\[[ xX]\]\s+)?")


class Seed(BaseModel):
    # A team's own columns, such as notes, are theirs to keep beside ours.
    model_config = ConfigDict(frozen=True, extra="ignore")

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
        return " ".join(text.split())

    @field_validator("id", "owner", mode="before")
    @classmethod
    def _as_text(cls, value: Any) -> str:
        return "" if value is None else str(value)

    @field_validator("plan", mode="before")
    @classmethod
    def _one_conjunction(cls, plan: Any) -> Any:
        return ",\n".join(map(str, plan)) if isinstance(plan, list) else plan or ""


def read_seeds(root: Path) -> list[Seed]:
    """Every seed, in file order, each with an id. A question that is given twice counts once."""
    files = sorted(filter(_is_question_file, root.iterdir()), key=lambda p: (p.stem, p.suffix))
    if not files:
        hint = "Write questions.md there, with one question a line."
        raise SpecgenError("no-questions", "there is no question file.", str(root), hint)
    by_wording: dict[str, tuple[str, Seed]] = {}
    ids: dict[str, str] = {}
    for path in files:
        for where, entry in _READERS[path.suffix.lower()](path):
            seed = _validated(entry, where)
            first_at, first = by_wording.setdefault(wording(seed.question), (where, seed))
            if (seed.answer, seed.plan) not in [(first.answer, first.plan), (None, "")]:
                message = f"this question is also at {first_at}, with another answer or plan."
                raise SpecgenError("twin-question", message, where)
            if ids.setdefault(seed.id, first_at) != first_at:
                raise SpecgenError("twin-id", f"the id {seed.id} is also at {ids[seed.id]}.", where)
    if not by_wording:
        hint = "Write at least one question."
        raise SpecgenError("no-questions", "there are no questions.", f"{files[0]}:1", hint)
    return [seed for _, seed in by_wording.values()]


def _is_question_file(path: Path) -> bool:
    return path.stem.lower() in ("questions", "questions.added") and path.suffix.lower() in _READERS


def _validated(entry: Any, where: str) -> Seed:
    try:
        seed = Seed.model_validate({"question": entry} if isinstance(entry, str) else entry)
    except ValidationError as error:
        raise SpecgenError("bad-question", first_problem(error)[1], where) from None
    return seed.model_copy(update={"id": seed.id or question_id(seed.question)})


def _from_text(path: Path) -> Entries:
    for where, line in numbered_lines(path):
        if not line.lstrip().startswith("#"):
            item = _LIST_ITEM.match(line)
            yield where, line[item.end() :] if item else line


def _from_markdown(path: Path) -> Entries:
    """List items and lines that ask something. In a file with no list, every line of text."""
    lines = list(numbered_lines(path))
    has_list = any(_LIST_ITEM.match(line) for _, line in lines)
    entries: list[tuple[str, str]] = []
    in_item = False
    for where, line in lines:
        if item := _LIST_ITEM.match(line):
            entries.append((where, line[item.end() :]))
            in_item = True
        elif in_item and line[0].isspace():
            entries[-1] = (entries[-1][0], f"{entries[-1][1]} {line}")
        else:
            in_item = False
            is_text = not re.match(r"\s*(#|<!--|[-=*_`]{3,})", line)
            if is_text and (not has_list or line.rstrip().endswith("?")):
                entries.append((where, line))
    yield from entries


def _from_csv(path: Path) -> Entries:
    header: list[str] = []
    for line, cells in read_rows(path):
        where = f"{path}:{line}"
        if not header:
            names = [snake_case(cell).removesuffix("s") for cell in cells]
            header = names if "question" in names else []
        elif any(cells[len(header) :]):
            message = f"this row has {len(cells)} cells, and the header has {len(header)}."
            raise SpecgenError("bad-row", message, where, "Put quotes around text with commas.")
        else:
            entry = {key: cell for key, cell in zip(header, cells, strict=False) if cell}
            typed = {
                key: _json_or_text(entry[key]) for key in entry.keys() & {"answer", "priority"}
            }
            yield where, entry | typed
    if not header:
        raise SpecgenError("no-questions", "no column is headed `question`.", f"{path}:1")


def _json_or_text(cell: str) -> Any:
    try:
        return json.loads(cell)
    except json.JSONDecodeError:
        return cell


def _from_json_lines(path: Path) -> Entries:
    return ((where, parse_json_line(line, where)) for where, line in numbered_lines(path))


def _from_yaml(path: Path) -> Entries:
    document = load_yaml(path)
    nested = isinstance(document.data, dict) and "questions" in document.data
    keys = ["questions"] if nested else []
    entries = (document.data["questions"] if nested else document.data) or []
    if not isinstance(entries, list):
        raise SpecgenError("bad-question", "this should be a list of questions.", document.where())
    return ((document.where(*keys, index), entry) for index, entry in enumerate(entries))


def _from_workbook(path: Path) -> Entries:
    raise SpecgenError("unsupported", "workbooks are not read.", str(path), "Save it as CSV.")


_READERS: dict[str, Callable[[Path], Entries]] = {
    ".md": _from_markdown,
    ".txt": _from_text,
    ".csv": _from_csv,
    ".jsonl": _from_json_lines,
    ".yaml": _from_yaml,
    ".yml": _from_yaml,
    ".xlsx": _from_workbook,
}
