"""The shape of a JSON value, and the columns that records of that shape have.

A shape is a type's name, `[Shape]` for a list, `{field: Shape}` for an object, or `{"*": Shape}`
for an object that is keyed by ids or dates. The columns are those that files/nesting.py gives a
file's records, but they are known from a description before there is any record.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeAlias

from specgen.files.nesting import VALUE
from specgen.spec.value_types import ValueType, list_of
from specgen.text.names import distinct_names

Shape: TypeAlias = str | list[Any] | dict[str, Any]
ANY_KEY = "*"
UNDESCRIBED = "any"
"""The shape of a value of which nothing is known. Its column holds it as text."""


@dataclass(frozen=True)
class Slot:
    """One column of a record."""

    name: str
    path: tuple[str, ...]
    """The keys that lead from the record to the value."""
    shape: Shape
    children: tuple["Slot", ...] = ()
    """The columns of its nested records. The first is each one's position or key."""

    @property
    def type(self) -> ValueType:
        """Nested records are stored as JSON text."""
        if self.children or self.shape == UNDESCRIBED:
            return "text"
        named: Any = self.shape
        return list_of(named[0]) if isinstance(named, list) else named


def slots(shape: Shape, bare: str = VALUE) -> tuple[Slot, ...]:
    """An object's fields become columns. Any other value is one column, named `bare`.

    >>> found = slots({"id": "integer", "shipTo": {"city": "text"}, "items": [{"sku": "text"}]})
    >>> [slot.name for slot in found], [child.name for child in found[2].children]
    (['id', 'ship_to_city', 'items'], ['position', 'sku'])
    """
    leaves = list(_leaves(shape, ()))
    names = distinct_names([".".join(path) or bare for path, _ in leaves])
    return tuple(
        Slot(name, path, leaf, _children(leaf))
        for name, (path, leaf) in zip(names, leaves, strict=True)
    )


def is_object(shape: Shape) -> bool:
    return isinstance(shape, dict) and ANY_KEY not in shape


def member_slots(shape: Shape, bare: str = VALUE) -> tuple[Slot, ...]:
    """The columns of the members of a list or a keyed object: position or key, then their own."""
    if isinstance(shape, list):
        place, kind, own = "position", "integer", slots(shape[0], bare)
    else:
        assert isinstance(shape, dict)
        place, kind, own = "key", "text", slots(shape[ANY_KEY], bare)
    name = distinct_names([*(slot.name for slot in own), place])[-1]
    return (Slot(name, (), kind), *own)


def _leaves(shape: Shape, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], Shape]]:
    if isinstance(shape, dict) and is_object(shape):
        for key, inner in shape.items():
            yield from _leaves(inner, (*path, key))
    else:
        yield path, shape


def _children(shape: Shape) -> tuple[Slot, ...]:
    is_plain = isinstance(shape, str) or (isinstance(shape, list) and isinstance(shape[0], str))
    return () if is_plain else member_slots(shape)
