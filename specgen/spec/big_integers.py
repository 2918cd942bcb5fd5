"""Integers that JavaScript would round. In JSON they travel as text, as RFC 7493 advises."""

import re
from collections.abc import Mapping
from typing import Any

_LARGEST_EXACT = 2**53 - 1
_DIGITS = re.compile(r"-?[1-9][0-9]{15,39}")


def big_integers_as_text(value: Any) -> Any:
    """JSON that every client reads exactly.

    >>> big_integers_as_text({"rows": [[2**53 - 1, -(2**53), 0.1, True]]})
    {'rows': [[9007199254740991, '-9007199254740992', 0.1, True]]}
    """
    if isinstance(value, dict):
        return {key: big_integers_as_text(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [big_integers_as_text(item) for item in value]
    return str(value) if type(value) is int and abs(value) > _LARGEST_EXACT else value


def big_integers_from_text(value: Any, schema: Mapping[str, Any]) -> Any:
    """Read such text back, wherever the schema wants an integer.

    >>> integers = {"type": "array", "items": {"type": "integer"}}
    >>> big_integers_from_text(["9007199254740993", "7"], integers)
    [9007199254740993, '7']
    """
    schema = (schema.get("anyOf") or [schema])[0]  # An optional argument may also be null.
    if isinstance(value, dict):
        fields = schema.get("properties", {})
        return {key: big_integers_from_text(v, fields.get(key, {})) for key, v in value.items()}
    if isinstance(value, list):
        return [big_integers_from_text(item, schema.get("items", {})) for item in value]
    is_wanted = schema.get("type") == "integer" and isinstance(value, str)
    is_big = is_wanted and _DIGITS.fullmatch(value) and abs(int(value)) > _LARGEST_EXACT
    return int(value) if is_big else value
