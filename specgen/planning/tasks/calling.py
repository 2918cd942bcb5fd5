"""Calling a task: its approved plan runs with the call's values in the place of the seed's own."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.engine.outcome import NO_SUCH_VALUE
from specgen.planning.bench import Bench
from specgen.planning.judging import objection
from specgen.planning.model.grounding import absent_values
from specgen.planning.planner import Planned
from specgen.planning.recall.slots import with_values
from specgen.planning.request import Request
from specgen.spec.tasks import Task, TaskParameter


def planned_task(
    bench: Bench, request: Request, task: Task, arguments: Mapping[str, Any]
) -> Planned:
    """Each argument becomes one constant of the plan, and is never read as Prolog."""
    seed = request.spec.question(task.question)
    plan = bench.engine.read_plan(seed.plan)
    values = [(p.value, _constant(bench, request, p, arguments[p.name])) for p in task.parameters]
    outcome = bench.run(request.spec, with_values(plan, values), caller=request.caller)
    if not outcome.is_faulty and (problem := objection(request, outcome, for_model=False)):
        return Planned("recall", gaps=[problem])
    # A count of 0 for a misspelt value must not pass for an answer about the one that was meant.
    others = [finding for finding in outcome.findings if finding.code != NO_SUCH_VALUE]
    absent = absent_values(bench, request, outcome)
    return Planned("recall", replace(outcome, findings=[*others, *absent]), recalled=seed)


def _constant(bench: Bench, request: Request, parameter: TaskParameter, given: Any) -> Any:
    if isinstance(given, float) and not math.isfinite(given):
        raise SpecgenError("bad-arguments", f"{parameter.name} is not a finite number.")
    if parameter.accepts["type"] == "integer":
        return int(given)  # JSON Schema counts 3.0 as an integer, and Prolog does not.
    if not parameter.columns:
        return given
    # As in a question, a value may be written in another case than its column has it.
    found = bench.values_for(request.caller).find([given]).get(given, [])
    spellings = {v.text for v in found if f"{v.table}.{v.column}" in parameter.columns}
    same = {text for text in spellings if text.casefold() == given.casefold()}
    return same.pop() if len(same) == 1 else given
