"""Make one controller of several that take the same steps to related figures.

Two shares of one total become two columns of one result. Each keeps its name and its definition.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from specgen.planning.disputes.finding import with_disputes
from specgen.spec.columns import Column
from specgen.spec.components import Controller
from specgen.spec.reports.conflicts import conflicts
from specgen.spec.reports.cost import total_cost
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, call, variables, walk, write
from specgen.text.names import spoken
from specgen.workflow.minimize.folding import unfolded
from specgen.workflow.minimize.goals import (
    ANSWER,
    JOINS,
    Clause,
    apart,
    comparable,
    made_columns,
    substituted,
    with_argument,
)
from specgen.workflow.minimize.merge import seniority
from specgen.workflow.minimize.naming import common_name, free
from specgen.workflow.minimize.rewriter import Rewriter

_COLUMNS_AT = {("derive", 3): 1, ("project", 3): 1, ("summarize", 4): 2}
# What these give does not depend on a column that they do not name.
_PASS_COLUMNS_ON = ("filter", "derive", "order", "top", "limit", *JOINS)
_DROP_COLUMNS = ("project", "summarize", "scalar", "column", "count", "exists")


def combine(spec: Spec, rewriter: Rewriter) -> Spec:
    # As columns of one controller, two meanings of a term would never come before a reviewer.
    judged = with_disputes(spec, rewriter.released, rewriter.bench.engine.read)
    disputed = {name for found in conflicts(judged) for name in (found.first, found.second)}
    proposed = [
        c
        for c in spec.controllers
        if not (c.fragment or c.name in disputed or rewriter.is_pinned(c))
        # The built-in planner knows such a term by its one added column.
        if not (c.output.extends and c.words and c.inputs and c.inputs[0].table)
    ]
    for first, second in combinations(sorted(proposed, key=lambda c: seniority(c, rewriter)), 2):
        after = _combined(spec, first, second, rewriter)
        if after and total_cost(after) < total_cost(spec):
            return combine(after, rewriter)
    return spec


def _combined(spec: Spec, first: Controller, second: Controller, rewriter: Rewriter) -> Spec | None:
    if first.name in second.uses:  # A caller must go before what it calls.
        first, second = second, first
    ours, theirs = rewriter.clause(first), rewriter.clause(second)
    if not (ours and theirs and _interface(first) == _interface(second)):
        return None
    is_same_table = [p.table for p in first.inputs] == [p.table for p in second.inputs]
    clause = _continued(ours, second.name, theirs) or (is_same_table and _united(ours, theirs))
    both = clause and rewriter.defined(spec, _described(spec, first, second, rewriter), clause)
    if not both:
        return None
    after: Spec | None = spec
    for old in (first, second):
        after = after and _with_columns_fixed(after, old, rewriter)
        after = after and rewriter.redirected(after, old, both)
        both = both.but(replaces=sorted({*both.replaces, *old.replaces, old.name}))
    made = after and after.component(both.name)
    if not after or not isinstance(made, Controller):
        return None
    return rewriter.renamed(after, made, free(_name(first, second), after, rewriter))


def _interface(controller: Controller) -> object:
    inputs = [parameter.type for parameter in controller.inputs]
    return inputs, controller.output.type, controller.output.extends, controller.unit


def _continued(whole: Clause, name: str, part: Clause) -> Clause | None:
    """The whole with the part's goals written out, if it only adds new columns to the part's."""
    match whole.body:
        case [first, Compound("derive", (rows, _, result)) as step] if result == whole.output:
            is_new = not any(column in walk(part.body) for column in made_columns(step))
            if is_new and first == call(name, *whole.inputs, rows):
                _, *body = unfolded([[*whole.inputs, whole.output], *whole.body], name, part)
                return replace(whole, body=body)
    return None


def _united(ours: Clause, theirs: Clause) -> Clause | None:
    """One clause that makes the columns of both, if they differ in nothing else and are related."""
    frames = [[*c.inputs, c.output, *map(_without_columns, c.body)] for c in (ours, theirs)]
    names = dict(zip(variables(frames[1]), variables(frames[0]), strict=False))
    if write(comparable(substituted(frames[1], names))) != write(comparable(frames[0])):
        return None
    other, body = substituted(theirs.body, names), list[Term]()
    for mine, yours in zip(ours.body, other, strict=True):
        if added := _missing(_columns(yours), _columns(mine)):
            assert isinstance(mine, Compound)
            place = _COLUMNS_AT[mine.name, len(mine.args)]
            mine = with_argument(mine, place, [*_columns(mine), *added])
        body.append(mine)
    own = [_missing(_items(a), _items(b)) for a, b in ((ours.body, other), (other, ours.body))]
    is_apart = all(
        _made(items).isdisjoint(part for part in walk(rest) if isinstance(part, str))
        for items, rest in zip(own, (other, ours.body), strict=True)
    )
    wider = (i for i, pair in enumerate(zip(ours.body, other, strict=True)) if _differ(*pair))
    is_harmless = all(_ignores_other_columns(goal) for goal in body[next(wider, 0) :])
    is_related = not all(own) or _calculations(own[0]) & _calculations(own[1])
    return replace(ours, body=body) if is_apart and is_harmless and is_related else None


def _columns(goal: Term) -> list[Term]:
    """The list in which a goal makes or keeps columns."""
    if isinstance(goal, Compound) and (place := _COLUMNS_AT.get((goal.name, len(goal.args)))):
        items = goal.args[place]
        return items if isinstance(items, list) else []
    return []


def _without_columns(goal: Term) -> Term:
    if isinstance(goal, Compound) and _columns(goal):
        return with_argument(goal, _COLUMNS_AT[goal.name, len(goal.args)], [])
    return goal


def _items(goals: Sequence[Term]) -> list[Term]:
    """Each column of each goal, with that goal's place."""
    return [[place, item] for place, goal in enumerate(goals) for item in _columns(goal)]


