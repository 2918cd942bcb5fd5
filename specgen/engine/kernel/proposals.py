"""Actions in a plan. A call only describes a step, and the steps in Answer are the proposal.

So a step on a branch that Prolog has abandoned is no part of it.
"""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from specgen.apis.arguments import BAD_ARGUMENT, Pending, known_argument, named_values
from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel import ownership
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.operations import arguments_of
from specgen.engine.kernel.relation import UNKNOWN, Unknown, shown
from specgen.engine.outcome import Rows, no_scope
from specgen.spec.components import Implemented
from specgen.spec.steps import EarlierResult, Step
from specgen.spec.terms import Compound, Term, call

NOT_PROPOSED = "not-proposed"
_HANDLE = "$proposal"
_MOST_STEPS = 100


def propose(context: Context, action: Implemented, pairs: Any) -> Any:
    """Check one call of an action, and give the handle of its step."""
    operation = action.operation
    assert operation is not None
    if action.is_scoped and context.scope is None:
        raise no_scope(action)
    if any(isinstance(part, Unknown) for part in (pairs if isinstance(pairs, list) else [pairs])):
        return UNKNOWN
    given, from_results = named_values(action.name, pairs), {}
    for key, value in given.items():
        if isinstance(value, Compound) and value.name == "result":
            given[key], source = _earlier_result(context, value)
            from_results[known_argument(action.name, operation, key).name] = source
    arguments = arguments_of(context, action, [call("=", *pair) for pair in given.items()])
    # An argument that is not known yet is tested just before its step is performed.
    rules = [rule for rule in operation.ownership if rule.argument not in from_results]
    testable = action.but(implementation=operation.but(ownership=rules))
    ownership.require_own_arguments(context, testable, [arguments])
    known = {name: value for name, value in arguments.items() if name not in from_results}
    context.steps.append(Step(action=action.name, arguments=known, from_results=from_results))
    return call(_HANDLE, len(context.steps))


def proposed_steps(context: Context, solutions: Sequence[Term]) -> list[Step]:
    """The steps in Answer, each after those whose results it takes. Equal steps are one."""
    steps: list[Step] = []

    def place(step: Step) -> int:
        sources = {
            name: source.but(step=place(context.steps[source.step - 1]))
            for name, source in step.from_results.items()
        }
        if (placed := step.but(from_results=sources)) not in steps:
            steps.append(placed)
        if len(steps) > _MOST_STEPS:
            raise PlanError("size-limit", f"The plan proposes over {_MOST_STEPS} steps.")
        return steps.index(placed) + 1

    for term in _flattened(solutions):
        if (number := _number_of(context, term)) is None:
            hint = "Make Answer the proposal, or a list of proposals."
            message = "The plan calls an action, and Answer is something else."
            raise PlanError(NOT_PROPOSED, message, hint=hint)
        place(context.steps[number - 1])
    return steps


def steps_as_rows(steps: Sequence[Step]) -> Rows:
    """What a reviewer sees as the plan's result."""
    rows = [[step.action, json.dumps(step.arguments, ensure_ascii=False)] for step in steps]
    return Rows(["action", "arguments"], ["any", "any"], rows, len(rows))


def _earlier_result(context: Context, term: Compound) -> tuple[Pending, EarlierResult]:
    """Read `result(Proposal, Field)`."""
    proposal, field = term.args if len(term.args) == 2 else (None, None)
    if isinstance(proposal, Unknown) or isinstance(field, Unknown):
        return Pending(), EarlierResult(step=0, field="")
    if (number := _number_of(context, proposal)) is None:
        hint = "Write result(Proposal, Field), with the proposal of an earlier goal."
        raise PlanError(BAD_ARGUMENT, f"{shown(term)} names no earlier step.", hint=hint)
    earlier = context.components[context.steps[number - 1].action]
    assert earlier.operation is not None
    types = {column.name: column.type for column in earlier.operation.columns}
    if not isinstance(field, str) or field not in types:
        message = f"the result of {earlier.name} has no field {shown(field)}."
        raise PlanError(BAD_ARGUMENT, message, hint=suggest(field, types))
    return Pending(types[field]), EarlierResult(step=number, field=field)


def _number_of(context: Context, term: Any) -> int | None:
    match term:
        case Compound("$proposal", (int(number),)) if 0 < number <= len(context.steps):
            return number
    return None


def _flattened(terms: Sequence[Term]) -> Iterator[Term]:
    for term in terms:
        yield from _flattened(term) if isinstance(term, list) else [term]
