"""Reading the entries of each kind of question file, with a warning for whatever is left out."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any, TypeAlias

from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited
from specgen.files.text_files import numbered_lines, parse_json_line, read_text
from specgen.files.workbooks import open_workbook, require_computed
from specgen.files.yaml_files import load_yaml
from specgen.text.names import snake_case
from specgen.text.spellings import numbers_in

Entries: TypeAlias = Iterator[tuple[str, Any]]
Warn: TypeAlias = Callable[[str], None]
_Rows: TypeAlias = Iterable[tuple[str, list[str]]]

_LIST_ITEM = re.compile(
    r"\s*(?:(?:[-*+\u2013\u2014]|\d+(?:\.\d+)*[.):]|\d+ [-\u2013]|[a-z][.)]|[A-Z]\)|\(\w{1,3}\)"
    r"|Q(?:uestion)? ?\d*[.):])\s+|[•◦▪‣·●○■\uf0b7]\s*|\d+[.)](?=[^\W\d]))(?:\[[ xX]\]\s+)?"
)
_MARKUP = re.compile(r"\s*(#|<!--|[-=*_`~]{3,})")
_KEYS = ("question", "id", "answer", "plan", "priority", "owner")
_OTHER_HEADINGS = {
    "question_text": "question",
    "seed_question": "question",
    "expected_answer": "answer",
    "known_answer": "answer",
}
_NO_QUESTION = re.compile(
    r"(?i)((grand |sub)?totals?|sum|count|end of \w+)?[\W\d]*+(questions|rows)?\W*"
    r"|(sources?|notes?):.*|(exported|generated|printed) (on|at|by|from) [^?]*|page \d+( of \d+)?"
)


def _from_text(path: Path, warn: Warn) -> Entries:
    """Each line is a question, except a list's title and headings."""
    lines = [(where, line) for where, line in numbered_lines(path) if not _MARKUP.match(line)]
    items = list(_joined(lines))
    for index, (where, text, is_item) in enumerate(items):
        opens_list = not is_item and any(listed for *_, listed in items[index + 1 : index + 2])
        is_title = opens_list and index == 0 and text[-1] not in "?.!"
        if is_title or text.endswith(":") or _NO_QUESTION.fullmatch(text):
            warn(_left_out(where, text))
        else:
            yield where, text


def _from_markdown(path: Path, warn: Warn) -> Entries:
    """List items, tables and lines that ask something. With no list or table, every line."""
    blanked = re.sub(r"(?s)<!--.*?(-->|\Z)", lambda m: "\n" * m[0].count("\n"), read_text(path))
    numbered = [(f"{path}:{n}", line) for n, line in enumerate(blanked.split("\n"), 1)]
    lines = [(where, line) for where, line in numbered if line.strip()]
    tables = [
        [(where, _table_cells(line)) for where, line in rows if line.strip("|-: ")]
        for is_table, rows in groupby(numbered, lambda entry: entry[1].lstrip().startswith("|"))
        if is_table
    ]
    has_table = any("question" in _headings(rows[0][1]) for rows in tables if rows)
    items = list(_joined(entry for entry in lines if entry[1].lstrip()[0] != "|"))
    has_list = has_table or any(is_item for *_, is_item in items)
    last_item = max((index for index, item in enumerate(items) if item[2]), default=-1)
    for index, (where, text, is_item) in enumerate(items):
        text = re.sub(r"^(\*\*|__)(.*)\1$", r"\2", text)
        if is_item and (text.endswith(":") or _NO_QUESTION.fullmatch(text)):
            warn(_left_out(where, text))
        elif is_item or (not _MARKUP.match(text) and (not has_list or text.endswith("?"))):
            yield where, text
        elif index > last_item and not _MARKUP.match(text) and not has_table:
            warn(_left_out(where, text))
    for rows in filter(None, tables):
        if "question" in _headings(rows[0][1]):
            yield from _from_rows(rows, warn)
        else:
            warn(f"{rows[0][0]}: this table is left out, since no column is headed `question`.")


def _joined(lines: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, bool]]:
    """Each line without its bullet, and whether it had one. Indented lines continue an item."""
    entries: list[tuple[str, list[str], bool]] = []
    for where, line in lines:
        item = _LIST_ITEM.match(line)
        if not item and line[0].isspace() and entries and entries[-1][2]:
            entries[-1][1].append(line.strip())
        else:
            entries.append((where, [line[item.end() if item else 0 :].strip()], bool(item)))
    return ((where, " ".join(parts), is_item) for where, parts, is_item in entries)


def _table_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", line.strip().removeprefix("|").removesuffix("|"))
    return [cell.strip().replace("\\|", "|") for cell in cells]


def _from_delimited(path: Path, warn: Warn) -> Entries:
    file = Delimited.open(path)
    rows = [(file.where(line), cells) for line, cells in file.rows()]
    _require_heading([cells for _, cells in rows], path)
    return _from_rows(rows, warn, file.separator)


