"""A plan's `[Parameter = Value, ...]` as JSON values, held to an operation's types."""

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time
from typing import Any, TypeAlias

from specgen.apis.json_schemas import Schema
from specgen.diagnostics import PlanError, suggest
from specgen.spec.big_integers import big_integers_from_text
from specgen.spec.implementations import Operation
from specgen.spec.operations import Argument
from specgen.spec.signatures import type_name
from specgen.spec.terms import Compound, Term, call, write
from specgen.text.english import listed
from specgen.text.names import snake_case

Arguments: TypeAlias = dict[str, Any]
"""JSON values, by the names that a plan uses."""

BAD_ARGUMENT = "bad-argument"
EMPTY_OBJECT = Compound("{}", ())
"""As pairs it would be `[]`, which is a list wherever no schema says otherwise."""
_PYTHON = {"string": (str,), "integer": (int,), "number": (int, float), "boolean": (bool,)}
_COLUMNS = {
    "string": ("text", "date", "timestamp", "time"),
    "integer": ("integer",),
    "number": ("integer", "number"),
    "boolean": ("boolean",),
    "array": ("list[text]", "list[integer]", "list[number]"),
}
_BOUNDS: dict[str, tuple[Callable[[Any, Any], bool], str]] = {
    "minimum": (operator.ge, "be at least {}"),
    "maximum": (operator.le, "be at most {}"),
    "minLength": (operator.ge, "have at least {} characters"),
    "maxLength": (operator.le, "have at most {} characters"),
    "minItems": (operator.ge, "have at least {} items"),
    "maxItems": (operator.le, "have at most {} items"),
}
_BOUNDED = {int: "imum", float: "imum", str: "Length", list: "Items"}


@dataclass(frozen=True)
class Pending:
    """To the checker, a value that only a run knows."""

    type: str = "any"


def as_pairs(values: Mapping[str, Any]) -> list[Term]:
    """A caller's JSON object as `[Name = Value, ...]`."""
    return [call("=", name, _as_term(value)) for name, value in values.items()]


def _as_term(value: Any) -> Term:
    if isinstance(value, Mapping):
        return as_pairs(value) or EMPTY_OBJECT
    if isinstance(value, Sequence) and not isinstance(value, str):
        return [_as_term(item) for item in value]
    plain: Term = value.isoformat() if isinstance(value, date | time) else value
    return plain


def named_values(subject: str, pairs: Any) -> dict[str, Any]:
    """The values of a list of `Name = Value`."""
    values: dict[str, Any] = {}
    for pair in pairs if isinstance(pairs, list) else [None]:
        match pair:
            case Compound("=", (str(name), value)) if name not in values:
                values[name] = value
            case Compound("=", (str(name), _)):
                raise PlanError(BAD_ARGUMENT, f"{subject} is given {name} twice.")
            case _:
                hint = "Write a list such as [id = 7, state = open]."
                raise PlanError(BAD_ARGUMENT, f"{subject} takes its values by name.", hint=hint)
    return values


def checked_arguments(name: str, operation: Operation, given: dict[str, Any]) -> Arguments:
    """Raises PlanError, so that no request is sent with a value that the service would refuse."""
    checked: Arguments = {}
    for key, value in given.items():
        argument = known_argument(name, operation, key)
        subject = f"{argument.name} of {name}"
        if argument.name in checked:
            raise PlanError(BAD_ARGUMENT, f"{name} is given {argument.name} twice.")
        if value is None and (argument.required or not operation.has_effect):
            # To leave a filter out would read every row, where the plan meant some.
            raise PlanError(BAD_ARGUMENT, f"{subject} is null, and needs a value.")
        checked[argument.name] = _as_json(value, argument.accepts, subject)
        _require_safe(argument, checked[argument.name], subject)
    needed = [a.name for a in operation.offered_arguments if a.required and a.name not in checked]
    if needed:
        raise PlanError(BAD_ARGUMENT, f"{name} needs a value for {listed(needed)}.")
    return checked


def check_value(argument: Argument, value: Any, subject: str) -> None:
    """Raises PlanError, with a message about `subject`, unless the argument takes this value."""
    _require_safe(argument, _as_json(_as_term(value), argument.accepts, subject), subject)


def known_argument(name: str, operation: Operation, key: str) -> Argument:
    argument = operation.argument(key)
    if argument is None:
        hint = suggest(key, (a.name for a in operation.offered_arguments))
        raise PlanError(BAD_ARGUMENT, f"{name} has no parameter {key}.", hint=hint)
    if argument.name in operation.paging.positions and not operation.has_effect:
        message = f"{name} is read to its last page, so a plan does not give {argument.name}."
        raise PlanError(BAD_ARGUMENT, message, hint="Use limit or top for the first rows.")
    return argument


def with_zones(operation: Operation, arguments: Arguments) -> Arguments:
    """A plan's timestamps are in UTC, as those of tables are, and RFC 3339 wants that said."""

    def zoned(value: Any, schema: Schema) -> Any:
        if isinstance(value, list):
            return [zoned(item, schema.get("items", {})) for item in value]
        if isinstance(value, dict):
            fields, other = schema.get("properties", {}), schema.get("additionalProperties", {})
            return {key: zoned(item, fields.get(key, other)) for key, item in value.items()}
        is_timestamp = schema.get("format") == "date-time" and isinstance(value, str)
        return f"{value}Z" if is_timestamp and not datetime.fromisoformat(value).tzinfo else value

    given = (argument for argument in operation.arguments if argument.name in arguments)
    return {a.name: zoned(arguments[a.name], a.accepts) for a in given}


