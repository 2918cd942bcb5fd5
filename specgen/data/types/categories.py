"""The reading of a column as text: which marks are missing values, and which spellings are one."""

from collections.abc import Iterator
from dataclasses import dataclass

from specgen.data.notices import Notice, notice
from specgen.data.sql import literal
from specgen.data.types.cells import Cells, Reading
from specgen.text.english import counted
from specgen.text.spellings import MISSING, MISSING_IN_TEXT

_MOST_VALUES = 100_000
_MOST_VARIANTS = 300
_MOST_DISTINCT = 2 / 3
# In shorter texts, case often tells values apart: mW and MW.
_FEWEST_LETTERS = 3
_MARKS = ", ".join(map(literal, MISSING))


@dataclass(frozen=True)
class TextReading:
    reading: Reading
    notes: list[Notice]


def read_text(cells: Cells, table: str, name: str, is_code: bool) -> TextReading:
    """`NULL` and its like are missing, and a category's spellings become the commonest one."""
    # Composed and decomposed accents look alike, so they must compare equal.
    text = f"nfc_normalize({cells.text})"
    given, distinct, marks = cells.aggregate(
        f"count({text}), approx_count_distinct({text}),"
        f" histogram({cells.text}) FILTER ({cells.text} IN ({_MARKS}))"
    )
    marks = marks or {}
    missing = {mark: count for mark, count in marks.items() if mark in MISSING_IN_TEXT}
    notes = []
    if missing:
        rows, mark = counted(sum(missing.values()), "row"), repr(min(missing))
        found = notice("missing-text", table=table, column=name, rows=rows, mark=mark)
        notes.append(found.but(spellings=dict.fromkeys(missing)))
    if words := marks.keys() - missing.keys():
        notes.append(notice("possible-mark", table=table, column=name, mark=repr(min(words))))
    spellings: dict[str, str | None] = dict.fromkeys(missing)
    if 1 < distinct <= _MOST_VALUES and not is_code:
        groups, values = _variants(cells, text)
        is_category = values <= _MOST_DISTINCT * given and len(groups) <= _MOST_VARIANTS
        pairs = list(_pairs(groups))
        respelled = {b: a for a, b in pairs if is_category and _are_one_word(a, b)}
        spellings |= respelled
        for code, is_merged in (("merged-values", True), ("similar-values", False)):
            if pair := next((p for p in pairs if (p[1] in respelled) == is_merged), None):
                first, second = map(repr, pair)
                found = notice(code, table=table, column=name, first=first, second=second)
                notes.append(found.but(spellings=respelled if is_merged else {}))
    if spellings:
        cases = " ".join(
            f"WHEN {literal(old)} THEN {'NULL' if new is None else literal(new)}"
            for old, new in spellings.items()
        )
        text = f"CASE {text} {cases} ELSE {text} END"
    return TextReading(Reading("text", text), notes)


def _variants(cells: Cells, text: str) -> tuple[list[list[str]], int]:
    """The values that differ only in case, spacing or typography, each group's commonest first.

    Also how many values there are, if each group counts as one.
    """
    plain = r"regexp_replace(replace(lower(v), chr(8217), chr(39)), '[\s\pZ]+', ' ', 'g')"
    query = (
        "SELECT list(spellings ORDER BY spellings) FILTER (len(spellings) > 1), count(*)"
        " FROM (SELECT list(v ORDER BY n DESC, v = upper(v), v) AS spellings"
        f" FROM (SELECT {text} AS v, count(*) AS n FROM {cells.source}"
        f" WHERE {cells.value} NOTNULL GROUP BY v) GROUP BY {plain})"
    )
    ((groups, values),) = cells.connection.execute(query).fetchall()
    return groups or [], values


def _pairs(groups: list[list[str]]) -> Iterator[tuple[str, str]]:
    return ((first, other) for first, *others in groups if len(first) > 1 for other in others)


def _are_one_word(first: str, other: str) -> bool:
    """Codes such as `aB3x` are left apart, since their case may matter."""
    return sum(map(str.isalpha, first)) >= _FEWEST_LETTERS and all(
        word in (word.lower(), word.upper(), word.capitalize(), word.title())
        for word in other.split()
    )