def _from_workbook(path: Path, warn: Warn) -> Entries:
    with open_workbook(path) as sheets:
        read = [(s, [(s.where(line), cells) for line, cells in s.rows()]) for s in sheets]
    _require_heading([cells for _, rows in read for _, cells in rows], path)
    for sheet, rows in read:
        if sheet.is_hidden or not any("question" in _headings(cells) for _, cells in rows):
            reason = "it is hidden" if sheet.is_hidden else "no column is headed `question`"
            warn(f"{path}: the sheet {sheet.name} is left out, since {reason}.")
        else:
            width = max(len(cells) for _, cells in rows)
            yield from _from_rows(((w, c + [""] * (width - len(c))) for w, c in rows), warn)


def _require_heading(rows: list[list[str]], path: Path) -> None:
    if not any("question" in _headings(cells) for cells in rows):
        raise SpecgenError("no-questions", "no column is headed `question`.", f"{path}:1")


def _headings(cells: list[str]) -> list[str]:
    names = (snake_case(cell).removesuffix("s") if len(cell) < 30 else "" for cell in cells)
    return [_OTHER_HEADINGS.get(name, name) for name in names]


def _from_rows(rows: _Rows, warn: Warn, separator: str = "") -> Entries:
    header: list[str] = []
    for where, cells in rows:
        names = _headings(cells)
        entry = {key: cell for key, cell in zip(header, cells, strict=False) if cell}
        # A title may well be "Questions", so a later row can replace it as the header.
        if "question" in names and (
            not header or len({*names} & {*_KEYS}) > 1 or _is_better_header(names, header)
        ):
            if repeated := next((key for key in _KEYS if names.count(key) > 1), None):
                raise SpecgenError("bad-row", f"two columns are headed `{repeated}`.", where)
            header = names
        elif header and any(cells[len(header) :]) and not _NO_QUESTION.fullmatch(cells[0]):
            message = f"this row has {len(cells)} cells, and the header has {len(header)}."
            raise SpecgenError("bad-row", message, where, "Put quotes around text with commas.")
        elif _NO_QUESTION.fullmatch(entry.get("question", "")):
            warn(_left_out(where, " ".join(filter(None, cells))))
        else:
            require_computed([entry[key] for key in _KEYS if key in entry], where)
            for key in entry.keys() & {"answer", "priority"}:
                entry[key] = _value(entry[key], separator, where)
            yield where, entry


def _is_better_header(names: list[str], header: list[str]) -> bool:
    return {*names} - {""} == {"question"} or sum(map(bool, header)) == 1 < sum(map(bool, names))


def _value(cell: str, separator: str, where: str) -> Any:
    """JSON, a number in any spelling, or else text."""
    numbers = numbers_in(cell)
    if len({*numbers.values()}) > 1 and separator != "," and (separator == ";" or "," in cell):
        point, comma = numbers.values()
        hint = f"Write {max(point, comma, key=abs)} or {min(point, comma, key=abs)}0."
        raise SpecgenError("ambiguous", f"{cell} can be read in two ways.", where, hint)
    if numbers:
        return json.loads(str(next(iter(numbers.values()))))
    if cell.lower() in ("true", "false"):
        return cell.lower() == "true"
    with suppress(SpecgenError):
        if cell[0] in '[{"' or cell == "null":
            return parse_json_line(cell, where)
    return cell


def _left_out(where: str, text: str) -> str:
    return f"{where}: {text[:60]!r} is not taken for a question."


def _from_json_lines(path: Path, warn: Warn) -> Entries:
    """One entry a line, or all of them as one JSON value."""
    text = read_text(path)
    is_list = text.lstrip().startswith("[")
    if is_list or re.match(r'\s*\{\s*(\n|"questions")', text):
        entries = _listed(parse_json_line(text, str(path)), str(path))
        return ((f"{path}, entry {n}", entry) for n, entry in enumerate(entries, 1))
    return ((where, parse_json_line(line, where)) for where, line in numbered_lines(path))


def _from_yaml(path: Path, warn: Warn) -> Entries:
    document = load_yaml(path)
    keys = ["questions"] if isinstance(document.data, dict) else []
    entries = _listed(document.data, document.where())
    return ((document.where(*keys, index), entry) for index, entry in enumerate(entries))


def _listed(data: Any, where: str) -> list[Any]:
    entries = (data.get("questions", data) if isinstance(data, dict) else data) or []
    if not isinstance(entries, list):
        raise SpecgenError("bad-question", "this should be a list of questions.", where)
    return entries


def with_known_keys(entry: Any) -> Any:
    """Normalize an entry's keys to a seed's field names."""
    if not isinstance(entry, dict):
        return {"question": entry} if isinstance(entry, str) else entry
    respelled = dict(zip(_headings([*map(str, entry)]), entry.values(), strict=True))
    return respelled | {key: entry[key] for key in _KEYS if key in entry}


READERS: dict[str, Callable[[Path, Warn], Entries]] = {
    ".md": _from_markdown,
    ".txt": _from_text,
    ".csv": _from_delimited,
    ".tsv": _from_delimited,
    ".xlsx": _from_workbook,
    ".json": _from_json_lines,
    ".jsonl": _from_json_lines,
    ".yaml": _from_yaml,
    ".yml": _from_yaml,
}
