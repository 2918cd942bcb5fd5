"""A component's typed interface, as people and models read it."""

from specgen.spec.names import camel_case, unused
from specgen.spec.terms import Var
from specgen.spec.types import Column, Component, Parameter


def parameters(component: Component) -> list[Parameter]:
    """The arguments of its predicate: the inputs, then the output if it has one."""
    return [*component.inputs, *([component.output] if component.output else [])]


def head_variables(component: Component) -> list[Var]:
    names: list[str] = []
    for parameter in parameters(component):
        names.append(unused(camel_case(parameter.name), names, ""))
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
    return ", ".join(f"{column.name}: {column.type}" for column in columns)


def parameter_notes(component: Component, with_columns: bool = True) -> list[str]:
    """A sentence for each argument about which there is more to say than its type.

    Without `with_columns`, the columns of the inputs and of a model are left to their types.
    """
    variables = head_variables(component)
    notes = []
    for variable, parameter in zip(variables, parameters(component), strict=True):
        is_input = parameter in component.inputs
        is_listed = with_columns or not (is_input or component.kind == "model")
        columns = column_list(parameter.columns) if is_listed else ""
        if is_input:
            facts = [
                f"Rows of {parameter.table}." if parameter.table else "",
                f"Needs {columns}." if columns else "",
            ]
        elif parameter.extends:
            facts = [f"Rows of {variables[0].name}{f', plus {columns}' if columns else ''}."]
        else:
            facts = [f"Has {columns}." if columns else ""]
        if text := " ".join(filter(None, [parameter.description, *facts])):
            notes.append(f"{variable.name}: {text}")
    return notes
