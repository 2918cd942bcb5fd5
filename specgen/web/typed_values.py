"""Values and known answers, as a person types them into a form."""

import json
from contextlib import suppress
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import parse_json_line
from specgen.spec.answers import as_rows
from specgen.text.spellings import numbers_in


def read_value(text: str) -> Any:
    """
    >>> [read_value(text) for text in ("12", "1.250", "1,234.5", "North", '"12"', "true")]
    [12, 1.25, 1234.5, 'North', '12', True]
    """
    text = text.strip()
    with suppress(SpecgenError):
        if text not in ("NaN", "Infinity", "-Infinity"):
            return parse_json_line(text, "")
    numbers = {*numbers_in(text).values()}
    if len(numbers) > 1:
        message = f"{text} can be read in two ways."
        raise SpecgenError("ambiguous", message, hint="Write it with no separator of thousands.")
    return json.loads(str(numbers.pop())) if numbers else text


def read_answer(text: str) -> Any:
    """A row on each line, with `|` between its cells, or the tabs that a spreadsheet pastes.

    >>> read_answer("3"), read_answer("a\\nb"), read_answer("a | 1\\nb\\t2"), read_answer(" ")
    (3, ['a', 'b'], [['a', 1], ['b', 2]], None)
    """
    if text.lstrip().startswith("[") and isinstance(whole := read_value(text), list):
        return whole
    lines = [line.replace("\t", "|") for line in text.splitlines() if line.strip()]
    return as_answer([[*map(read_value, line.split("|"))] for line in lines]) if lines else None


def as_answer(rows: list[list[Any]]) -> Any:
    """Rows in the shortest form that a known answer can take."""
    if any(len(row) != 1 or row[0] is None or isinstance(row[0], list) for row in rows):
        return rows
    return rows[0][0] if len(rows) == 1 else [row[0] for row in rows]


def write_answer(answer: Any) -> str:
    """The text that `read_answer` reads as this answer.

    >>> write_answer([["a", 1]]), write_answer("a|b"), write_answer(None)
    ('a | 1', '[["a|b"]]', '')
    """
    if answer is None:
        return ""
    rows = as_rows(answer)
    cells = ([cell if isinstance(cell, str) else json.dumps(cell) for cell in row] for row in rows)
    text = "\n".join(map(" | ".join, cells))
    with suppress(SpecgenError):
        if as_rows(read_answer(text)) == rows:
            return text
    return json.dumps(rows, ensure_ascii=False)
