"""The span of a plan, with those of its queries and service calls under it."""

from collections.abc import Callable
from functools import wraps
from typing import ParamSpec

from specgen.engine.outcome import Outcome
from specgen.telemetry.spans import Attributes, Metric, Operation, is_on, record, tracing
from specgen.telemetry.timings import Timing

Arguments = ParamSpec("Arguments")

_PLAN = Metric("specgen.plan.duration", "Checking and running a plan, with any wait for a worker")
_QUERY = Metric("specgen.query.duration", "One SQL query")
_CALL = Metric("specgen.service_call.duration", "Reading one operation, with all of its pages")


def traced_plan(run: Callable[Arguments, Outcome]) -> Callable[Arguments, Outcome]:
    @wraps(run)
    def traced(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Outcome:
        if not is_on():
            return run(*args, **kwargs)
        with tracing(Operation("run_plan", _PLAN)) as plan:
            outcome = run(*args, **kwargs)
            plan.details["specgen.plan.components"] = outcome.uses
            plan.error = next((problem.code for problem in outcome.diagnostics), "")
            for timing in outcome.timings:
                record(_operation(timing), timing.start, timing.end)
        return outcome

    return traced


def _operation(timing: Timing) -> Operation:
    if timing.kind == "query":
        return Operation("query", _QUERY, error=timing.error)
    name = timing.component
    labels: Attributes = {"specgen.component": name}
    return Operation(f"call {name}", _CALL, labels, is_remote=True, error=timing.error)
