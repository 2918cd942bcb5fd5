"""Holding the values that go to a provider, and that come back, to their declared types."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from specgen.diagnostics import PlanError
from specgen.spec.columns import Column
from specgen.spec.value_types import TYPES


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


@cache
def _adapter(value_type: str) -> TypeAdapter[list[Any]]:
    item: Any = TYPES[value_type].python | None
    return TypeAdapter(list[item])
