"""The spans of a build and of each of its steps."""

from contextlib import AbstractContextManager

from specgen.telemetry.spans import Attributes, Metric, Operation, tracing

WORKFLOW = "specgen_build"

_BUILD = Metric("specgen.build.duration", "A build, until it ends or stops for a review")
_STEP = Metric("specgen.step.duration", "One step of a build")


def tracing_build() -> AbstractContextManager[Operation]:
    labels: Attributes = {
        "gen_ai.operation.name": "invoke_workflow",
        "gen_ai.workflow.name": WORKFLOW,
    }
    return tracing(Operation(f"invoke_workflow {WORKFLOW}", _BUILD, labels))


def tracing_step(name: str) -> AbstractContextManager[Operation]:
    return tracing(Operation(f"step {name}", _STEP, {"specgen.step": name}))
