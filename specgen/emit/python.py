"""generated/tools/: a typed function for each component, and a skeleton for each unwritten one."""

import builtins
import keyword
import re
import textwrap
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.project.templates import Templates, one_line
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Component
from specgen.spec.implementations import Operation
from specgen.spec.interfaces import describe_input, describe_output
from specgen.spec.shapes import is_object
from specgen.spec.spec import Spec
from specgen.spec.value_types import TYPES
from specgen.text.names import camel_case, identifier, unused

_ANY_ROW = "Mapping[str, Any]"
_WIDTH = 88
_ONLY_PROPOSES = (
    "It only proposes. Once the person agrees, pass the proposal's id to Domain.confirm."
)
_PERFORMS = (
    "It is called once, after the person has confirmed. Raise specgen.Declined if it changes"
    " nothing. After any other error, the journal says that the outcome is unknown."
)
_FORMATS = {"date": "datetime.date", "date-time": "datetime.datetime"}
_JSON_TYPES = {
    "string": "str",
    "integer": "int",
    "number": "float",
    "boolean": "bool",
    "object": _ANY_ROW,
}


@dataclass(frozen=True)
class RowType:
    name: str
    fields: list[tuple[str, str]]

    @property
    def has_identifiers(self) -> bool:
        return all(name.isidentifier() and not keyword.iskeyword(name) for name, _ in self.fields)

    @property
    def is_plain(self) -> bool:
        """Whether it can be written as a class, in whose body a field would hide a type."""
        return self.has_identifiers and not any(_is_taken(name) for name, _ in self.fields)


@dataclass(frozen=True)
class Function:
    name: str
    parameters: list[tuple[str, str]]
    returns: str
    paragraphs: list[str]
    rows: list[RowType]
    keywords: dict[str, str] | None = None
    """For an operation, the argument that each parameter gives."""

    @property
    def annotations(self) -> list[str]:
        fields = [annotation for row in self.rows for _, annotation in row.fields]
        return [
            self.returns,
            *(a for _, a in self.parameters),
            *fields,
            *["TypedDict"] * bool(self.rows),
        ]


def render_tools(spec: Spec, templates: Templates, domain_path: str) -> dict[str, str]:
    templates.add_filters(docstring, natural, python)
    files = {
        "tools/_domain.py": templates.render(
            "tools/_domain.py.jinja", spec=spec, domain_path=domain_path
        )
    }
    modules = {}
    for kind in sorted({component.kind for component in spec.components}):
        taken: list[str] = []
        functions = [_wrapper(c, taken) for c in spec.components if c.kind == kind]
        modules[kind] = natural(function.name for function in functions)
        files[f"tools/{kind}s.py"] = templates.render(
            "tools/module.py.jinja",
            kind=kind,
            functions=functions,
            imports=_imports(functions),
            has_operations=any(function.keywords is not None for function in functions),
            uses_specgen=any("specgen." in function.returns for function in functions),
        )
    files["tools/__init__.py"] = templates.render("tools/__init__.py.jinja", modules=modules)
    for component in (c for c in spec.components if c.is_skeleton):
        files["tools/skeletons/__init__.py"] = '"""What `specgen implement` copies."""\n'
        files[f"tools/skeletons/{component.name}.py"] = render_skeleton(component, spec, templates)
    return files


def render_skeleton(component: Component, spec: Spec, templates: Templates) -> str:
    templates.add_filters(docstring, python)
    function = (_action_skeleton if component.is_action else _skeleton)(component)
    examples = [question.text for question in spec.users(component.name)[:3]]
    about = [
        f"The {component.name} tool.",
        *(["Questions that need it:", *examples] if examples else []),
    ]
    return templates.render(
        "tools/skeleton.py.jinja",
        about=about,
        function=function,
        imports=_imports([function]),
        uses_specgen=component.is_action,
    )


