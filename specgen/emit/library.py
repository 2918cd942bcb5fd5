"""library.pl: one documented predicate for each component."""

import textwrap

from specgen.project.templates import Templates, one_line
from specgen.spec.components import Component, Model, View
from specgen.spec.interfaces import distinct_variables, head_variables
from specgen.spec.spec import Spec
from specgen.spec.terms import Var, call, write, write_clause
from specgen.text.english import listed


def render_library(spec: Spec, templates: Templates) -> str:
    templates.add_filters(clause, comment)
    return templates.render("library.pl", spec=spec, sections=sections(spec), facts=_facts(spec))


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
    elif component.implementation.kind != "clause":
        body = call("python_tool", component.name, head[:-1], head[-1])
    else:
        return component.clause
    return write_clause(call(component.name, *head), [body])


def _facts(spec: Spec) -> list[tuple[str, str, str]]:
    """The head, the description and the clause of each fact and domain predicate.

    They read today's rows, so that no copy of the data can go stale here or be committed.
    """
    found = []
    for model in (m for m in spec.models if m.table in spec.facts):
        names = [column.name for column in model.columns]
        row = distinct_variables(names)
        goal = call("table_fact", model.table, names, row)
        found.append((call(model.table, *row), f"A row of {model.table}.", goal))
    for name in spec.domains:
        if tables := [model.table for model in spec.models if model.column(name)]:
            about = f"Each {name} in {listed(tables)}, once."
            found.append(
                (call(name, Var("Value")), about, call("domain_value", tables, name, Var("Value")))
            )
    return [
        (
            f"{head.name}({', '.join(f'?{write(a)}' for a in head.args)})",
            about,
            write_clause(head, [goal]),
        )
        for head, about, goal in found
        if not spec.component(head.name)
    ]


def comment(text: str) -> str:
    return textwrap.fill(one_line(text), 88, initial_indent="%   ", subsequent_indent="%   ") or "%"
