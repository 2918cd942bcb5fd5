"""JSON Schemas as descriptions really have them, reduced to plain ones with no references."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any, TypeAlias
from urllib.parse import unquote

from specgen.files.nesting import are_keyed
from specgen.spec.shapes import ANY_KEY, UNDESCRIBED, Shape
from specgen.text.names import snake_case

Schema: TypeAlias = dict[str, Any]

_TYPES = {
    "string": "text",
    "integer": "integer",
    "number": "number",
    "boolean": "boolean",
    "array": "",
    "object": "",
}
_FORMATS = {"date": "date", "date-time": "timestamp"}
_BOUNDS = ("minimum", "maximum", "minLength", "maxLength", "minItems", "maxItems")
_DEPTHS = (24, 8, 6, 5, 4, 3, 2, 1)
_MOST_PARTS = 1500
_MOST_REFERENCES = 50
_MOST_REPEATS = 3


class Unusable(Exception):
    """A part of a description cannot be used. It carries the reason."""


class _TooLarge(Exception):
    pass


def is_true(flag: Any) -> bool:
    """Some descriptions quote their booleans."""
    return flag in (True, "true")


class Schemas:
    """The schemas of one document. A reference to another document is never followed."""

    def __init__(self, document: Any) -> None:
        self._document = document
        self._parts_left = 0

    def resolved(self, node: Any) -> dict[str, Any]:
        for _ in range(_MOST_REFERENCES):
            if not isinstance(node, dict):
                raise Unusable("a part of it is not a mapping")
            if "$ref" not in node:
                return node
            node = self._target(node["$ref"]) | {k: v for k, v in node.items() if k != "$ref"}
        raise Unusable("its references go round in a circle")

    def plain(self, schema: Any) -> Schema:
        """Where schemas refer to each other without end, the deepest parts are left undescribed."""
        for depth in _DEPTHS:
            self._parts_left = _MOST_PARTS
            with suppress(_TooLarge, RecursionError):
                return self._plain(schema, depth, ())
        raise Unusable(f"a schema of it has over {_MOST_PARTS:,} fields")

    def _target(self, reference: Any) -> dict[str, Any]:
        if not isinstance(reference, str) or not reference.startswith("#"):
            raise Unusable(f"it refers to another document, {reference}, which is never fetched")
        node = self._document
        try:
            for key in unquote(reference).split("/")[1:]:
                key = key.replace("~1", "/").replace("~0", "~")
                node = node[int(key) if isinstance(node, list) else key]
        except (LookupError, TypeError, ValueError):
            node = None
        if not isinstance(node, dict):
            raise Unusable(f"it refers to {reference}, which is not there")
        return node

    def _plain(self, node: Any, depth: int, entered: tuple[str, ...]) -> Schema:
        self._parts_left -= 1
        if self._parts_left < 0 or len(entered) > _MOST_REFERENCES:
            raise _TooLarge
        if not isinstance(node, dict):
            return {}
        if reference := node.get("$ref"):
            # A record may list others of its kind, as a comment does its replies.
            is_listed = entered[-1:] == ("[]",)
            if entered.count(reference) >= (_MOST_REPEATS if is_listed else 1):
                return {}
            node, entered = self.resolved(node), (*entered, reference)
        parts = [self._plain(part, depth, entered) for part in _listed(node.get("allOf"))]
        if options := _listed(node.get("oneOf") or node.get("anyOf")):
            options = [o for o in options if not (isinstance(o, dict) and o.get("type") == "null")]
            parts.append(_any_of([self._plain(option, depth, entered) for option in options]))
        return _all_of([*parts, self._own(node, depth, entered)])

    def _own(self, node: Schema, depth: int, entered: tuple[str, ...]) -> Schema:
        named = node.get("type")
        kinds = [k for k in (named if isinstance(named, list) else [named]) if str(k) in _TYPES]
        plain = _any_of([{"type": kind} for kind in kinds]) | _constraints(node)
        fields, others = node.get("properties"), node.get("additionalProperties")
        if isinstance(patterns := node.get("patternProperties"), dict) and len(patterns) == 1:
            (others,) = patterns.values()
        if not depth:
            return {} if fields or plain.get("type") in ("array", "object") else plain
        if isinstance(fields, dict) and fields:
            inside = {str(k): self._plain(v, depth - 1, entered) for k, v in fields.items()}
            plain |= {"type": "object", "properties": inside}
        elif isinstance(others, dict) and others:
            member = self._plain(others, depth - 1, (*entered, "[]"))
            plain |= {"type": "object", "additionalProperties": member}
        elif "items" in node:
            member = self._plain(node["items"], depth - 1, (*entered, "[]"))
            plain |= {"type": "array", "items": member}
        return plain


def _constraints(node: Schema) -> Schema:
    kept = {key: node[key] for key in _BOUNDS if type(node.get(key)) in (int, float)}
    choices = [node["const"]] if "const" in node else _listed(node.get("enum"))
    if choices := [choice for choice in choices if isinstance(choice, str | int | float)]:
        kept["enum"] = choices
    if str(node.get("format")) in _FORMATS:
        kept["format"] = node["format"]
    if isinstance(node.get("default"), str | int | float):
        kept["default"] = node["default"]
    if required := _listed(node.get("required")):
        kept["required"] = [str(name) for name in required]
    return kept | {flag: True for flag in ("readOnly", "writeOnly") if is_true(node.get(flag))}


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _all_of(parts: list[Schema]) -> Schema:
    merged: Schema = {}
    for part in parts:
        both = {}
        if "properties" in merged and "properties" in part:
            both["properties"] = merged["properties"] | part["properties"]
        if "required" in merged and "required" in part:
            both["required"] = list(dict.fromkeys(merged["required"] + part["required"]))
        merged |= part | both
    return merged


def _any_of(options: list[Schema]) -> Schema:
    """One schema that every option fits."""
    if all(option == options[0] for option in options):
        return options[0] if options else {}
    kinds = {option.get("type") for option in options}
    if kinds == {"integer", "number"}:
        return {"type": "number"}
    if len(kinds) > 1 or None in kinds:
        return {}
    if all("properties" in option for option in options):
        names = dict.fromkeys(name for option in options for name in option["properties"])
        fields = {n: _any_of(_each(n, (o["properties"] for o in options))) for n in names}
        return {"type": "object", "properties": fields}
    if kinds == {"array"}:
        return {"type": "array", "items": _any_of([o.get("items", {}) for o in options])}
    if all("enum" in option for option in options):
        return {"type": kinds.pop(), "enum": [c for option in options for c in option["enum"]]}
    return {"type": kinds.pop()}


def _each(name: str, fields: Iterable[Schema]) -> list[Schema]:
    return [found[name] for found in fields if name in found]


def schema_of_example(example: Any, label: str = "") -> Schema:
    """For a reply that is shown and not described. Only an id is sure to be a whole number."""
    if isinstance(example, dict):
        fields = {str(key): schema_of_example(value, str(key)) for key, value in example.items()}
        if are_keyed([{str(key): value for key, value in example.items()}]):
            return {"type": "object", "additionalProperties": _any_of([*fields.values()])}
        return {"type": "object", "properties": fields}
    if isinstance(example, list):
        return {
            "type": "array",
            "items": _any_of([schema_of_example(item, label) for item in example]),
        }
    whole = "integer" if snake_case(label).split("_")[-1] in ("id", "ids", "number") else "number"
    kind = {bool: "boolean", int: whole, float: "number", str: "string"}.get(type(example))
    return {"type": kind} if kind else {}


def shape_of(schema: Schema) -> Shape:
    """
    >>> shape_of({"type": "array", "items": {"type": "string", "format": "date"}})
    ['date']
    """
    fields = {k: v for k, v in schema.get("properties", {}).items() if not v.get("writeOnly")}
    if fields:
        return {key: shape_of(field) for key, field in fields.items()}
    if "additionalProperties" in schema:
        return {ANY_KEY: shape_of(schema["additionalProperties"])}
    if schema.get("type") == "array":
        return [shape_of(schema.get("items", {}))]
    kind = _TYPES.get(schema.get("type", "")) or UNDESCRIBED
    return _FORMATS.get(schema.get("format", ""), kind) if kind == "text" else kind
