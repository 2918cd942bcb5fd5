"""Spell each plan and clause one way, so that the later passes see what is the same."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from specgen.spec.components import Model
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, call, variables
from specgen.workflow.minimize.goals import (
    ANSWER,
    Components,
    makers,
    substituted,
    with_filters,
    without_dead,
)
from specgen.workflow.minimize.rewriter import Rewriter


def canonicalize(spec: Spec, rewriter: Rewriter) -> Spec:
    components = {component.name: component for component in spec.components}
    for controller in (c for c in spec.controllers if not rewriter.is_pinned(c)):
        if clause := rewriter.clause(controller):
            body = simplified(clause.body, [*clause.inputs, clause.output], components)
            if body != clause.body:
                tidied = rewriter.defined(spec, controller, replace(clause, body=body))
                after = spec.with_components(tidied or controller)
                users = rewriter.open_questions(spec.users(controller.name))
                plans = {question.id: rewriter.goals(question) for question in users}
                after, failed = rewriter.replanned(spec, after, plans)
                spec = spec if failed else after
    plans = {
        question.id: goals
        for question in rewriter.open_questions(spec.questions)
        if (goals := simplified(rewriter.goals(question), ANSWER, components))
        != rewriter.goals(question)
    }
    return rewriter.replanned(spec, spec, plans)[0] if plans else spec


def simplified(goals: Sequence[Term], kept: Term, components: Components) -> list[Term]:
    """The same goals without steps that do nothing. The variables of `kept` keep their names.

    >>> from specgen.spec.terms import write
    >>> steps = [call("filter", Var("T"), ["and", ["=", "days", 3]], Var("U")),
    ...          call("project", Var("U"), [], ANSWER)]
    >>> write(simplified(steps, ANSWER, {}))
    '[filter(T, [days, 3], Answer)]'
    """
    models = {c.table: c.name for c in components.values() if isinstance(c, Model)}
    steps: list[Term] = with_filters(list(goals), _flat)
    fixed = variables(kept)
    for index in reversed(range(len(steps))):
        earlier = steps[:index]
        match steps[index]:
            case Compound("query_data", (str(table), [], [], rows)) if table in models:
                steps[index] = call(models[table], rows)
            case Compound(
                "filter" | "project" | "derive" | "order", (Var() as old, [], Var() as new)
            ) | Compound("=", (Var() as new, Var() as old)) if (
                new not in variables(earlier) and new.name != "_"
            ):
                rest = [*earlier, *steps[index + 1 :]]
                if new not in fixed:
                    steps = substituted(rest, {new: old})
                elif old not in fixed and old in makers(earlier, components):
                    steps = substituted(rest, {old: new})
    return without_dead(steps, kept, components) or list(goals)


def _flat(condition: Any) -> Any:
    match condition:
        case ["and" | "or" as word, *parts] if all(isinstance(p, list) and p for p in parts):
            flat: list[Any] = []
            for part in map(_flat, parts):
                inner = part[1:] if part[0] == word and isinstance(part[1], list) else [part]
                flat += [each for each in inner if each not in flat]
            return flat[0] if len(flat) == 1 else [word, *flat]
        case ["not", list(inner)]:
            return ["not", _flat(inner)]
        case [list(), *_]:
            return _flat(["and", *condition])
        case ["=" | "==" | "=:=", str(column), value] if not isinstance(value, list | Var):
            return [column, value]
    return condition
