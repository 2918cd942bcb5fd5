"""A plan read back in English, generated from the plan itself."""

from collections.abc import Mapping

from specgen.engine.kernel.phrases import describe_arguments, describe_list, describe_value
from specgen.engine.kernel.predicates import KERNEL
from specgen.spec.components import Component, Controller, Model, View
from specgen.spec.terms import Compound, Term, write
from specgen.text.english import listed
from specgen.text.names import spoken


def describe(goal: Term, components: Mapping[str, Component]) -> str:
    match goal:
        case Compound(name, arguments) if name in components:
            return _component(components[name], arguments)
        case Compound(name, arguments) if predicate := KERNEL.get((name, len(arguments))):
            result = f", as {write(arguments[-1])}" if predicate.outputs else ""
            return f"{predicate.in_english(*arguments[: predicate.inputs])}{result}."
        case Compound("known_fact", (subject, relation, value)):
            return f"Recall the {write(relation)} of {write(subject)}, as {write(value)}."
    return f"Solve {write(goal)}."


def _component(component: Component, arguments: tuple[Term, ...]) -> str:
    given = [
        describe_list(a) if isinstance(a, list) else describe_value(a) for a in arguments if a != []
    ]
    match component:
        case Model():
            return f"Read {component.table}, as {listed(given)}."
        case View():
            columns = f" of {listed(given[1:])}" if given[1:] else ""
            shape = spoken(component.chart) + (" chart" if columns else "")
            return f"Show {listed(given[:1])} as a {shape}{columns}."
        case Controller() if component.is_action and len(arguments) == 2:
            called = f"{component.name}{describe_arguments(arguments[0])}"
            return f"Propose {called}, as {write(arguments[1])}: {component.definition}"
        case Controller() if component.operation and len(arguments) == 2:
            called = f"{component.name}{describe_arguments(arguments[0])}"
            return f"Call {called}, as {write(arguments[1])}: {component.definition}"
        case Controller():
            applied = f" to {listed(given[:-1])}" if given[:-1] else ""
            return (
                f"Apply {component.name}{applied}, as {listed(given[-1:])}: {component.definition}"
            )