def _missing(items: list[Term], others: list[Term]) -> list[Term]:
    known = {write(comparable(item)) for item in others}
    return [item for item in items if write(comparable(item)) not in known]


def _differ(mine: Term, yours: Term) -> bool:
    return write(comparable(mine)) != write(comparable(yours))


def _made(items: list[Term]) -> set[str]:
    return {name for item in items for name in made_columns(call("derive", item))}


def _calculations(items: list[Term]) -> set[str]:
    """What relates two figures: one divisor, or one calculation within both."""
    parts = [part for part in walk(items) if isinstance(part, Compound) and part.name != "="]
    divisors = [part.args[1] for part in parts if part.name == "/"]
    totals = [call("/", part) for part in divisors if not isinstance(part, int | float)]
    return {write(comparable(part)) for part in (*parts, *totals)}


def _ignores_other_columns(goal: Term) -> bool:
    return isinstance(goal, Compound) and goal.name in (*_PASS_COLUMNS_ON, *_DROP_COLUMNS)


def _described(spec: Spec, first: Controller, second: Controller, rewriter: Rewriter) -> Controller:
    inputs = [
        ours.but(columns=_by_name(ours.columns, theirs.columns))
        for ours, theirs in zip(first.inputs, second.inputs, strict=True)
    ]
    return first.but(
        name=free(f"{first.name}_combined", spec, rewriter),
        definition=" ".join(map(_told, (first, second))),
        inputs=inputs,
        output=first.output.but(columns=_by_name(_figures(first), _figures(second))),
        words=list(dict.fromkeys([*first.words, *second.words])),
        approval=None,
    )


def _by_name(first: list[Column], second: list[Column]) -> list[Column]:
    """Each column once, with the words of both."""
    found: dict[str, Column] = {}
    for column in (*first, *second):
        known = found.get(column.name, column)
        found[column.name] = known.but(words=list(dict.fromkeys([*known.words, *column.words])))
    return list(found.values())


def _figures(controller: Controller) -> list[Column]:
    """Its result's columns. If there is only one, the controller's words pass to it."""
    columns = controller.output.columns
    return [columns[0].but(words=controller.words)] if len(columns) == 1 else columns


def _told(controller: Controller) -> str:
    """Its definition, under the name of its one figure."""
    match controller.output.columns:
        case [column]:
            return f"{spoken(column.name).capitalize()}: {controller.definition}"
    return controller.definition


def _name(first: Controller, second: Controller) -> str:
    for wider, other in ((first, second), (second, first)):
        if {c.name for c in other.output.columns} <= {c.name for c in wider.output.columns}:
            return wider.name
    shared = common_name(first.name, second.name)
    subject = next((p.table for p in first.inputs if p.table), "")
    if not shared:
        return f"{first.name}_and_{second.name}"
    return shared if "_" in shared or not subject else f"{subject}_{shared}"


def _with_columns_fixed(spec: Spec, old: Controller, rewriter: Rewriter) -> Spec | None:
    """With each caller made to name its columns, where a further one would show in its result."""
    for caller in (c for c in spec.controllers if old.name in c.uses):
        clause = rewriter.clause(caller)
        if not clause or any(_exposed(clause.body, old.name, clause.output)):
            return None
    plans = {}
    for question in (q for q in spec.users(old.name) if q.status != "gap"):
        goals = rewriter.goals(question)
        for place in sorted(_exposed(goals, old.name, ANSWER), reverse=True):
            if not (steps := _projected(spec, goals, place, rewriter)):
                return None
            plans[question.id] = goals = [*goals[:place], *steps, *goals[place + 1 :]]
    after, failed = rewriter.replanned(spec, spec, plans)
    return None if failed else after


def _exposed(goals: Sequence[Term], name: str, result: Term) -> Iterator[int]:
    """The places of the calls whose columns are not all dropped on the way to the result."""

    def is_dropped(table: Term, start: int) -> bool:
        return table != result and all(
            isinstance(goal, Compound)
            and _ignores_other_columns(goal)
            and (goal.name in _DROP_COLUMNS or is_dropped(goal.args[-1], place + 1))
            for place, goal in enumerate(goals[start:], start)
            if table in variables(goal)
        )

    for place, goal in enumerate(goals):
        calls = [part for part in walk(goal) if isinstance(part, Compound) and part.name == name]
        if calls and not (calls[0] is goal and is_dropped(calls[0].args[-1], place + 1)):
            yield place


def _projected(spec: Spec, goals: list[Term], place: int, rewriter: Rewriter) -> list[Term] | None:
    """The call at a place, and a step that keeps only the columns that it gives today."""
    goal = goals[place]
    if not isinstance(goal, Compound) or not isinstance(table := goal.args[-1], Var):
        return None
    (figures,) = apart(Var("Figures"), goals).values()
    start = substituted(goals[: place + 1], {ANSWER: figures} | {table: ANSWER})
    if not (result := rewriter.bench.run(spec, list(map(write, start)), most_rows=1).result):
        return None
    wider = with_argument(goal, len(goal.args) - 1, figures)
    return [wider, call("project", figures, list(result.columns), table)]
