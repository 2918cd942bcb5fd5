"""Reading a server's response, in the form of either of OpenAI's two APIs."""

from dataclasses import dataclass
from typing import Any

from pydantic import AliasChoices, AliasPath, BaseModel, Field, ValidationError


@dataclass(frozen=True)
class Completion:
    text: str
    is_cut: bool = False
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None
    cached_tokens: int = 0
    """Those of the input that the service read from its own cache, at another price."""
    problem: str = ""
    """Why there is no reply. The tokens may have been billed all the same."""


class _Part(BaseModel):
    text: str = ""
    refusal: str | None = None


class _Message(BaseModel):
    type: str = "message"
    content: str | list[_Part] | None = None
    refusal: str | None = None

    @property
    def parts(self) -> list[_Part]:
        if isinstance(self.content, list):
            return [*self.content, _Part(refusal=self.refusal)]
        return [_Part(text=self.content or "", refusal=self.refusal)]


class _Choice(BaseModel):
    message: _Message = _Message()
    finish_reason: str | None = None
    error: Any = None


def _either(*names: str | AliasPath) -> Any:
    return Field(None, validation_alias=AliasChoices(*names))


class _Counts(BaseModel):
    read: int | None = _either("prompt_tokens", "input_tokens")
    written: int | None = _either("completion_tokens", "output_tokens")
    cached: int | None = _either(
        AliasPath("prompt_tokens_details", "cached_tokens"),
        AliasPath("input_tokens_details", "cached_tokens"),
    )
    total_tokens: int | None = None
    cost: Any = None
    upstream_cost: Any = _either(AliasPath("cost_details", "upstream_inference_cost"))
    is_byok: bool | None = None

    @property
    def output_tokens(self) -> int | None:
        """Some services count reasoning only in the total."""
        if self.read is None or self.total_tokens is None:
            return self.written
        return max(self.written or 0, self.total_tokens - self.read)

    @property
    def whole_cost(self) -> float | None:
        """With a key of the team's own, OpenRouter's `cost` is only its fee."""
        cost, upstream = (
            c if type(c) in (int, float) else None for c in (self.cost, self.upstream_cost)
        )
        if upstream is None or cost is None:
            return cost if upstream is None else upstream
        is_own_key = upstream > cost if self.is_byok is None else self.is_byok
        return float(cost + upstream if is_own_key else cost or upstream)


class _Response(BaseModel):
    """The fields that specgen uses. The SDK does not validate them."""

    choices: list[_Choice] | None = None
    output: list[_Message] | None = None
    ending: str | None = _either(AliasPath("incomplete_details", "reason"))
    usage: _Counts | None = None
    error: Any = None


def completion_in(body: bytes) -> Completion:
    try:
        response = _Response.model_validate_json(body)
    except ValidationError:
        response = _Response()
    messages = [message for message in response.output or () if message.type == "message"]
    ending, error = response.ending, response.error
    if response.choices:
        choice = response.choices[0]
        messages, ending, error = [choice.message], choice.finish_reason, choice.error
    parts = [part for message in messages for part in message.parts]
    # OpenRouter reports a failure that comes during generation with the status 200.
    problem = error or next((part.refusal for part in parts if part.refusal), "")
    if ending in ("content_filter", "error"):
        problem = problem or f"it stopped with the reason {ending}"
    if not (messages or ending):
        problem = problem or "the response is not a chat completion"
    counts = response.usage or _Counts.model_validate({})
    return Completion(
        "".join(part.text for part in parts),
        ending in ("length", "max_output_tokens"),
        counts.read,
        counts.output_tokens,
        counts.whole_cost,
        counts.cached or 0,
        str(problem),
    )
