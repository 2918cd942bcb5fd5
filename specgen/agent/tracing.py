"""The spans of a reply and of an action, under OpenTelemetry's conventions for agents."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from functools import wraps
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from specgen.agent.reply import Reply
from specgen.llm.tracing import usage_attributes
from specgen.telemetry.spans import Attributes, Metric, Operation, is_on, tracing

if TYPE_CHECKING:
    from specgen.agent.wording import Answered

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result", bound="Reply | Answered")

_REPLY = Metric("specgen.reply.duration", "From a question or a request to its reply")
_ACTION = Metric("specgen.action.duration", "Performing one confirmed action")
_is_replying = ContextVar("is_replying", default=False)


def traced_reply(respond: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """A traced method may call another, and only the outermost gets a span."""

    @wraps(respond)
    def traced(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if not is_on() or _is_replying.get():
            return respond(*args, **kwargs)
        labels: Attributes = {
            "gen_ai.operation.name": "invoke_agent",
            "gen_ai.agent.name": "specgen",
            "specgen.request": respond.__name__,
        }
        outermost = _is_replying.set(True)
        try:
            with tracing(Operation("invoke_agent specgen", _REPLY, labels)) as operation:
                result = respond(*args, **kwargs)
                _describe(operation, result)
            return result
        finally:
            _is_replying.reset(outermost)

    return traced


def tracing_action(name: str) -> AbstractContextManager[Operation]:
    labels: Attributes = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": name}
    return tracing(Operation(f"execute_tool {name}", _ACTION, labels))


def note_action_status(action: Operation, status: str) -> None:
    """A refusal is the service's answer, and so is not an error."""
    action.labels["specgen.action.status"] = status
    action.error = "" if status in ("done", "refused") else status


def _describe(operation: Operation, result: "Reply | Answered") -> None:
    reply = result if isinstance(result, Reply) else result.reply
    operation.labels |= {
        "specgen.reply.status": reply.status,
        "specgen.reply.source": reply.source,
        "specgen.reply.trust": reply.trust,
    }
    operation.error = reply.status if reply.status in ("error", "unknown") else ""
    if reply.usage.calls:
        operation.details |= usage_attributes(reply.usage)
