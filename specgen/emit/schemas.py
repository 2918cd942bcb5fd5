"""The tools' definitions: one list for MCP, for Python, and for OpenAI's and Anthropic's APIs."""

import json
from collections import Counter
from dataclasses import replace

from specgen.emit.task_tools import task_definitions
from specgen.project.approved_theories import approved_theories
from specgen.spec.columns import Parameter
from specgen.spec.components import Component
from specgen.spec.implementations import Operation
from specgen.spec.interfaces import describe_input, describe_output
from specgen.spec.spec import Spec
from specgen.spec.tools import (
    CONFIRMING_TOOL,
    RESERVED_ARGUMENTS,
    Definition,
    Json,
    bundled_definitions,
    norm_definitions,
    short_name,
)
from specgen.spec.value_types import TYPES

# OpenAI takes 128 tools in a request. This leaves room for a few of the client's own.
_MOST_TOOLS = 123
_RUN_ANY_PLAN = ("ask", "run_plan")


def definitions(spec: Spec) -> list[tuple[Definition, Component | None]]:
    """The tools of every domain, those of one with a theory, then each approved component's."""
    general = bundled_definitions("prompts/tools.yaml")
    if any(controller.is_action for controller in spec.controllers):
        general = [replace(d, proposes=d.name in _RUN_ANY_PLAN) for d in general]
    general = [*general, *(norm_definitions() if approved_theories(spec) else [])]
    offered = _offered(spec, _MOST_TOOLS - len(general))
    taken = [CONFIRMING_TOOL, *(definition.name for definition in general)]
    return [
        *((definition, None) for definition in general),
        *((component_definition(component, taken), component) for component in offered),
    ]


def render_schemas(spec: Spec) -> dict[str, str]:
    files = _listings("tools", [definition for definition, _ in definitions(spec)])
    tasks = [definition for definition, _ in task_definitions(spec)]
    return files | (_listings("tasks", tasks) if tasks else {})


def _listings(toolset: str, tools: list[Definition]) -> dict[str, str]:
    formats = {
        "openai": [
            {
                "type": "function",
                "function": {"name": t.name, "description": t.description, "parameters": t.schema},
            }
            for t in tools
        ],
        "anthropic": [
            {"name": t.name, "description": t.description, "input_schema": t.schema} for t in tools
        ],
    }
    return {
        f"{toolset}.{provider}.json": json.dumps(listing, indent=2, ensure_ascii=False) + "\n"
        for provider, listing in formats.items()
    }


def _offered(spec: Spec, most: int) -> list[Component]:
    """The most used components, if there are too many to offer. A plan can still call the rest."""
    approved = [component for component in spec.components if component.is_approved]
    needed = Counter(name for question in spec.questions for name in question.uses)
    kept = sorted((c.name for c in approved), key=lambda name: -needed[name])[:most]
    return [component for component in approved if component.name in kept]


def component_definition(component: Component, taken: list[str]) -> Definition:
    name = short_name(component.name, taken)
    returned = describe_output(component, component.inputs[0].name if component.inputs else "")
    description = [
        f"In a plan, this is {component.name}." if name != component.name else "",
        component.definition,
        f"Returns: {returned}" if returned else "",
    ]
    if component.operation:
        return _with_arguments(name, " ".join(filter(None, description)), component.operation)
    arguments = {short_name(p.name, RESERVED_ARGUMENTS): _property(p) for p in component.inputs}
    return Definition.of(name, " ".join(filter(None, description)), arguments)


def _with_arguments(name: str, description: str, operation: Operation) -> Definition:
    """Strict modes want every argument, so an optional one takes null, which leaves it out."""
    properties, defaults = {}, dict[str, Json]()
    for argument in operation.offered_arguments:
        key = short_name(argument.name, RESERVED_ARGUMENTS)
        schema = argument.accepts
        if not argument.required:
            schema, defaults[key] = {"anyOf": [schema, {"type": "null"}]}, {"default": None}
        about = {"description": argument.description} if argument.description else {}
        properties[key] = schema | about
    definition = Definition.of(name, description, properties)
    return replace(definition, accepts=defaults, proposes=operation.has_effect)


def _property(parameter: Parameter) -> Json:
    schema = TYPES[parameter.type].json_schema
    description = " ".join(filter(None, [describe_input(parameter), schema.get("description")]))
    return schema | {"description": description} if description else schema
