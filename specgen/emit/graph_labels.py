"""The boxes of the MVC graph, as Graphviz's HTML labels."""

import html
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from specgen.emit.graph import joined_by
from specgen.project.templates import one_line
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Component, Model
from specgen.spec.guards import Guard
from specgen.spec.implementations import Operation
from specgen.spec.signatures import type_name
from specgen.spec.spec import Spec
from specgen.text.english import counted

COLUMNS = {
    "source": ("Sources", "#57606a", "#f6f8fa"),
    "model": ("Models", "#0b5cad", "#e7f1fb"),
    "guard": ("Guards", "#a0286e", "#fdeef6"),
    "controller": ("Controllers", "#1a7f37", "#e6f5ea"),
    "view": ("Views", "#8250df", "#f3edfd"),
}
_SKELETON = ("#9a6700", "#fff4cf")
_FAINT = "#6e7781"
_WARNING = "#cf222e"
_MOST_FIELDS = 7
_LINE_WIDTH = 34
_PLAIN_KINDS = ("table", "clause", "openapi", "mcp", "function")
"""The implementations that a box does not name, since its lines or its source show them."""


def source_label(name: str, node: Mapping[str, Any]) -> str:
    lines = []
    if "operations" in node:
        lines = [f"{node['needed']:,} of {counted(node['operations'], 'operation')} needed"]
        lines += [_faint(f"{node['unneeded']:,} left out")] * bool(node["unneeded"])
    return _box(escaped(name), lines, *COLUMNS["source"][1:])


def component_label(component: Component, spec: Spec, is_brief: bool, views: Sequence[str]) -> str:
    """A brief box leaves out the interface, and the columns that are neither keys nor joins."""
    _, colour, fill = COLUMNS[component.kind]
    title = f"<B>{escaped(component.name)}</B>" + "  <I>action</I>" * component.is_action
    if isinstance(component, Model):
        origin = component.implementation.origin
        lines = [*[_faint(origin)] * bool(origin), *_fields(component, is_brief)]
    else:
        lines = [] if is_brief else list(_interface(component))
    if component.is_action:
        lines += _safeguards(component, spec)
    if component.is_skeleton:
        colour, fill = _SKELETON
        is_waited_for = any(component.name in question.waits_for for question in spec.questions)
        title += f"  <I>{'to write' if is_waited_for else 'Python'}</I>"
    elif component.kind != "view" and component.implementation.kind not in _PLAIN_KINDS:
        title += f"  <I>{escaped(component.implementation.kind)}</I>"
    if charts := [view.chart for view in spec.views if view.name in views]:
        title += f'  <FONT COLOR="{COLUMNS["view"][1]}">→ {escaped(", ".join(charts))}</FONT>'
    return _box(title, lines, colour, fill)


def guard_label(guard: Guard) -> str:
    lines = [_faint(guard.policy or guard.file), counted(len(guard.in_english), "rule")]
    if asked := guard.definition.ask:
        lines[-1] += f", asks {counted(len(asked), 'fact')}"
    return _box("<B>guard</B>", lines, *COLUMNS["guard"][1:])


def _box(title: str, lines: Sequence[str], colour: str, fill: str) -> str:
    rows = [
        f'<TR><TD ALIGN="LEFT" BGCOLOR="{fill}"><FONT COLOR="{colour}">{title}</FONT></TD></TR>'
    ]
    if lines:
        body = "".join(f'{line}<BR ALIGN="LEFT"/>' for line in lines)
        rows.append(f'<TR><TD ALIGN="LEFT"><FONT POINT-SIZE="10">{body}</FONT></TD></TR>')
    frame = f'COLOR="{colour}" BGCOLOR="white" CELLBORDER="0" CELLSPACING="0" CELLPADDING="4"'
    return f"<<TABLE {frame}>{''.join(rows)}</TABLE>>"


def _safeguards(action: Component, spec: Spec) -> Iterator[str]:
    for rule in action.operation.ownership if action.operation else []:
        yield _faint(f"{rule.argument}: the caller's own")
    guard = spec.guard(action.name)
    if guard is None or guard.withheld:
        yield f'<FONT COLOR="{_WARNING}"><B>{"guard withheld" if guard else "no guard"}</B></FONT>'


def _fields(model: Model, is_brief: bool) -> Iterator[str]:
    key = model.known_key
    targets = {name: table for table, names in joined_by(model).items() for name in names}
    columns = sorted(model.columns, key=lambda c: (c.name not in key, c.name not in targets))
    shown = columns if len(columns) <= _MOST_FIELDS else columns[: _MOST_FIELDS - 1]
    if is_brief:
        shown = [c for c in shown if c.name in key or c.name in targets]
    for column in shown:
        role = f"→ {targets[column.name]}" if column.name in targets else column.type
        yield f"{escaped(column.name)} {_faint(role + ', key' * (column.name in key))}"
    if rest := len(columns) - len(shown):
        yield _faint(f"and {rest} more" if shown else counted(rest, "column"))


def _interface(component: Component) -> Iterator[str]:
    if component.operation:
        yield from _call(component.operation)
        return
    for parameter in component.inputs:
        yield f"+ {escaped(parameter.name)} {_faint(parameter.type)}"
    if output := component.output:
        yield f"\N{MINUS SIGN} {escaped(output.name)} {_faint(output.type)}"
        yield from (f"    {_faint(line)}" for line in _made_columns(output))


def _call(operation: Operation) -> Iterator[str]:
    """Its optional parameters are only counted, since an operation may have dozens."""
    if operation.path:
        yield _faint(operation.title)
    arguments = operation.offered_arguments
    required = [argument for argument in arguments if argument.required]
    for argument in required:
        kind = textwrap.shorten(type_name(argument.accepts), _LINE_WIDTH, placeholder=" ...")
        yield f"+ {escaped(argument.name)} {_faint(kind)}"
    if others := len(arguments) - len(required):
        yield _faint(f"+ {others} optional")
    rows = "rows" if operation.is_list else "one row"
    columns = _faint(f"of {counted(len(operation.slots), 'column')}")
    yield "\N{MINUS SIGN} " + ("proposal" if operation.has_effect else f"{rows} {columns}")


def _made_columns(output: Parameter) -> list[str]:
    def described(column: Column) -> str:
        return f"{column.name}:\N{NO-BREAK SPACE}{column.type}"

    text = ", ".join(map(described, output.columns))
    return textwrap.wrap(text, _LINE_WIDTH, break_long_words=False, max_lines=3, placeholder=" ...")


def escaped(text: str) -> str:
    # Graphviz expands \N and its like even in HTML labels.
    return html.escape(one_line(text)).replace("\\", "\\\\")


def _faint(text: str) -> str:
    return f'<FONT COLOR="{_FAINT}">{escaped(text)}</FONT>'
