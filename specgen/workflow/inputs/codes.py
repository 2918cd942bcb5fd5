"""The values that docs/ gives a column and that no row has, such as a code not yet in use."""

import itertools
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from specgen.data.value_index import ValueIndex
from specgen.files.text_files import read_text

_LEAST_KNOWN = 3
_LEAST_SHARE = 0.6


def documented_codes(docs: Iterable[Path], values: ValueIndex) -> dict[str, list[str]]:
    """A Markdown table's column belongs to each column of the data that has most of its cells."""
    codes: dict[str, set[str]] = {}
    pages = (read_text(path) for path in docs if path.suffix.lower() == ".md")
    for cells in (column for page in pages for column in _table_columns(page)):
        found = values.find(cells)
        held = {
            (f"{v.table}.{v.column}", c) for c in cells for v in found.get(c, []) if v.text == c
        }
        for place, count in Counter(place for place, _ in held).items():
            if count >= max(_LEAST_KNOWN, _LEAST_SHARE * len(cells)):
                codes.setdefault(place, set()).update(c for c in cells if (place, c) not in held)
    return {place: sorted(codes[place]) for place in sorted(codes) if codes[place]}


def _table_columns(page: str) -> Iterator[set[str]]:
    lines = (line.strip() for line in page.split("\n"))
    for is_table, block in itertools.groupby(lines, lambda line: line.startswith("|")):
        rows = [line.strip("|").split("|") for line in block][2:] if is_table else []
        for column in zip(*rows, strict=False):
            yield {cell.strip(" *`") for cell in column} - {""}
