"""Finding a table's header row below any titles and export details."""

import re
from collections import Counter
from collections.abc import Sequence

from specgen.files.delimited import Row
from specgen.text.spellings import MISSING, is_figure

_MOST_TITLES = 25


def find_header(top: Sequence[Row]) -> int:
    """The index of the header among the first rows of a file."""
    filled = Counter(i for _, cells in top for i, cell in enumerate(cells) if cell)
    # Data frames are saved with their row numbers in a first column that has no name.
    used = {i for i, count in filled.items() if count > 1} - {0}
    rows = top[:_MOST_TITLES]
    complete = [n for n, (_, cells) in enumerate(rows) if used <= _filled(cells)]
    for place in complete:
        if place and _is_labels(rows[place][1]) and _starts_table(top, place, complete[0]):
            return place
    if complete and complete[0] == 0:
        return 0
    # No row names every column, so the header is the first that names several.
    several = next((n for n, (_, cells) in enumerate(rows) if len(_filled(cells)) > 1), 0)
    return several if _is_labels(rows[several][1]) and _starts_table(top, several, several) else 0


def _starts_table(top: Sequence[Row], place: int, first_complete: int) -> bool:
    """Whether this row starts a table, so that the rows above it are titles or details."""
    (line, cells), above = top[place], [cells for _, cells in top[:place]]
    follows_gap = place > 0 and line > top[place - 1][0] + 1
    below = _figures(top[place + 1][1]) if place + 1 < len(top) else set()
    if place > first_complete:
        # Export details such as `Date: ...` in two columns look like a two-column table.
        is_narrow = all(len(_filled(row)) <= 2 for row in above)
        is_unlike = all(_figures(row) != below for row in above[first_complete + 1 :][:1])
        return follows_gap and is_narrow and bool(below) and is_unlike
    are_titles = all(
        len(_filled(row)) == 1 and (len(row) == len(cells) or " " in row[0] or "`" in row[0])
        for row in above
    )
    return follows_gap or bool(below) or are_titles


def is_units(row: list[str], below: Sequence[Row]) -> bool:
    """Whether a row gives the units of the columns of figures, as in `,kg,(EUR)`."""
    figures = figure_columns(below)
    units = {i for i in _filled(row) if row[i] not in MISSING}
    return (
        not _figures(row)
        and bool(units & figures)
        and all(i in figures or re.fullmatch(r"[(\[].*[)\]]", row[i]) for i in units)
    )


def looks_like_data(header: list[str], below: Sequence[Row]) -> bool:
    figures = {i for i in _figures(header) if not re.fullmatch(r"(19|20)\d\d", header[i])}
    return bool(figures) and figures == figure_columns(below)


def figure_columns(rows: Sequence[Row]) -> set[int]:
    """The columns in which most values are numbers or dates."""
    given = Counter(i for _, cells in rows for i in _filled(cells))
    figures = Counter(i for _, cells in rows for i in _figures(cells))
    return {i for i, count in figures.items() if count > given[i] / 2}


def _filled(cells: list[str]) -> set[int]:
    return {i for i, cell in enumerate(cells) if cell}


def _figures(cells: list[str]) -> set[int]:
    return {i for i, cell in enumerate(cells) if cell and is_figure(cell)}


def _is_labels(cells: list[str]) -> bool:
    """Whether a row could be a header. Its only numbers may be years, after the first column."""
    years = {i for i, cell in enumerate(cells) if i and re.fullmatch(r"(19|20)\d\d", cell)}
    figures = _figures(cells) - (years if len(years) > 1 else set())
    return not figures and not any(cell in MISSING for cell in cells)
