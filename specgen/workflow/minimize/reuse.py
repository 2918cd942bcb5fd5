"""Call an operation that the team already has, in the place of a new skeleton that repeats it."""

from collections.abc import Iterator

from specgen.spec.components import Controller, Implemented
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, call, variables
from specgen.text.english import stems
from specgen.text.names import spoken, unused
from specgen.workflow.minimize.rewriter import Rewriter

_CANDIDATES = 5
_VERBS = frozenset(stems("get find fetch list look up lookup by for of"))


def reuse(spec: Spec, rewriter: Rewriter) -> Spec:
    """An unwritten skeleton has no result to compare, so the review judges the new plans."""
    engine = rewriter.bench.engine
    catalog = engine.operations(spec)
    proposed = [c for c in spec.implemented if c.is_skeleton and not rewriter.is_pinned(c)]
    for skeleton in proposed if catalog else ():
        is_called = any(skeleton.name in c.uses for c in spec.controllers)
        if is_called or skeleton.is_action or not engine.providers.unready([skeleton]):
            continue
        nearest = catalog.nearest(f"{spoken(skeleton.name)} {skeleton.definition}", _CANDIDATES)
        fitting = [
            c for c in nearest if _serves(c, skeleton) and not spec.rejection(c.content_hash)
        ]
        if len(fitting) == 1:
            spec = _replaced(spec, skeleton, fitting[0], rewriter)
    return spec


def _serves(candidate: Controller, skeleton: Implemented) -> bool:
    """Whether it is named for the same thing, takes the same values and gives those columns."""
    operation, output = candidate.operation, skeleton.output
    assert operation is not None
    given = {parameter.name for parameter in skeleton.inputs if parameter.type != "table"}
    offered = {argument.name: argument for argument in operation.offered_arguments}
    required = {name for name, argument in offered.items() if argument.required}
    # A default that the skeleton does not set, such as `state = open`, may leave rows out.
    has_default = any("default" in offered[name].accepts for name in offered.keys() - given)
    wanted = {(c.name, str(c.type)) for c in output.columns} or {(output.name, output.type)}
    own, theirs = (set(stems(c.name)) - _VERBS for c in (skeleton, candidate))
    return (
        not (operation.has_effect or has_default)
        and theirs <= own <= theirs.union(*map(stems, [*given, output.name]))
        and len(given) == len(skeleton.inputs)
        and required <= given <= offered.keys()
        and operation.is_list == (output.type == "table" and not output.one_row)
        and wanted <= {(column.name, column.type) for column in operation.columns}
    )


def _replaced(spec: Spec, skeleton: Implemented, operation: Controller, rewriter: Rewriter) -> Spec:
    users = [question for question in spec.users(skeleton.name) if question.status != "gap"]
    if len(rewriter.open_questions(users)) < len(users):
        return spec
    plans = {q.id: list(_rewritten(rewriter.goals(q), skeleton, operation.name)) for q in users}
    after = spec.without_components(skeleton.name)
    after = rewriter.bench.engine.with_operations(after, f"{operation.name}([], Answer)")
    after, failed = rewriter.replanned(spec, after, plans, may_differ=True)
    return spec if failed else after


def _rewritten(goals: list[Term], skeleton: Implemented, operation: str) -> Iterator[Term]:
    taken, output = [variable.name for variable in variables(goals)], skeleton.output
    for goal in goals:
        if not isinstance(goal, Compound) or goal.name != skeleton.name:
            yield goal
            continue
        taken.append(unused("Found", taken, ""))
        found, (*values, result) = Var(taken[-1]), goal.args
        pairs = [call("=", p.name, v) for p, v in zip(skeleton.inputs, values, strict=False)]
        yield call(operation, pairs, found)
        if output.type == "table":
            yield call("project", found, [column.name for column in output.columns], result)
        else:
            yield call("scalar", found, output.name, result)