def _wrapper(component: Component, taken: list[str]) -> Function:
    """The function that a team's own code calls."""
    if component.operation:
        return _operation_wrapper(component, component.operation, taken)
    output, rows = component.output, []
    if output is None:
        returns = "specgen.Chart"
    elif output.type != "table":
        returns = f"{TYPES[output.type].annotation} | None"
    elif _has_only_declared_columns(component):
        rows = [_row_type(component.name.removeprefix("get_"), output.columns, taken)]
        returns = f"specgen.Table[{rows[0].name}]"
    else:
        returns = "specgen.Table[dict[str, Any]]"
    annotations = [
        f"Sequence[{_ANY_ROW}]" if p.type == "table" else TYPES[p.type].annotation
        for p in component.inputs
    ]
    parameters = list(zip(_parameter_names(component.inputs), annotations, strict=True))
    return Function(component.name, parameters, returns, _paragraphs(component), rows)


def _operation_wrapper(component: Component, operation: Operation, taken: list[str]) -> Function:
    """It takes the operation's own parameters, by keyword."""
    arguments = sorted(operation.offered_arguments, key=lambda argument: not argument.required)
    names = _parameter_names([Parameter(name=identifier(a.name), type="text") for a in arguments])
    given = dict(zip(names, arguments, strict=True))
    parameters = [
        (name, _annotation(argument.accepts) + ("" if argument.required else " | None = None"))
        for name, argument in given.items()
    ]
    about = _ONLY_PROPOSES if operation.has_effect else f"It calls {operation.origin}."
    paragraphs = [component.definition, about]
    paragraphs += [f"{name}: {a.description}" for name, a in given.items() if a.description]
    keywords = {name: argument.name for name, argument in given.items()}
    if operation.has_effect:
        return Function(component.name, parameters, "specgen.Reply", paragraphs, [], keywords)
    rows = [_row_type(component.name.removeprefix("get_"), operation.columns, taken)]
    returns = f"specgen.Table[{rows[0].name}]"
    return Function(component.name, parameters, returns, paragraphs, rows, keywords)


def _annotation(schema: Mapping[str, Any]) -> str:
    """The Python type of a JSON Schema."""
    if schema.get("type") == "array":
        return f"Sequence[{_annotation(schema.get('items', {}))}]"
    return _JSON_TYPES.get(schema.get("type", ""), "Any")


def _action_skeleton(action: Component) -> Function:
    """Its parameters keep the arguments' names, since it is called by them."""
    operation = action.operation
    assert operation is not None
    parameters = [
        (
            a.name,
            _FORMATS.get(a.accepts.get("format", ""), _annotation(a.accepts))
            + " | None" * (not a.required),
        )
        for a in operation.arguments
    ]
    parameters += [("caller", "specgen.Caller"), ("idempotency_key", "str")]
    notes = [f"{a.name}: {a.description}" for a in operation.arguments if a.description]
    rows = [_row_type("result", operation.columns, [])] if is_object(operation.result) else []
    returns = rows[0].name if rows else "None"
    return Function(action.name, parameters, returns, [action.definition, *notes, _PERFORMS], rows)


def _skeleton(component: Component) -> Function:
    """The function that a team writes."""
    output = component.output
    assert output is not None
    rows: list[RowType] = []
    taken: list[str] = []
    annotations = []
    for parameter in component.inputs:
        if parameter.type == "table" and parameter.columns:
            rows.append(_row_type(parameter.name, parameter.columns, taken))
            annotations.append(f"list[{rows[-1].name}]")
        else:
            annotations.append(TYPES[parameter.type].annotation)
    if output.type != "table":
        returns = f"{TYPES[output.type].annotation} | None"
    elif output.one_row:
        rows.append(_row_type(output.name, output.columns, taken))
        returns = f"{rows[-1].name} | None"
    elif _has_only_declared_columns(component):
        rows.append(_row_type("result", output.columns, taken))
        returns = f"Iterable[{rows[-1].name}]"
    else:
        returns = f"Iterable[{_ANY_ROW}]"
    paragraphs = _paragraphs(component)
    if output.one_row:
        paragraphs[-1] = "Returns: The record, or None where there is none."
    if output.extends and output.columns:
        added = ", ".join(f'"{column.name}": ...' for column in output.columns)
        paragraphs.append(f"Return each row as {{**row, {added}}}.")
    parameters = list(zip(_parameter_names(component.inputs), annotations, strict=True))
    return Function(component.name, parameters, returns, paragraphs, rows)


