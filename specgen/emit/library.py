"""library.pl: one documented predicate for each component."""

import textwrap

from specgen.spec.interfaces import head_variables
from specgen.spec.templates import Templates, one_line
from specgen.spec.terms import call, write_clause
from specgen.spec.types import Component, Model, Spec, View


def render_library(spec: Spec, templates: Templates) -> str:
    templates.add_filters(clause, comment)
    return templates.render("library.pl", spec=spec, sections=sections(spec))


def sections(spec: Spec) -> list[tuple[str, list[Component]]]:
    return [
        ("Models", [*spec.models]),
        ("Controllers", [*spec.controllers]),
        ("Views", [*spec.views]),
    ]


def clause(component: Component) -> str:
    head = head_variables(component)
    if isinstance(component, Model):
        body = call("query_data", component.table, [], [], head[0])
    elif isinstance(component, View):
        body = call("show", head[0], component.chart, head[1:])
    elif component.is_skeleton:
        body = call("python_tool", component.name, head[:-1], head[-1])
    else:
        return component.clause
    return write_clause(call(component.name, *head), [body])


def comment(text: str) -> str:
    return textwrap.fill(one_line(text), 88, initial_indent="%   ", subsequent_indent="%   ") or "%"
