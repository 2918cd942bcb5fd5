"""The arguments of a call as the values and tables that a guard's plan reads."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import isfinite
from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel.literals import typed_table
from specgen.spec.columns import Column
from specgen.spec.terms import Term, write
from specgen.spec.value_types import TYPES, ValueType, list_of
from specgen.text.names import identifier
from specgen.text.periods import span

_PLAIN: dict[str, ValueType] = {"integer": "integer", "number": "number", "boolean": "boolean"}
_EXAMPLES: dict[str, Term] = {"integer": 1, "number": 1.5, "boolean": True, "text": "an example"}
_EXAMPLES |= {"date": "2000-01-01"}

Field = tuple[tuple[str, ...], ValueType]
"""The keys that lead to a value in a record, and the value's type."""


@dataclass(frozen=True)
class Arguments:
    schemas: Mapping[str, Any]
    values: Mapping[str, Any] | None
    """With None, each argument has an example of its type, and each list has no rows."""

    def value(self, name: Term) -> Term:
        """A plain value, or a list of them."""
        schema, given = self._find(name)
        value_type = _type(schema)
        if value_type is None:
            raise PlanError("type", f"{name} holds records.", hint="Read it with argument_rows.")
        if self.values is None:
            example = _EXAMPLES[_item_type(value_type)]
            return [example] if value_type.startswith("list") else example
        return _typed(given, value_type, str(name))

    def row(self) -> Term:
        """One row, with a column for each argument that holds no list of records."""
        fields = list(_fields({"properties": self.schemas}))
        return typed_table(_columns(fields), [_cells(self.values or {}, fields)])

    def rows(self, name: Term) -> Term:
        """A row for each item of a list, with its `position` from 1."""
        schema, given = self._find(name)
        if _kind(schema) != "array":
            raise PlanError("type", f"{name} is not a list.", hint="Read it with argument.")
        if not isinstance(given, list | None):
            raise PlanError("type", f"{name} should be a list.")
        item, items = schema.get("items", {}), given or []
        if _kind(item) != "object":
            item, items = {"properties": {"value": item}}, [{"value": each} for each in items]
        fields = list(_fields(item))
        columns = [Column(name="position", type="integer"), *_columns(fields)]
        return typed_table(columns, [[n, *_cells(each, fields)] for n, each in enumerate(items, 1)])

    def _find(self, name: Term) -> tuple[Any, Any]:
        if not isinstance(name, str) or name not in self.schemas:
            message = f"the action has no argument {write(name)}."
            raise PlanError("unknown-argument", message, hint=suggest(name, self.schemas))
        return self.schemas[name], (self.values or {}).get(name)


def _kind(schema: Mapping[str, Any]) -> str:
    return str(schema.get("type", "object" if "properties" in schema else "string"))


def _type(schema: Mapping[str, Any]) -> ValueType | None:
    """None for a record, or a list of records or of lists."""
    if _kind(schema) == "array":
        item = _kind(schema.get("items", {}))
        return None if item in ("object", "array") else list_of(item)
    if _kind(schema) == "string" and schema.get("format") == "date":
        return "date"
    return None if _kind(schema) == "object" else _PLAIN.get(_kind(schema), "text")


def _item_type(value_type: str) -> str:
    return value_type.removeprefix("list[").removesuffix("]")


def _fields(record: Mapping[str, Any], path: tuple[str, ...] = ()) -> Iterator[Field]:
    for key, schema in record.get("properties", {}).items():
        if _kind(schema) == "object":
            yield from _fields(schema, (*path, key))
        elif value_type := _type(schema):
            yield (*path, key), value_type


def _columns(fields: list[Field]) -> list[Column]:
    return [Column(name=identifier(" ".join(path)), type=value_type) for path, value_type in fields]


def _cells(record: Any, fields: list[Field]) -> list[Term]:
    cells = []
    for path, value_type in fields:
        value = record
        for key in path:
            if not isinstance(value, Mapping | None):
                raise PlanError("type", f"{value!r} should be a record with {key}.")
            value = value and value.get(key)
        cells.append(_typed(None if value == {} else value, value_type, ".".join(path)))
    return cells


def _typed(value: Any, value_type: str, name: str) -> Term:
    is_list = value_type.startswith("list")
    items = value if is_list and isinstance(value, list) else [value]
    fits = all(_fits(item, _item_type(value_type)) for item in items)
    if value is not None and not (fits and is_list == isinstance(value, list)):
        raise PlanError("type", f"{name} should be {value_type}, and is {value!r}.")
    typed: Term = value
    return typed


def _fits(value: Any, value_type: str) -> bool:
    if type(value) not in TYPES[value_type].plan:
        return False
    if value_type == "date":
        return len(value) == len("2000-01-01") and span(value) is not None
    return not isinstance(value, float) or isfinite(value)
