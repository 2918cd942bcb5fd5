"""A plan read back in English, step by step, generated from the plan itself."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from specgen.engine.kernel.predicates import KERNEL
from specgen.engine.library import Clause, Library
from specgen.spec.components import Component, Controller, Model, View
from specgen.spec.english.definitions import shown_definition
from specgen.spec.english.phrases import (
    describe_arguments,
    describe_expression,
    describe_list,
    describe_value,
)
from specgen.spec.interfaces import parameters
from specgen.spec.operators import COMPARISONS, in_words
from specgen.spec.plan import ANSWER
from specgen.spec.terms import Compound, Term, Var, conjuncts, map_leaves
from specgen.text.english import listed
from specgen.text.names import snake_case, spoken

Components = Mapping[str, Component]


def read_back(
    goals: Sequence[Term], components: Components, given: Mapping[Var, str] | None = None
) -> list[str]:
    """A sentence for each goal. A table is called by its name, or by the step that made it.

    `given` says what to call the variables that are bound before the first goal.
    """
    made_by: dict[Var, int] = {}
    called: dict[Var, str] = {ANSWER: "the answer", Var("_"): "anything", **(given or {})}

    def worded(leaf: Any) -> Any:
        if not isinstance(leaf, Var):
            return leaf
        if leaf in made_by:
            is_last = made_by[leaf] == len(steps)
            return Var("the result" if is_last else f"the result of step {made_by[leaf]}")
        return Var(called.get(leaf) or spoken(snake_case(leaf.name)).capitalize())

    steps: list[str] = []
    for goal in goals:
        steps.append(_sentence(_step(map_leaves(goal, worded), components)))
        if isinstance(goal, Compound) and isinstance(result := _result(goal, components), Var):
            if isinstance(model := components.get(goal.name), Model):
                called[result] = f"the {spoken(model.table)}"
            else:
                made_by.setdefault(result, len(steps))
    return steps


def read_back_clause(controller: Controller, clause: Clause, components: Components) -> list[str]:
    given = {
        variable: "chosen group" if each.type == "columns" else f"the given {spoken(each.name)}"
        for each, variable in zip(controller.inputs, clause.head.args, strict=False)
        if isinstance(variable, Var)
    }
    return read_back(conjuncts(clause.body), components, given)


def with_plain_definitions(library: Library, names: Iterable[str]) -> Components:
    """The named components, each with the definition that people are shown."""
    plain: dict[str, Component] = {}
    for name in names:
        component = plain[name] = library.components[name]
        match component, library.clauses.get((name, len(parameters(component)))):
            case Controller() as controller, [clause] if controller.clause:
                definition = shown_definition(controller, conjuncts(clause.body))
                plain[name] = controller.but(definition=definition)
    return plain


def _result(goal: Compound, components: Components) -> Term:
    """The argument that a component or a kernel predicate binds, if it has one."""
    component, predicate = components.get(goal.name), KERNEL.get((goal.name, len(goal.args)))
    gives_one = bool(component and component.output) or bool(predicate and predicate.outputs)
    return goal.args[-1] if gives_one and goal.args else None


def _sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:].removesuffix('.')}."


def _step(goal: Term, components: Components) -> str:
    if not isinstance(goal, Compound):
        return "go on" if goal is True else describe_expression(goal)
    component = components.get(goal.name)
    if component and len(goal.args) == len(parameters(component)):
        return _component(component, goal.args)
    if predicate := KERNEL.get((goal.name, len(goal.args))):
        sentence: str = predicate.in_english(*goal.args[: predicate.inputs])
        return sentence
    return _plain_prolog(goal, components)


def _component(component: Component, arguments: Sequence[Term]) -> str:
    match component:
        case Model():
            return f"read the {spoken(component.table)}"
        case View():
            table, *columns = arguments
            of = f" chart of {describe_list(columns)}" if columns else ""
            return f"show {describe_value(table)} as a {spoken(component.chart)}{of}"
    return f"{_controller(component, arguments[:-1])}: {component.definition}"


def _controller(controller: Controller, arguments: Sequence[Term]) -> str:
    name = spoken(controller.name)
    if (controller.is_action or controller.operation) and len(arguments) == 1:
        verb = "propose" if controller.is_action else "call"
        return f'{verb} "{name}"{describe_arguments(arguments[0])}'
    tables, details = [], ""
    for parameter, given in zip(controller.inputs, arguments, strict=True):
        if parameter.type == "table":
            tables.append(describe_value(given) if isinstance(given, Var) else "the given rows")
        elif parameter.type == "columns":
            details += f" for each {describe_list(given)}" if given else ""
        else:
            details += f", with {spoken(parameter.name)} {describe_value(given)}"
    output = controller.output
    if output.extends and not output.columns:
        return f'keep the rows of {listed(tables)} that count as "{name}"{details}'
    if output.extends:
        added = describe_list([column.name for column in output.columns])
        return f"add {added} to each row of {tables[0]}{details}"
    return f"work out the {name}{f' of {listed(tables)}' * bool(tables)}{details}"


def _plain_prolog(goal: Compound, components: Components) -> str:
    def inner(body: Term) -> str:
        steps = (_step(part, components).removesuffix(".") for part in conjuncts(body))
        return ", then ".join(step[:1].lower() + step[1:] for step in steps)

    match goal:
        case Compound("=" | "is", (Var(name), value)):
            meaning = describe_expression(value) if goal.name == "is" else describe_value(value)
            return f"let {name} be {meaning}"
        case Compound(operator, (left, right)) if operator in COMPARISONS:
            sides = describe_value(left), describe_value(right)
            return f"require that {sides[0]} {in_words(operator)} {sides[1]}"
        case Compound(";", (Compound("->", (condition, then)), otherwise)):
            return f"try to {inner(condition)}; if so, {inner(then)}; if not, {inner(otherwise)}"
        case Compound(";", (first, second)):
            return f"either {inner(first)}, or {inner(second)}"
        case Compound("\\+" | "not", (negated,)):
            return f"require that there is no way to {inner(negated)}"
        case Compound("," | "->" | "once", parts):
            return ", then ".join(map(inner, parts))
        case Compound("findall" | "aggregate_all" | "setof" | "bagof", (what, body, result)):
            every = "every " * (goal.name != "aggregate_all") + describe_expression(what)
            return f"let {describe_value(result)} be {every}, over all ways to {inner(body)}"
        case Compound("member", (item, items)):
            return f"take {describe_value(item)} from {describe_value(items)}"
        case Compound("known_fact", (subject, relation, value)):
            fact = f"the {describe_expression(relation)} of {describe_value(subject)}"
            return f"recall {fact}, as {describe_value(value)}"
    return f'match "{spoken(goal.name)}" with {listed([describe_value(a) for a in goal.args])}'
