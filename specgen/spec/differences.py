"""Where a result departs from a known answer, in names and counts that quote no value of either."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from specgen.spec.answers import NUMBER, Cell, Rows, as_cell, as_rows, same_cell, with_iso_dates

Slip = Literal["", "scale", "rounding"]
_Column = list[Cell]
_SLIPS: tuple[tuple[Slip, Callable[[float], float]], ...] = (
    ("scale", lambda number: number * 100),
    ("scale", lambda number: number / 100),
    ("rounding", lambda number: round(number, 1)),
    ("rounding", lambda number: round(number, 0)),
)


@dataclass(frozen=True)
class WrongColumn:
    """A column of the known answer that the result does not give."""

    position: int
    candidates: list[str]
    """The result's columns that may be meant for it. With none, it is absent."""
    rows: int = 0
    """In how many of the shared rows it differs, if it is right in any."""
    slip: Slip = ""
    """What alone is wrong with the only candidate."""


@dataclass(frozen=True)
class Difference:
    keys: list[str]
    """The result's columns that agree with the known answer, by which rows were paired."""
    missing: int
    extra: int
    columns: list[WrongColumn]


def difference(answer: Any, names: Sequence[str], rows: Rows) -> Difference:
    """Compare two tables that each have rows. A known answer has no header, so values pair columns.

    >>> found = difference([["a", 1], ["b", 2], ["c", 3]], ["shop", "n"], [["a", 1], ["b", 5]])
    >>> found.keys, found.missing, found.extra, found.columns
    (['shop'], 1, 0, [WrongColumn(position=2, candidates=['n'], rows=1, slip='')])
    """
    given = dict(zip(names, _columns(rows), strict=True))
    readings = [as_rows(answer), *(with_iso_dates(as_rows(answer), f) for f in (True, False))]
    present = {cell for column in given.values() for cell in column}
    known = max(map(_columns, readings), key=lambda r: sum(len(present & {*c}) for c in r))
    paired = _paired(known, given)

    def projected(positions: Sequence[int]) -> tuple[list[Any], list[Any]]:
        wanted = zip(*(known[n] for n in positions), strict=True)
        return list(wanted), list(zip(*(paired[n][1] for n in positions), strict=True))

    def absent(positions: Sequence[int]) -> int:
        return _count_outside(*projected(positions))

    keys, wrong = list(paired)[:1], []
    for position in list(paired)[1:]:
        if lost := absent([*keys, position]) - absent(keys):
            wrong.append(WrongColumn(position + 1, [paired[position][0]], lost))
        else:
            keys.append(position)
    taken = {name for name, _ in paired.values()}
    spare = {name: column for name, column in given.items() if name not in taken}
    wrong += [_unpaired(n, column, spare) for n, column in enumerate(known) if n not in paired]
    wanted, found = projected(keys)
    return Difference(
        [paired[position][0] for position in sorted(keys)],
        missing=_count_outside(wanted, found),
        extra=_count_outside(found, wanted),
        columns=sorted(wrong, key=lambda column: column.position),
    )


def _columns(rows: Rows) -> list[_Column]:
    distinct = dict.fromkeys(tuple(map(as_cell, row)) for row in rows)
    return [list(column) for column in zip(*distinct, strict=False)]


def _paired(known: list[_Column], given: dict[str, _Column]) -> dict[int, tuple[str, _Column]]:
    """For each known column, the result's that shares most values with it. The best pair leads."""
    options = [
        (position, name, _snapped(column, wanted))
        for position, wanted in enumerate(known)
        for name, column in given.items()
    ]

    def shared(option: tuple[int, str, _Column]) -> tuple[int, bool]:
        """Among equals, a text names a row better than a number does."""
        wanted = known[option[0]]
        return len({*wanted} & {*option[2]}), wanted[0][0] != NUMBER

    paired: dict[int, tuple[str, _Column]] = {}
    for option in sorted(options, key=shared, reverse=True):
        position, name, column = option
        is_free = position not in paired and all(name != other for other, _ in paired.values())
        if is_free and shared(option)[0]:
            paired[position] = name, column
    return paired


def _snapped(column: _Column, wanted: _Column) -> _Column:
    """The column, with each number replaced by the known one that it equals once rounded."""
    numbers = sorted({cell for cell in wanted if cell[0] == NUMBER})

    def snap(cell: Cell) -> Cell:
        place = bisect_left(numbers, cell)
        nearest = numbers[place : place + 1] + numbers[max(place - 1, 0) : place]
        return next((number for number in nearest if same_cell(number, cell)), cell)

    return [snap(cell) for cell in column] if numbers else column


def _unpaired(position: int, wanted: _Column, spare: dict[str, _Column]) -> WrongColumn:
    for slip, mend in _SLIPS:
        for name, column in spare.items():
            mended = [(k, mend(number) if k == NUMBER else number, t) for k, number, t in column]
            if {*_snapped(mended, wanted)} == {*wanted}:
                return WrongColumn(position + 1, [name], slip=slip)
    kinds = _kinds(wanted)
    alike = [name for name, c in spare.items() if not (kinds and _kinds(c)) or kinds & _kinds(c)]
    return WrongColumn(position + 1, alike)


def _kinds(column: _Column) -> set[int]:
    return {cell[0] for cell in column if cell != as_cell(None)}


def _count_outside(rows: Iterable[Any], others: Iterable[Any]) -> int:
    present = set(others)
    return sum(row not in present for row in rows)
