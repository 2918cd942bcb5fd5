"""A tool as another agent sees it, within what OpenAI's and Anthropic's APIs accept."""

from collections.abc import Callable, Container, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, Self, TypeAlias

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import load_yaml
from specgen.resources import bundled
from specgen.text.names import digest

Json: TypeAlias = dict[str, Any]

# Both APIs allow 64 characters, and clients put their own prefix before a name.
_LONGEST_NAME = 48
# Some deployments of OpenAI's models refuse a longer one.
_LONGEST_DESCRIPTION = 1024
_LONGEST_PROBLEM = 1000


@dataclass(frozen=True)
class Definition:
    name: str
    description: str
    schema: Json
    """The JSON Schema of its arguments."""

    @staticmethod
    def of(name: str, description: str, arguments: Mapping[str, Json]) -> "Definition":
        """Every argument is required and no other is allowed, as the APIs' strict modes ask."""
        schema = {
            "type": "object",
            "properties": dict(arguments),
            "required": list(arguments),
            "additionalProperties": False,
        }
        return Definition(name, clipped(description, _LONGEST_DESCRIPTION), schema)


@dataclass(frozen=True)
class Tool(Definition):
    """A definition, and the function behind it."""

    call: Callable[..., Json]
    """Takes the arguments by keyword. A problem is a result with the status `error`, not raised."""

    @classmethod
    def running(cls, definition: Definition, function: Callable[[Json], Json]) -> Self:
        """`function` gets only arguments that fit the schema, and may raise SpecgenError."""

        def call(**arguments: Any) -> Json:
            try:
                _require_fit(definition, arguments)
                return function(arguments)
            except SpecgenError as error:
                return failure(error)

        return cls(definition.name, definition.description, definition.schema, call)


@cache
def bundled_definitions(template: str) -> list[Definition]:
    """Those in a file of templates/. An argument is a schema, or the description of a text."""
    return [
        Definition.of(
            name,
            tool["description"],
            {
                key: {"type": "string", "description": said} if isinstance(said, str) else said
                for key, said in tool["arguments"].items()
            },
        )
        for name, tool in load_yaml(bundled("templates") / template).data.items()
    ]


def norm_definitions() -> list[Definition]:
    return bundled_definitions("norms/tools.yaml")


def failure(error: SpecgenError) -> Json:
    return {"status": "error", "result": clipped(str(error), _LONGEST_PROBLEM)}


def short_name(name: str, reserved: Container[str] = ()) -> str:
    """A name that fits, and that depends on no other component's.

    >>> short_name("total"), short_name("ask", ["ask"]) != "ask", len(short_name("a" * 70))
    ('total', True, 48)
    """
    if len(name) <= _LONGEST_NAME and name not in reserved:
        return name
    return f"{name[: _LONGEST_NAME - 9]}_{digest(name)[:8]}"


def clipped(text: str, most: int) -> str:
    mark = " [cut]"
    return text if len(text) <= most else text[: most - len(mark)] + mark


def _require_fit(definition: Definition, arguments: Json) -> None:
    from jsonschema import Draft202012Validator  # slow to import, and a build needs none

    problems = [
        ": ".join([*map(str, list(error.path)[:1]), clipped(error.message, 200)])
        for error in Draft202012Validator(definition.schema).iter_errors(arguments)
    ]
    if problems:
        hint = f"It takes ({', '.join(definition.schema['properties'])})."
        raise SpecgenError("bad-arguments", f"{'; '.join(problems)}.", definition.name, hint)