def _as_json(value: Any, schema: Schema, subject: str) -> Any:
    kind = schema.get("type")
    if value is None:
        return None
    if isinstance(value, Pending):
        if kind and value.type not in ("any", *_COLUMNS.get(kind, ())):
            hint = "to_text and to_number convert a column."
            message = f"{subject} should be {type_name(schema)}, and is {value.type}."
            raise PlanError(BAD_ARGUMENT, message, hint=hint)
        return value
    if isinstance(value, str):
        value = big_integers_from_text(value, schema)
    if value == EMPTY_OBJECT and kind in ("object", None):
        value = {}
    is_record = isinstance(value, list) and any(
        isinstance(item, Compound) and item != EMPTY_OBJECT for item in value
    )
    if kind == "object" or isinstance(value, dict) or (kind is None and is_record):
        return _as_object(value, schema, subject)
    if isinstance(value, list) and kind in ("array", None):
        item = schema.get("items", {})
        value = [_as_json(each, item, f"each item of {subject}") for each in value]
    elif kind == "integer" and isinstance(value, float) and value.is_integer():
        value = int(value)
    elif type(value) not in _PYTHON.get(kind or "", () if kind else (str, int, float, bool)):
        hint = "Put text in 'quotes'." if kind == "string" and type(value) in (int, float) else ""
        raise _wrong(subject, f"be {type_name(schema)}", value, hint)
    _require_allowed(value, schema, subject)
    return _as_moment(value, schema["format"], subject) if "format" in schema else value


def _as_object(value: Any, schema: Schema, subject: str) -> dict[str, Any]:
    given = value if isinstance(value, dict) else named_values(subject, value)
    fields = schema.get("properties")
    if fields is None:
        member = schema.get("additionalProperties", {})
        return {key: _as_json(item, member, f"{key} in {subject}") for key, item in given.items()}
    spelled = {snake_case(key): key for key in fields} | {key: key for key in fields}
    for key in (key for key in given if key not in spelled):
        hint = suggest(key, map(snake_case, fields))
        raise PlanError(BAD_ARGUMENT, f"{subject} has no field {key}.", hint=hint)
    record = {
        spelled[key]: _as_json(item, fields[spelled[key]], f"{key} in {subject}")
        for key, item in given.items()
    }
    required = (
        key for key in schema.get("required", []) if not fields.get(key, {}).get("readOnly")
    )
    if needed := [snake_case(key) for key in required if key not in record]:
        raise PlanError(BAD_ARGUMENT, f"{subject} needs a value for {listed(needed)}.")
    return record


def _require_allowed(value: Any, schema: Schema, subject: str) -> None:
    choices = schema.get("enum")
    if choices and not isinstance(value, list) and str(value) not in map(str, choices):
        raise _wrong(subject, f"be {type_name(schema)}", value, suggest(value, map(str, choices)))
    size = value if isinstance(value, int | float) else len(value)
    for key in (f"{side}{_BOUNDED.get(type(value))}" for side in ("min", "max")):
        if key in schema and not _BOUNDS[key][0](size, schema[key]):
            raise _wrong(subject, _BOUNDS[key][1].format(schema[key]), value)


def _as_moment(value: Any, form: str, subject: str) -> Any:
    if not isinstance(value, str):
        return value
    try:
        return (date if form == "date" else datetime).fromisoformat(value).isoformat()
    except ValueError:
        example = "'2024-03-31'" if form == "date" else "'2024-03-31T18:30:00'"
        raise _wrong(subject, f"be written as {example}", value) from None


def _require_safe(argument: Argument, value: Any, subject: str) -> None:
    """Escaping is not enough: a server or a proxy may decode `/` and `..` before it routes."""
    if value == [] and argument.place in ("path", "query") and not argument.separator:
        raise _wrong(subject, "have at least one item", value)
    for text in (v for v in (value if isinstance(value, list) else [value]) if isinstance(v, str)):
        segments = text.replace("\\", "/").split("/")
        if argument.place == "path" and (not text.strip() or {"", ".", ".."} & {*segments}):
            raise _wrong(subject, "be a name that can stand in a path", text)
        if argument.place == "path" and len(segments) > 1 and not argument.allows_slash:
            hint = "If the service takes one there, list the parameter under its `slashes`."
            raise _wrong(subject, "have no slash, which could lead to another route", text, hint)
        if argument.place == "header" and not (text.isascii() and text.isprintable()):
            raise _wrong(subject, "be printable ASCII, since it goes in a header", text)


def _wrong(subject: str, wanted: str, value: Any, hint: str = "") -> PlanError:
    is_plain = isinstance(value, str | int | float)
    found = write(value)[:80] if is_plain else "this list" if isinstance(value, list) else "a term"
    return PlanError(BAD_ARGUMENT, f"{subject} should {wanted}, and not {found}.", hint=hint)
