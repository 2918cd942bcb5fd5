"""The span of one request to a model, under OpenTelemetry's conventions for generative AI."""

from contextlib import AbstractContextManager

from specgen.llm.usage import Usage
from specgen.telemetry.spans import Attributes, Metric, Operation, tracing

_DURATION = Metric("gen_ai.client.operation.duration", "GenAI operation duration")
_TOKENS = Metric(
    "gen_ai.client.token.usage",
    "Number of input and output tokens used",
    "{token}",
    tuple(4**power for power in range(14)),
)
_COST = Metric(
    "specgen.model.cost",
    "What a request cost, in the currency of its price",
    "1",
    tuple(10.0**power for power in range(-5, 2)),
)


def tracing_chat(model: str, provider: str) -> AbstractContextManager[Operation]:
    labels: Attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.provider.name": provider,
        "gen_ai.request.model": model,
    }
    details: Attributes = {"gen_ai.output.type": "json"}
    return tracing(Operation(f"chat {model}", _DURATION, labels, details, is_remote=True))


def note_usage(chat: Operation, usage: Usage) -> None:
    chat.details |= usage_attributes(usage)
    _TOKENS.record(usage.input_tokens, chat.labels | {"gen_ai.token.type": "input"})
    _TOKENS.record(usage.output_tokens, chat.labels | {"gen_ai.token.type": "output"})
    if usage.cost is not None:
        _COST.record(usage.cost, chat.labels)


def usage_attributes(usage: Usage) -> Attributes:
    tokens: Attributes = {
        "gen_ai.usage.input_tokens": usage.input_tokens,
        "gen_ai.usage.output_tokens": usage.output_tokens,
    }
    return tokens if usage.cost is None else tokens | {"specgen.usage.cost": usage.cost}