def _has_only_declared_columns(component: Component) -> bool:
    output = component.output
    is_closed = component.kind == "model" or component.is_skeleton
    grouped = any(parameter.type == "columns" for parameter in component.inputs)
    return bool(output and output.columns and is_closed and not output.extends and not grouped)


def _paragraphs(component: Component) -> list[str]:
    names = _parameter_names(component.inputs)
    # A skeleton's row types already list the columns.
    inputs = [p.but(columns=[]) if component.is_skeleton else p for p in component.inputs]
    notes = [
        f"{n}: {text}" for n, p in zip(names, inputs, strict=True) if (text := describe_input(p))
    ]
    returned = describe_output(component, names[0]) if names else ""
    return [component.definition, *notes, *[f"Returns: {returned}"] * bool(returned)]


def _row_type(subject: str, columns: Sequence[Column], taken: list[str]) -> RowType:
    taken.append(unused(f"{camel_case(subject)}Row", taken, ""))
    fields = [(c.name, TYPES[c.type].annotation + " | None" * c.nullable) for c in columns]
    return RowType(taken[-1], fields)


def _is_taken(name: str) -> bool:
    return keyword.iskeyword(name) or name in ("datetime", "str", "int", "float", "bool", "list")


def _parameter_names(parameters: Sequence[Parameter]) -> list[str]:
    names: list[str] = []
    for name in (parameter.name for parameter in parameters):
        is_reserved = (
            _is_taken(name) or hasattr(builtins, name) or name in ("specgen", "result", "l")
        )
        names.append(unused(f"{name}_" if is_reserved else name, names))
    return names


def _imports(functions: Iterable[Function]) -> list[str]:
    used = set(re.findall(r"\w+", " ".join(a for f in functions for a in f.annotations)))
    offers = {
        "collections.abc": ["Iterable", "Mapping", "Sequence"],
        "typing": ["Any", "TypedDict"],
    }
    wanted = {module: [name for name in names if name in used] for module, names in offers.items()}
    lines = [
        f"from {module} import {', '.join(names)}" for module, names in wanted.items() if names
    ]
    return ["import datetime"] * ("datetime" in used) + lines


def natural(names: Iterable[str]) -> list[str]:
    """Sorted as import sorters do, with 2 before 10."""
    return sorted(names, key=lambda name: re.sub(r"\d+", lambda digits: digits[0].zfill(20), name))


def python(text: str) -> str:
    """A string literal, quoted as the formatter would."""
    literal = repr(text)
    return f'"{literal[1:-1]}"' if '"' not in text else literal


def docstring(paragraphs: Sequence[str], indent: int) -> str:
    margin = " " * indent
    escaped = [
        one_line(text).replace("\\", "\\\\").replace('"""', '\\"\\"\\"') for text in paragraphs
    ]
    first, *rest = [text for text in escaped if text] or ["Undocumented."]
    first = f" {first}" if first.startswith('"') else first
    if not rest and len(first) + indent + 6 <= _WIDTH and not first.endswith(('"', "\\")):
        return f'{margin}"""{first}"""'
    wrapped = [
        textwrap.fill(
            text,
            _WIDTH,
            initial_indent=margin,
            subsequent_indent=margin,
            break_long_words=False,
            break_on_hyphens=False,
        )
        for text in (f'"""{first}', *rest)
    ]
    return "\n\n".join(wrapped) + f'\n{margin}"""'
