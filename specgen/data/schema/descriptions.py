"""Descriptions of tables and columns, picked out of the Markdown and text in docs/."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from specgen.files.text_files import read_text
from specgen.spec.columns import Column
from specgen.text.names import snake_case

Descriptions = dict[tuple[str, str], str]
"""By table and column. A table's own description has an empty column."""

_NAME = r"[*`]*(?P<name>[^:|*`]+?)[*`]*"
_ENTRIES = (
    re.compile(
        rf"\s*(?:[-*+•]\s+)?{_NAME}\s*(?:\([^)]*\))?\s*(?::|\s[-\u2013\u2014]\s)\**(?P<text>.+)"
    ),
    re.compile(rf"\s*\|\s*{_NAME}\s*\|(?:.*\|)?(?P<text>[^|]+)\|\s*"),
)


def read_descriptions(docs: Iterable[Path], tables: Mapping[str, list[Column]]) -> Descriptions:
    """Read `- column: text` items and `| column | ... | text |` rows.

    An entry belongs to the table that the heading above it, or else the file, is named after.
    With no such table, it belongs to the one table that has the column.
    """
    found: Descriptions = {}
    for path in docs:
        if path.suffix.lower() not in (".md", ".txt"):
            continue
        of_file = table = _named_table(path.stem, tables)
        opens_section = False
        for line in filter(str.strip, read_text(path).split("\n")):
            if line.startswith("#"):
                named = _named_table(line, tables)
                is_subsection = line.startswith("###")
                table = named or (table if is_subsection else of_file)
                opens_section = bool(named)
                continue
            if entry := _entry(line, table, tables):
                found.setdefault(*entry)
            elif opens_section and line[0].isalnum():
                found[table, ""] = f"{found.get((table, ''), '')} {_plain(line)}".strip()
                continue
            opens_section = False
    return found


def _named_table(text: str, tables: Iterable[str]) -> str:
    words = f"_{snake_case(text)}_"
    return max((table for table in tables if f"_{table}_" in words), key=len, default="")


def _entry(
    line: str, table: str, tables: Mapping[str, list[Column]]
) -> tuple[tuple[str, str], str] | None:
    match = next(filter(None, (pattern.fullmatch(line) for pattern in _ENTRIES)), None)
    if not match:
        return None
    prefix, _, label = match["name"].strip().rpartition(".")
    owner = snake_case(prefix) or table
    candidates = [
        (name, column.name)
        for name, columns in tables.items()
        for column in columns
        if owner in ("", name) and (column.label == label or column.name == snake_case(label))
    ]
    return (candidates[0], _plain(match["text"])) if len(candidates) == 1 else None


def _plain(markdown: str) -> str:
    return " ".join(re.sub(r"[*`]", "", markdown).split())
