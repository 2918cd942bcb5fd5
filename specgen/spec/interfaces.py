"""A component's typed interface, as people and models read it."""

import builtins
import keyword
from collections.abc import Collection

from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Component
from specgen.spec.shapes import is_object
from specgen.spec.signatures import argument_list, column_summary
from specgen.spec.terms import Var
from specgen.text.names import camel_case, unused


def is_reserved(name: str, prolog_names: Collection[str]) -> bool:
    """Whether Prolog or Python already has this name, so that no component may take it."""
    return name in prolog_names or keyword.iskeyword(name) or hasattr(builtins, name)


def parameters(component: Component) -> list[Parameter]:
    """The arguments of its predicate: the inputs, then the output if it has one."""
    return [*component.inputs, *([component.output] if component.output else [])]


def head_variables(component: Component) -> list[Var]:
    return distinct_variables([parameter.name for parameter in parameters(component)])


def distinct_variables(words: list[str]) -> list[Var]:
    names: list[str] = []
    for word in words:
        names.append(unused(camel_case(word), names, ""))
    return [Var(name) for name in names]


def mode_line(component: Component) -> str:
    """In PlDoc's notation: `total(+Rows:table, +GroupBy:columns, -Totals:table)`."""
    modes = ["+"] * len(component.inputs) + ["-"]
    arguments = [
        f"{mode}{variable.name}:{parameter.type.replace('[', '(').replace(']', ')')}"
        for mode, variable, parameter in zip(
            modes, head_variables(component), parameters(component), strict=False
        )
    ]
    return f"{component.name}({', '.join(arguments)})"


def column_list(columns: list[Column]) -> str:
    return ", ".join(f"{column.name} ({column.type})" for column in columns)


def parameter_notes(component: Component) -> list[str]:
    """A sentence for each argument of its predicate that has more to it than its type."""
    names = [variable.name for variable in head_variables(component)]
    notes = [describe_input(parameter) for parameter in component.inputs]
    if component.operation:
        notes = [f"[{argument_list(component.operation)}]."]
    notes += [describe_output(component, names[0])]
    return [f"{name}: {note}" for name, note in zip(names, notes, strict=False) if note]


def argument_notes(component: Component) -> list[str]:
    """What an operation's description says of each parameter that a plan may give."""
    arguments = component.operation.offered_arguments if component.operation else []
    return [f"{a.name}: {a.description}" for a in arguments if a.description]


def describe_input(parameter: Parameter) -> str:
    rows = f"Rows of {parameter.table}" if parameter.table else "Rows"
    needs = f", with {column_list(parameter.columns)}" if parameter.columns else ""
    is_news = needs or (parameter.table and not parameter.description)
    about = f"{rows}{needs}." if is_news else ""
    return " ".join(filter(None, [parameter.description, about]))


def describe_output(component: Component, first_input: str) -> str:
    output = component.output
    if output is None:
        return ""
    if operation := component.operation:
        if operation.has_effect:
            fields = f" A later step can use its {column_summary(operation, 60)}."
            return "A proposal, for the user to confirm." + fields * is_object(operation.result)
        return f"{'Rows' if operation.is_list else 'One row'} with {column_summary(operation, 60)}."
    columns = column_list(output.columns)
    if output.extends:
        about = f"Rows of {first_input}{f', each with {columns}' if columns else ''}."
    else:
        rows = "At most one row" if output.one_row else "Rows"
        about = f"{rows} with {columns}." if columns else ""
    return " ".join(filter(None, [output.description, about]))
