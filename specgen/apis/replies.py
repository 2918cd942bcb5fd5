"""A reply's records as rows. One that does not fit its description is an error, never no rows.

The errors name a field and the kind of its value, and never quote it: it may be another scope's.
"""

import json
import math
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Any, TypeAlias

from specgen.diagnostics import PlanError
from specgen.spec.implementations import Operation
from specgen.spec.shapes import UNDESCRIBED, Shape, Slot, is_object

Row: TypeAlias = dict[str, Any]
"""JSON values by column. Nested records are a list of such rows."""

_KINDS = {dict: "an object", list: "a list", str: "text", bool: "a boolean", type(None): "null"}


def misfit(operation: Operation, problem: str) -> PlanError:
    message = f"The reply of {operation.title} does not fit its description: {problem}."
    return PlanError("bad-reply", message)


def kind_of(value: Any) -> str:
    return _KINDS.get(type(value), "a number")


def rows_of(operation: Operation, result: Any) -> list[Row]:
    """`result` is the record, or the whole list."""
    shape = operation.result
    try:
        if isinstance(shape, dict) and not is_object(shape):
            return _members(result, operation.slots, dict, "it")
        records = result if isinstance(result, list) and operation.is_list else [result]
        record_shape = shape[0] if isinstance(shape, list) else shape
        for record in records if is_object(record_shape) else ():
            _require_record(record, record_shape, operation.required)
        return [_row(record, operation.slots) for record in records]
    except ValueError as error:
        raise misfit(operation, str(error)) from None


def _require_record(record: Any, shape: Shape, required: Sequence[str]) -> None:
    if not isinstance(record, dict):
        raise ValueError(f"a record is {kind_of(record)}, and should be an object")
    for name in (name for name in required if name not in record):
        raise ValueError(f"a record has no {name}")
    if record.keys().isdisjoint(shape):
        raise ValueError("a record has none of the fields that are described")


def _row(record: Any, slots: Sequence[Slot]) -> Row:
    row = {}
    for slot in slots:
        value = record
        for key in slot.path:
            if value is not None and not isinstance(value, dict):
                raise ValueError(f"what holds {key} is {kind_of(value)}, and should be an object")
            value = None if value is None else value.get(key)
        row[slot.name] = None if value is None else _cell(value, slot)
    return row


def _cell(value: Any, slot: Slot) -> Any:
    if slot.children:
        return _members(value, slot.children, type(slot.shape), slot.name)
    if isinstance(slot.shape, str):
        return _plain(value, slot.shape, slot.name)
    if not isinstance(value, list):
        raise ValueError(f"{slot.name} is {kind_of(value)}, and should be a list")
    kind = slot.shape[0] if slot.type != "list[text]" else UNDESCRIBED  # type: ignore[index]
    return [None if item is None else _plain(item, kind, slot.name) for item in value]


def _members(value: Any, slots: Sequence[Slot], container: type, name: str) -> list[Row]:
    if not isinstance(value, container) and value != []:  # PHP writes an empty object as []
        raise ValueError(f"{name} is {kind_of(value)}, and should be {_KINDS[container]}")
    place, *own = slots
    members = value.items() if isinstance(value, dict) else enumerate(value, 1)
    return [{place.name: key} | _row(member, own) for key, member in members]


def _plain(value: Any, kind: str, name: str) -> Any:
    with suppress(ValueError, TypeError, OverflowError):
        if (cell := _READERS[kind](value)) is not None:
            return cell
    raise ValueError(f"{name} is {kind_of(value)} that cannot be read as {kind}")


def _text(value: Any) -> str | None:
    return value if isinstance(value, str) else str(value) if type(value) is int else None


def _integer(value: Any) -> int | None:
    """Services send large ids as text, since JavaScript would round them."""
    is_whole = type(value) in (int, str) or (type(value) is float and value.is_integer())
    return int(value) if is_whole and abs(int(value)) < 2**63 else None


def _number(value: Any) -> float | None:
    return float(value) if type(value) is not bool and math.isfinite(float(value)) else None


def _timestamp(value: Any) -> str:
    moment = datetime.fromisoformat(value)
    # Go's time that is not set is in the year 1, and no zone can move that any earlier.
    in_utc = moment.astimezone(UTC) if moment.tzinfo and moment.year > 1 else moment
    return in_utc.replace(tzinfo=None).isoformat()


_READERS: dict[str, Callable[[Any], Any]] = {
    "text": _text,
    "integer": _integer,
    "number": _number,
    "boolean": lambda value: value if isinstance(value, bool) else None,
    "date": lambda value: date.fromisoformat(value[:10]).isoformat(),
    "timestamp": _timestamp,
    UNDESCRIBED: lambda v: v if isinstance(v, str) else json.dumps(v, ensure_ascii=False),
}
