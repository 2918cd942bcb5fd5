"""How nested JSON records become rows, when nothing describes them and their values must tell.

An object's fields become columns, with labels such as `home.city`. A list of objects, or an object
that is keyed by ids or dates, is a collection: its entries are the rows of a child table.

>>> order = {"id": 7, "to": {"city": "Lima"}, "items": [{"sku": "a"}, {"sku": "b"}]}
>>> row = flattened(order, shape_of([order]))
>>> row.cells
{'id': 7, 'to.city': 'Lima'}
>>> [(place, item.cells) for place, item in row.collections["items"].rows()]
[(1, {'sku': 'a'}), (2, {'sku': 'b'})]
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeAlias

from specgen.files.text_files import unique_keys

Object: TypeAlias = dict[str, Any]
Place: TypeAlias = int | str
"""An entry's position in its list, from 1, or its key in its object."""

VALUE = "value"
"""The label of an entry that is a plain value, and so has no field names."""
# No one names a field 2024-05-01, 17 or SKU-4, but `sha256` and `p1` may be either.
_ID = re.compile(r"[^a-z]*\d[^a-z]*|(?=.*\d)[-0-9a-f]{16,}|\S+@\S+")
_POSSIBLE_ID = re.compile(r".*\d{3}.*|[a-z]{1,3}\d+|.+[-_:/]\w*\d\w*")
_MOSTLY = 0.75
_MANY_OBJECT_FIELDS, _MANY_PLAIN_FIELDS = 20, 500


@dataclass(frozen=True)
class Shape:
    """How the values of one field are read. It is decided from many, so that all rows agree."""

    kind: Literal["object", "list", "keyed"]
    fields: dict[str, "Shape"] = field(default_factory=dict)
    """The shapes of the nested fields of the object, or of the collection's entries."""


@dataclass(frozen=True)
class Collection:
    value: list[Any] | Object
    shape: Shape

    def rows(self) -> Iterator[tuple[Place, "Row"]]:
        for place, record in entries(self.value, self.shape.kind == "keyed"):
            yield place, flattened(record, self.shape)


@dataclass(frozen=True)
class Row:
    cells: Object
    """By label: plain values, and lists that hold no object."""
    collections: dict[str, Collection]


def shape_of(records: Sequence[Object]) -> Shape:
    """The shape of a table's records, or of a sample of them."""
    return Shape("object", _field_shapes(records))


def flattened(record: Object, shape: Shape) -> Row:
    """Raises ValueError if two fields would have one label, as `a.b` and `a: {b: ...}` would."""
    cells = unique_keys(list(_leaves(record, shape, "")))
    nested = {label: cell for label, cell in cells.items() if isinstance(cell, Collection)}
    return Row({k: v for k, v in cells.items() if k not in nested} if nested else cells, nested)


def entries(value: list[Any] | Object, is_keyed: bool) -> Iterator[tuple[Place, Object]]:
    """A collection's records. A lone object where others have a list is a list of one."""
    placed: Iterator[tuple[Place, Any]]
    if isinstance(value, list):
        placed = enumerate(value, 1)
    elif is_keyed:
        placed = ((k, item) for k, v in value.items() for item in (v if holds_objects(v) else [v]))
    else:
        placed = iter([(1, value)] if value else [])
    for place, item in placed:
        if isinstance(item, dict):
            yield place, item
        elif item is not None and item != []:
            yield place, {VALUE: item}


def holds_objects(value: Any) -> bool:
    return isinstance(value, list) and any(isinstance(item, dict) for item in value)


def are_keyed(objects: Sequence[Object]) -> bool:
    """Whether the keys of these objects are data, such as ids or dates, and not field names.

    >>> are_keyed([{"2024-05-01": 3}]), are_keyed([{"card_4421": {"limit": 5}}])
    (True, True)
    >>> are_keyed([{"line1": "a", "line2": "b"}]), are_keyed([{"home": {}, "work": {}}])
    (False, False)
    """
    keys = Counter(key for each in objects for key in each)
    pairs = [pair for each in objects for pair in each.items() if pair[1] not in (None, [])]
    if not pairs:
        return False
    are_records = all(isinstance(value, dict) or holds_objects(value) for _, value in pairs)
    # Field names recur from one object to the next, and ids seldom do.
    keys_vary = keys.total() * 2 <= len(keys) * sum(map(bool, objects))
    patterns = (_ID, _POSSIBLE_ID) if are_records or keys_vary else (_ID,)
    if sum(any(p.fullmatch(key) for p in patterns) for key in keys) > _MOSTLY * len(keys):
        return True
    if all(isinstance(value, dict) and key in value.values() for key, value in pairs):
        return True
    return keys_vary and len(keys) > (_MANY_OBJECT_FIELDS if are_records else _MANY_PLAIN_FIELDS)


def _field_shapes(records: Sequence[Object]) -> dict[str, Shape]:
    nested = defaultdict(list)
    for record in records:
        for key, value in record.items():
            if _is_nested(value):
                nested[key].append(value)
    return {key: _shape(values) for key, values in nested.items()}


def _shape(values: list[Any]) -> Shape:
    is_list = any(isinstance(value, list) for value in values)
    is_keyed = not is_list and are_keyed(values)
    records = [record for value in values for _, record in entries(value, is_keyed)]
    return Shape("list" if is_list else "keyed" if is_keyed else "object", _field_shapes(records))


def _is_nested(value: Any) -> bool:
    return bool(value) if isinstance(value, dict) else holds_objects(value)


def _leaves(record: Object, shape: Shape, prefix: str) -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if not isinstance(value, dict | list):
            yield prefix + key, value
            continue
        if key not in shape.fields and _is_nested(value):
            shape.fields[key] = _shape([value])  # the sample had no such field
        inner = shape.fields.get(key)
        if inner and (inner.kind != "object" or holds_objects(value)):
            yield prefix + key, Collection(value, inner)
        elif isinstance(value, list):
            yield prefix + key, value
        elif inner:
            yield from _leaves(value, inner, f"{prefix}{key}.")
