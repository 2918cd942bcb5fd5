"""Tools: their definitions, the check of a call's arguments, and the report of a failure.

Definitions stay within what OpenAI's and Anthropic's APIs accept.
"""

from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Self, TypeAlias, TypeVar

from specgen.diagnostics import SpecgenError, StateError, suggest
from specgen.files.yaml_files import load_yaml
from specgen.resources import bundled
from specgen.spec.big_integers import big_integers_from_text
from specgen.text.names import digest

Json: TypeAlias = dict[str, Any]

# Both APIs allow 64 characters, and clients put their own prefix before a name.
_LONGEST_NAME = 48
# Some deployments of OpenAI's models refuse a longer one.
_LONGEST_DESCRIPTION = 1024
_LONGEST_PROBLEM = 1000
CONFIRMING_TOOL = "confirm_proposal"
"""Only the MCP server has it. No component's tool may take its name."""
# LangChain keeps arguments of these names for itself.
RESERVED_ARGUMENTS = ("self", "config", "run_manager", "callbacks")


@dataclass(frozen=True)
class Definition:
    name: str
    description: str
    schema: Json
    """The JSON Schema of its arguments."""
    accepts: Mapping[str, Json] = field(default_factory=dict, kw_only=True, repr=False)
    """For each argument, what a call may do beyond the schema: a `default`, or a wider `type`."""
    proposes: bool = field(default=False, kw_only=True)
    """Whether a call may give a proposal, which a person must then confirm."""
    remembers: bool = field(default=False, kw_only=True)
    """Whether a call changes what later calls give."""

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

    def checked(self, arguments: Mapping[str, Any]) -> Json:
        """Return the arguments with their defaults, or raise SpecgenError if they do not fit."""
        from jsonschema import Draft202012Validator  # slow to import, and a build needs none

        names = self.schema["properties"]
        accepted = {name: names[name] | self.accepts.get(name, {}) for name in names}
        values = {name: its["default"] for name, its in accepted.items() if "default" in its}
        values |= {name: list(v) if isinstance(v, tuple) else v for name, v in arguments.items()}
        schema = self.schema | {"properties": accepted}
        values = dict(big_integers_from_text(values, schema))
        validator = Draft202012Validator(schema)
        problems = [
            ": ".join([*map(str, list(error.path)[:1]), clipped(error.message, 200)])
            for error in validator.iter_errors(values)
        ]
        if problems:
            hint = f"It takes ({', '.join(names)})."
            raise SpecgenError("bad-arguments", f"{'; '.join(problems)}.", self.name, hint)
        return values


@dataclass(frozen=True)
class Tool(Definition):
    """A definition, and the function behind it."""

    call: Callable[..., Json]
    """Takes the arguments by keyword. A problem is a result with the status `error`.

    Only a fault of the state store is raised.
    """

    @classmethod
    def running(cls, definition: Definition, function: Callable[[Json], Json]) -> Self:
        """`function` gets only arguments that fit the schema, and may raise SpecgenError."""

        def call(**arguments: Any) -> Json:
            try:
                return function(definition.checked(arguments))
            except SpecgenError as error:
                return failure(error)

        name, description, schema = definition.name, definition.description, definition.schema
        return cls(
            name,
            description,
            schema,
            call,
            accepts=definition.accepts,
            proposes=definition.proposes,
            remembers=definition.remembers,
        )


Named = TypeVar("Named", bound=Definition)


def find_tool(tools: Iterable[Named], name: str) -> Named:
    by_name = {tool.name: tool for tool in tools}
    if name not in by_name:
        hint = suggest(name, by_name)
        raise SpecgenError("unknown-tool", f"There is no tool {name}.", hint=hint)
    return by_name[name]


@cache
def bundled_definitions(template: str) -> list[Definition]:
    """Read the definitions in a file of templates/."""
    tools = load_yaml(bundled("templates") / template).data
    return [_read_definition(name, tool) for name, tool in tools.items()]


def _read_definition(name: str, tool: Json) -> Definition:
    """An argument is written as a schema, or as the description of a string."""
    arguments = {
        key: {"type": "string", "description": written} if isinstance(written, str) else written
        for key, written in tool["arguments"].items()
    }
    definition = Definition.of(name, tool["description"], arguments)
    return replace(
        definition, accepts=tool.get("accepts", {}), remembers=tool.get("remembers", False)
    )


def norm_definitions() -> list[Definition]:
    return bundled_definitions("norms/tools.yaml")


def failure(error: SpecgenError) -> Json:
    """The result that tells a model of a problem. One that is not for it to read is raised."""
    if isinstance(error, StateError):
        raise error
    return {"status": "error", "result": clipped(str(error), _LONGEST_PROBLEM)}


def short_name(name: str, reserved: Container[str] = ()) -> str:
    """Shorten a name to the APIs' limit. The result does not depend on other components.

    >>> short_name("total"), short_name("ask", ["ask"]) != "ask", len(short_name("a" * 70))
    ('total', True, 48)
    """
    if len(name) <= _LONGEST_NAME and name not in reserved:
        return name
    return f"{name[: _LONGEST_NAME - 9]}_{digest(name)[:8]}"


def clipped(text: str, most: int) -> str:
    mark = " [cut]"
    return text if len(text) <= most else text[: most - len(mark)] + mark
