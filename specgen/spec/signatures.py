"""An operation's arguments and columns as short text, for prompts, reviews and documents."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from specgen.spec.implementations import Operation
from specgen.spec.operations import Argument
from specgen.spec.shapes import Slot
from specgen.spec.terms import write
from specgen.text.names import snake_case

_TYPES = {"string": "text", "date-time": "timestamp", "date": "date"}
_MOST_CHOICES = 8


def signature(name: str, operation: Operation, most_columns: int = 30) -> str:
    """One line. Nested records and objects show at most a fifth as many columns."""
    arguments, columns = argument_list(operation), column_summary(operation, most_columns)
    gives = "an action" if operation.has_effect else "rows" if operation.is_list else "one row"
    return f"{name}([{arguments}], -Table): {gives} with {columns}"


def argument_list(operation: Operation) -> str:
    """An optional argument has a `?`. Those of paging are left out."""
    return ", ".join(map(_argument, operation.offered_arguments))


def column_summary(operation: Operation, most: int = 1000) -> str:
    """`user_{id, name}` is two columns, and `items[sku]` is records that `unnest` reaches."""
    return _columns(operation.slots, most, max(most // 5, 1))


def type_name(schema: dict[str, Any]) -> str:
    """
    >>> type_name({"type": "array", "items": {"type": "string", "enum": ["open", "On hold"]}})
    "list of open|'On hold'"
    """
    if choices := schema.get("enum"):
        shown = "|".join(map(write, choices[:_MOST_CHOICES]))
        return shown + "|..." * (len(choices) > _MOST_CHOICES)
    if schema.get("type") == "array":
        return f"list of {type_name(schema.get('items', {}))}"
    if fields := schema.get("properties"):
        inside = (
            f"{snake_case(key)}{'?' * (key not in schema.get('required', []))}: {type_name(field)}"
            for key, field in fields.items()
        )
        return f"[{', '.join(inside)}]"
    kind: str = schema.get("type", "any")
    return _TYPES.get(schema.get("format", ""), _TYPES.get(kind, kind))


def _argument(argument: Argument) -> str:
    default = argument.accepts.get("default")
    usual = f" (default {write(default)})" if default and not isinstance(default, dict) else ""
    name = write(argument.name)  # A name such as `public` is an operator unless it is quoted.
    return f"{name}{'?' * (not argument.required)}: {type_name(argument.accepts)}{usual}"


def _columns(slots: Sequence[Slot], most: int, most_inside: int, prefix: str = "") -> str:
    parts = []
    for key, group in groupby(slots, lambda slot: slot.path[: not prefix]):
        members, shared = list(group), f"{snake_case(key[0])}_" if key else ""
        if shared and len(members) > 1 and all(s.name.startswith(shared) for s in members):
            parts.append(f"{shared}{{{_columns(members, most_inside, most_inside, shared)}}}")
        else:
            parts += [_column(slot, most_inside, prefix) for slot in members]
    # Where some must go, those that name a row stay.
    kept = set(sorted(parts, key=lambda part: not _is_name(part))[:most])
    more = [f"{len(parts) - most} more"] * (len(parts) > most)
    return ", ".join([*(part for part in parts if part in kept), *more])


def _is_name(part: str) -> bool:
    return part.partition(":")[0] in ("id", "key", "name", "title", "number")


def _column(slot: Slot, most_inside: int, prefix: str) -> str:
    name = slot.name.removeprefix(prefix)
    if slot.children:
        return f"{name}[{_columns(slot.children, most_inside, most_inside)}]"
    return name if slot.type == "text" else f"{name}: {slot.type}"
