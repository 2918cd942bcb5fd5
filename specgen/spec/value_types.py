"""The types of values, and what each is in Python, JSON Schema and SQL."""

import datetime
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

ValueType: TypeAlias = Literal[
    "text",
    "integer",
    "number",
    "boolean",
    "date",
    "timestamp",
    "time",
    "list[text]",
    "list[integer]",
    "list[number]",
]
ParameterType: TypeAlias = ValueType | Literal["table", "column", "columns"]

NUMERIC = ("integer", "number")
DATED = ("date", "timestamp")


@dataclass(frozen=True)
class Representation:
    """One type in each of the languages that its values cross."""

    python: Any
    annotation: str
    """The Python type as generated code spells it."""
    json_schema: dict[str, Any]
    plan: tuple[type, ...]
    """The Python types that its values have inside a plan, where a date is text."""
    sql: str = ""
    from_text: Callable[[str], Any] | None = None
    """Reads a value that JSON can only carry as text."""


def _text(description: str = "") -> dict[str, Any]:
    return {"type": "string"} | ({"description": description} if description else {})


def _iso(python: Any, noun: str, sql: str) -> Representation:
    schema, annotation = _text(f"An ISO 8601 {noun}."), f"datetime.{python.__name__}"
    return Representation(python, annotation, schema, (str,), sql, python.fromisoformat)


def _list(item: Representation) -> Representation:
    cell: Any = item.python | None
    schema = {"type": "array", "items": item.json_schema}
    return Representation(list[cell], f"list[{item.annotation}]", schema, (list,), f"{item.sql}[]")


_TEXT = Representation(str, "str", _text(), (str,), "VARCHAR")
_INTEGER = Representation(int, "int", {"type": "integer"}, (int,), "BIGINT")
_NUMBER = Representation(float, "float", {"type": "number"}, (int, float), "DOUBLE")
_NAMES = {"type": "array", "items": _text(), "description": "Names of columns."}
_HANDLE = _text("The `table` handle that another tool returned.")

TYPES: dict[str, Representation] = {
    "text": _TEXT,
    "integer": _INTEGER,
    "number": _NUMBER,
    "boolean": Representation(bool, "bool", {"type": "boolean"}, (bool,), "BOOLEAN"),
    "date": _iso(datetime.date, "date", "DATE"),
    "timestamp": _iso(datetime.datetime, "date and time", "TIMESTAMP"),
    "time": _iso(datetime.time, "time", "TIME"),
    "list[text]": _list(_TEXT),
    "list[integer]": _list(_INTEGER),
    "list[number]": _list(_NUMBER),
    "column": Representation(str, "str", _text("The name of a column."), (str,)),
    "columns": Representation(list[str], "list[str]", _NAMES, (list,)),
    "arguments": Representation(dict[str, Any], "Mapping[str, Any]", {"type": "object"}, (list,)),
    "table": Representation(list[dict[str, Any]], "list[dict[str, Any]]", _HANDLE, (list,)),
}


def list_of(item: str) -> ValueType:
    """The type of a list of such items. Any but numbers are kept as text."""
    lists: dict[str, ValueType] = {"integer": "list[integer]", "number": "list[number]"}
    return lists.get(item, "list[text]")
