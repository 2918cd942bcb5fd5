"""The components as tool definitions for OpenAI's and Anthropic's APIs."""

import json
from typing import Any

from specgen.spec.interfaces import describe_input, describe_output
from specgen.spec.names import digest
from specgen.spec.types import Component, Parameter, Spec

# Both APIs allow 64 characters, and clients put their own prefix before a name.
_LONGEST_NAME = 48
_TEXT = {"type": "string"}
_SCHEMAS: dict[str, dict[str, Any]] = {
    "text": _TEXT,
    "integer": {"type": "integer"},
    "number": {"type": "number"},
    "boolean": {"type": "boolean"},
    "date": _TEXT | {"description": "An ISO 8601 date."},
    "timestamp": _TEXT | {"description": "An ISO 8601 date and time."},
    "time": _TEXT | {"description": "An ISO 8601 time."},
    "list[text]": {"type": "array", "items": _TEXT},
    "list[integer]": {"type": "array", "items": {"type": "integer"}},
    "list[number]": {"type": "array", "items": {"type": "number"}},
    "column": _TEXT | {"description": "The name of a column."},
    "columns": {"type": "array", "items": _TEXT, "description": "Names of columns."},
    "table": {
        "type": "array",
        "items": {"type": "object"},
        "description": "Pass what another of these tools returned.",
    },
}


def render_schemas(spec: Spec) -> dict[str, str]:
    tools = [(tool_name(c.name), _description(c), _input_schema(c)) for c in spec.components]
    formats = {
        "openai": [
            {
                "type": "function",
                "function": {"name": name, "description": text, "parameters": schema},
            }
            for name, text, schema in tools
        ],
        "anthropic": [
            {"name": name, "description": text, "input_schema": schema}
            for name, text, schema in tools
        ],
    }
    return {
        f"tools.{provider}.json": json.dumps(definitions, indent=2, ensure_ascii=False) + "\n"
        for provider, definitions in formats.items()
    }


def tool_name(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 9]}_{digest(name)[:8]}"


def _description(component: Component) -> str:
    returned = describe_output(component, component.inputs[0].name if component.inputs else "")
    return f"{component.definition} Returns: {returned}" if returned else component.definition


def _input_schema(component: Component) -> dict[str, Any]:
    properties = {parameter.name: _property(parameter) for parameter in component.inputs}
    return {
        "type": "object",
        "properties": properties,
        "required": list(properties),
        "additionalProperties": False,
    }


def _property(parameter: Parameter) -> dict[str, Any]:
    schema = _SCHEMAS[parameter.type]
    description = " ".join(filter(None, [describe_input(parameter), schema.get("description")]))
    return schema | {"description": description} if description else schema
