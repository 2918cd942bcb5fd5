"""Requesting one chat completion, allowing for how OpenAI-compatible servers differ."""

import os
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel, ValidationError

from specgen.diagnostics import SpecgenError
from specgen.project.settings import ModelSettings

if TYPE_CHECKING:
    import openai

# The SDK retries 408, 409, 429, 5xx and lost connections, and waits as long as Retry-After says.
_RETRIES = 4
_LONGEST_REASON = 300
_HINTS = {
    400: "If the prompt is too long for this model, lower model.prompt_tokens in domain.yaml.",
    404: "Check the model's name, and that OPENAI_BASE_URL ends in /v1.",
    429: "Try again later, or lower model.concurrency in domain.yaml.",
}


class ModelError(SpecgenError):
    """The endpoint gave no reply."""


@dataclass(frozen=True)
class Completion:
    text: str
    is_cut: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None


class _Part(BaseModel):
    text: str = ""


class _Message(BaseModel):
    content: str | list[_Part] | None = None
    refusal: str | None = None


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: Any = None


class _Counts(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    cost: Any = None


class _Response(BaseModel):
    """The fields of a response that specgen uses. The SDK does not validate them."""

    choices: list[_Choice] | None = None
    usage: _Counts | None = None
    error: Any = None


class Endpoint:
    def __init__(self, model: str, settings: ModelSettings) -> None:
        self._model, self._settings = model, settings
        self._takes_schema, self._limit_name = True, "max_tokens"

    def complete(self, system: str, user: str, shape: type[BaseModel]) -> Completion:
        import openai

        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        request: dict[str, Any] = {"model": self._model, "messages": messages}
        if self._takes_schema:
            schema = {"name": shape.__name__, "schema": shape.model_json_schema()}
            request["response_format"] = {"type": "json_schema", "json_schema": schema}
        if self._settings.reply_tokens:
            request[self._limit_name] = self._settings.reply_tokens
        while True:
            try:
                response = self._client.chat.completions.with_raw_response.create(**request)
                break
            except openai.OpenAIError as error:
                status = getattr(error, "status_code", None)
                if status not in (400, 422) or not _made_plainer(request, str(error)):
                    raise self._failure(str(error), status) from None
        # Keep only options that led to a reply, since a 400 may have had another cause.
        self._takes_schema = "response_format" in request
        if "max_completion_tokens" in request:
            self._limit_name = "max_completion_tokens"
        return self._completion(response.content)

    def _completion(self, body: bytes) -> Completion:
        try:
            response = _Response.model_validate_json(body)
        except ValidationError:
            response = _Response()
        # OpenRouter reports a failure that comes during generation with the status 200.
        if not response.choices:
            raise self._failure(str(response.error or "the response is not a chat completion"))
        choice, counts = response.choices[0], response.usage or _Counts()
        if reason := choice.error or choice.message.refusal:
            raise self._failure(str(reason))
        if choice.finish_reason in ("content_filter", "error"):
            raise self._failure(f"it stopped with the reason {choice.finish_reason}")
        content = choice.message.content or ""
        return Completion(
            content if isinstance(content, str) else "".join(part.text for part in content),
            choice.finish_reason == "length",
            counts.prompt_tokens,
            counts.completion_tokens,
            counts.cost if isinstance(counts.cost, int | float) else None,
        )

    def _failure(self, reason: str, status: int | None = None) -> ModelError:
        reason = " ".join(reason.split())[:_LONGEST_REASON].rstrip(".")
        hint = _HINTS.get(status or 0, "Check OPENAI_BASE_URL and OPENAI_API_KEY.")
        message = f"The model {self._model} gave no reply: {reason}."
        return ModelError("model-failed", message, hint=hint)

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        key, address = os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL")
        options: dict[str, Any] = {"max_retries": _RETRIES, "timeout": self._settings.seconds}
        if not address and os.environ.get("AZURE_OPENAI_ENDPOINT"):
            if not os.environ.get("OPENAI_API_VERSION"):
                raise self._failure("AZURE_OPENAI_ENDPOINT needs OPENAI_API_VERSION beside it")
            return openai.AzureOpenAI(**options)
        if not key and not address:
            raise self._failure("there is neither a key nor another endpoint")
        # Local servers need no key, but the SDK requires one.
        return openai.OpenAI(api_key=key or "none", **options)


def _made_plainer(request: dict[str, Any], complaint: str) -> bool:
    """Change one thing that a server may have refused, if any is left."""
    if "max_tokens" in request and "max_completion_tokens" in complaint:
        request["max_completion_tokens"] = request.pop("max_tokens")
        return True
    return request.pop("response_format", None) is not None
