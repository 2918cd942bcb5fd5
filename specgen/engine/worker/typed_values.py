"""Holding the values that go to a provider, and that come back, to their declared types."""

import math
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime, tzinfo
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from specgen.data.sql import plain
from specgen.diagnostics import Note, PlanError
from specgen.spec.columns import Column
from specgen.spec.value_types import TYPES
from specgen.text.english import counted


def typed_cells(cells: Sequence[Any], value_type: str, what: str) -> list[Any]:
    """Values as the Python type that stands for `value_type`."""
    try:
        return _adapter(value_type).validate_python(cells)
    except ValidationError as error:
        wrong = error.errors()[0]["input"]
        raise PlanError("type", f"{what} should be {value_type}, and holds {wrong!r}.") from None


def typed_rows(name: str, returned: Any, columns: Sequence[Column]) -> list[tuple[Any, ...]]:
    if not isinstance(returned, list) or not all(isinstance(row, Mapping) for row in returned):
        raise PlanError("type", f"{name} should return rows, each a dict of column to value.")
    try:
        cells = [
            typed_cells([row[c.name] for row in returned], c.type, f"{c.name} from {name}")
            for c in columns
        ]
    except KeyError as error:
        hint = "To keep a row's other columns, return {**row, ...}."
        raise PlanError("type", f"{name} returned a row with no {error}.", hint=hint) from None
    return list(zip(*cells, strict=True))


def storable_rows(
    name: str,
    columns: Sequence[Column],
    rows: Sequence[Sequence[Any]],
    zone: tzinfo,
    note: Callable[[Note], None],
) -> Sequence[Sequence[Any]]:
    """The rows with their moments on the domain's clocks, and no number that is not finite."""
    changed: dict[int, list[Any]] = {}
    for place, column in enumerate(columns):
        cells = (row[place] for row in rows)
        if column.type == "timestamp":
            changed[place] = [_on_local_clocks(cell, zone) for cell in cells]
        elif column.type == "number":
            odd = [cell for cell in cells if isinstance(cell, float) and not math.isfinite(cell)]
            if any(map(math.isinf, odd)):
                hint = "Return None where there is no value."
                raise PlanError("not-finite", f"{name} gave infinity as {column.name}.", hint=hint)
            if odd:
                wording = "{name} gave NaN as {column} in {rows}, which is read as no value."
                fields = {"name": name, "column": column.name, "rows": counted(len(odd), "row")}
                note(Note.of("not-a-number", wording, **fields))
                changed[place] = [plain(row[place]) for row in rows]
    if not changed:
        return rows
    return [
        [changed[place][index] if place in changed else cell for place, cell in enumerate(row)]
        for index, row in enumerate(rows)
    ]


def _on_local_clocks(cell: Any, zone: tzinfo) -> Any:
    is_aware = isinstance(cell, datetime) and cell.tzinfo
    return cell.astimezone(zone).replace(tzinfo=None) if is_aware else cell


@cache
def _adapter(value_type: str) -> TypeAdapter[list[Any]]:
    item: Any = TYPES[value_type].python | None
    return TypeAdapter(list[item])
