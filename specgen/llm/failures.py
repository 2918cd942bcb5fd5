"""Why a request to a model failed, and whether another try can help."""

import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime

from specgen.diagnostics import SpecgenError

_LONGEST_REASON = 300
_LONGEST_WAIT = 120
_PASSING_STATUSES = (408, 409, 429)
# Services agree on few error codes, so each cause is known by any of its spellings.
_CAUSES = {
    "no-credit": (
        r"insufficient[_ ](quota|credits?|balance|funds)|billing_hard_limit|credit balance",
        "The account has no credit or quota left. Add some, and run the command again.",
    ),
    "content-filter": (
        r"content[_ ](filter|policy)|content management policy|ResponsibleAIPolicy|flagged",
        "The service's content filter refused the text. Reword it, or use another deployment.",
    ),
    "context-overflow": (
        r"context[_ ](length|window|size)|too long|too many (input )?tokens",
        "The prompt is longer than the model's context. For a question, lower model.prompt_tokens"
        " in domain.yaml. A build's prompts hold the whole spec, so it needs a longer context.",
    ),
}
_HINTS = {
    400: "The service refused the request.",
    404: "Check the model's name, and that OPENAI_BASE_URL ends in /v1.",
    429: "Try again later, or lower model.concurrency in domain.yaml.",
}


class ModelError(SpecgenError):
    """The endpoint gave no reply."""


class PassingError(ModelError):
    """A failure that may pass, such as an overloaded server."""

    wait: float | None = None
    """The seconds that the server asks a client to wait."""
    may_be_billed = False
    """The model may have read the prompt, as when its reply came too late."""


def known_cause(reason: str, status: int | None) -> str:
    if status == 402:
        return "no-credit"
    return next((c for c, (words, _) in _CAUSES.items() if re.search(words, reason, re.I)), "")


def failure(
    model: str, reason: str, status: int | None = None, headers: Mapping[str, str] | None = None
) -> ModelError:
    message = _message(model, reason)
    # A rate limit may be worded in tokens too, and it passes.
    if (cause := known_cause(reason, status)) and (status != 429 or cause == "no-credit"):
        return ModelError(cause, message, hint=_CAUSES[cause][1])
    hint = _HINTS.get(status or 0, "Check OPENAI_BASE_URL and OPENAI_API_KEY.")
    if status is None or not (status in _PASSING_STATUSES or status >= 500):
        return ModelError("model-failed", message, hint=hint)
    error = PassingError("model-failed", message, hint=hint)
    error.wait = _asked_wait(headers or {})
    return error


def no_response(model: str, reason: str, timed_out: bool) -> PassingError:
    hint = "Raise model.seconds in domain.yaml." if timed_out else "Check OPENAI_BASE_URL."
    error = PassingError("model-failed", _message(model, reason), hint=hint)
    error.may_be_billed = timed_out
    return error


def _message(model: str, reason: str) -> str:
    brief = " ".join(reason.split())[:_LONGEST_REASON].rstrip(".")
    return f"The model {model} gave no reply: {brief}."


def _asked_wait(headers: Mapping[str, str]) -> float | None:
    asked = headers.get("retry-after", "")
    readings: tuple[Callable[[], float], ...] = (
        lambda: float(headers.get("retry-after-ms", "")) / 1000,
        lambda: float(asked),
        lambda: parsedate_to_datetime(asked).timestamp() - time.time(),
    )
    for reading in readings:
        with suppress(ValueError):
            return min(max(0.0, reading()), _LONGEST_WAIT)
    return None
