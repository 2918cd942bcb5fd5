"""Propose a controller for each piece of domain knowledge that the plans of several seeds repeat.

These are only candidates. `select` keeps those that shorten library and plans together.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from specgen.engine.read_back import read_back
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller, Model
from specgen.spec.implementations import Python
from specgen.spec.questions import Question
from specgen.spec.reports.cost import REVIEW, size
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, variables, walk, write
from specgen.text.names import camel_case, digest, identifier, unused
from specgen.workflow.minimize.goals import (
    Clause,
    Components,
    apart,
    comparable,
    is_glue,
    is_knowledge,
    made_columns,
    makers,
    numbered,
    substituted,
)
from specgen.workflow.minimize.holes import Hole, with_holes
from specgen.workflow.minimize.naming import fragment_name, free, tables_in
from specgen.workflow.minimize.rewriter import Rewriter

_MOST_GOALS = 7
_MOST_PARTS = 40
"""The most fragments that are tried for one final goal of one plan."""
_MOST_CANDIDATES = 40
_KEEP_COLUMNS = ("filter", "derive", "semi_join", "anti_join", "join", "left_join")


@dataclass(frozen=True)
class _Occurrence:
    question: Question
    goals: list[Compound]
    holes: list[Hole]
    inputs: dict[Var, list[Model]]
    """Each table that it takes from the rest of the plan, with the models behind that."""


def name_fragments(spec: Spec, rewriter: Rewriter) -> Spec:
    components = {component.name: component for component in spec.components}
    new = {name for name, c in components.items() if not rewriter.is_released(c)}
    found = defaultdict(list)
    for question in rewriter.open_questions(spec.questions):
        # A question that approved components already cover does not justify a new one.
        if not question.varied and new.intersection(question.uses):
            for occurrence in _occurrences(question, rewriter.goals(question), components):
                found[digest(numbered(comparable(occurrence.goals)))].append(occurrence)
    named = {controller.fragment for controller in spec.controllers}
    repeated = [
        (-saving, shape)
        for shape, occurrences in found.items()
        if len({occurrence.question.seed_id for occurrence in occurrences}) > 1
        if shape not in named and not spec.rejection(shape)
        if (saving := _saving(occurrences)) > 0
    ]
    for _, shape in sorted(repeated)[:_MOST_CANDIDATES]:
        if controller := _controller(spec, shape, found[shape], rewriter):
            spec = spec.with_components(controller)
    return spec


def _saving(occurrences: list[_Occurrence]) -> int:
    first = occurrences[0]
    body, head = size(map(write, first.goals)), 2 + len(first.holes) + len(first.inputs)
    return len(occurrences) * (body - head) - (REVIEW + head + body)


def _occurrences(
    question: Question, goals: list[Term], components: Components
) -> Iterator[_Occurrence]:
    made = makers(goals, components)

    def counts(goal: Compound) -> bool:
        (general,), _ = with_holes([goal], [question], components)
        return isinstance(general, Compound) and is_knowledge(general, components)

    allowed = {v: goal for v, goal in made.items() if counts(goal) or is_glue(goal, components)}
    for result in (v for v, goal in allowed.items() if counts(goal)):
        for part in itertools.islice(_parts(result, allowed), _MOST_PARTS):
            general, holes = with_holes([made[v] for v in part], [question], components)
            body = [goal for goal in general if isinstance(goal, Compound)]
            outer = [v for v in variables(body) if v not in (*part, *(h.variable for h in holes))]
            is_call = len(part) == 1 and body[0].name in components
            if not is_call and all(v in made and _is_table(made[v], components) for v in outer):
                inputs = {v: _models_behind(v, made, components) for v in outer}
                yield _Occurrence(question, body, holes, inputs)


def _parts(result: Var, allowed: Mapping[Var, Compound]) -> Iterator[list[Var]]:
    """Each connected set of goals that ends in `result`, as their variables in order."""
    feeding = [v for v in variables([*allowed[result].args[:-1]]) if v in allowed]
    choices = [[[], *itertools.islice(_parts(v, allowed), _MOST_PARTS)] for v in feeding]
    for chosen in itertools.product(*choices):
        part = list(dict.fromkeys([*itertools.chain(*chosen), result]))
        if len(part) <= _MOST_GOALS:
            yield part


def _is_table(goal: Compound, components: Components) -> bool:
    output = components[goal.name].output if goal.name in components else None
    return output.type == "table" if output else goal.name not in ("scalar", "column")


def _models_behind(table: Var, made: Mapping[Var, Compound], components: Components) -> list[Model]:
    by_table = {c.table: c for c in components.values() if isinstance(c, Model)}
    goal = made[table]
    own = [by_table[name] for name in tables_in([goal], components) if name in by_table]
    feeding = (v for v in variables([*goal.args[:-1]]) if v in made)
    return [*own, *(model for v in feeding for model in _models_behind(v, made, components))]


def _controller(
    spec: Spec, shape: str, occurrences: list[_Occurrence], rewriter: Rewriter
) -> Controller | None:
    components = {component.name: component for component in spec.components}
    first = occurrences[0]
    parameters: list[Parameter] = []
    wanted = [_table(n, occurrences) for n in range(len(first.inputs))]
    for parameter in (*wanted, *(hole.parameter for hole in first.holes)):
        parameters.append(parameter.but(name=unused(parameter.name, [p.name for p in parameters])))
    head = [*first.inputs, *(hole.variable for hole in first.holes), first.goals[-1].args[-1]]
    names = [Var(camel_case(name)) for name in (*(p.name for p in parameters), "result")]
    inner = [variable for variable in variables(first.goals) if variable not in head]
    renamed: dict[Any, Term] = dict(zip(head, names, strict=True))
    body = substituted(first.goals, renamed | apart(inner, names))
    starts = [p.table or p.name for p in wanted] or tables_in(first.goals, components) or ["rows"]
    controller = Controller(
        kind="controller",
        implementation=Python(),
        name=free(fragment_name(first.goals, starts[0], components), spec, rewriter),
        definition=" ".join(read_back(body, components)),
        inputs=parameters,
        output=_output(first, components),
        fragment=shape,
    )
    return rewriter.defined(spec, controller, Clause(tuple(names[:-1]), names[-1], body))


def _table(place: int, occurrences: list[_Occurrence]) -> Parameter:
    """An input, typed by the columns that the goals on its way to the result name."""
    first = occurrences[0]
    reached, mentioned = {list(first.inputs)[place]}, list[Term]()
    for goal in first.goals:
        if reached.intersection(variables(goal)):
            mentioned += walk(goal)
            reached.update(variables(goal.args[-1]))
    behind = [list(occurrence.inputs.values())[place] for occurrence in occurrences]
    tables = {models[0].table if models else "" for models in behind}
    table = tables.pop() if len(tables) == 1 else ""
    offered = [{(c.name, c.type) for m in models for c in m.columns} for models in behind]
    columns = [
        Column(name=name, type=kind)
        for name, kind in sorted(set.intersection(*offered))
        if name in mentioned and name not in made_columns(first.goals)
    ]
    return Parameter(name=identifier(table or "rows"), type="table", table=table, columns=columns)


def _output(occurrence: _Occurrence, components: Components) -> Parameter:
    last = occurrence.goals[-1]
    if isinstance(called := components.get(last.name), Controller):
        return called.output.but(name="result", extends=False)
    made = {goal.args[-1]: goal for goal in occurrence.goals if isinstance(goal.args[-1], Var)}
    start: Term = last.args[-1]
    while isinstance(start, Var) and start in made and made[start].name in _KEEP_COLUMNS:
        start = made[start].args[0]
    return Parameter(
        name="result",
        type="table",
        columns=[Column(name=name, type="number") for name in made_columns(last)],
        extends=start == next(iter(occurrence.inputs), None),
    )
