"""One request for a completion, allowing for how OpenAI-compatible servers differ."""

import os
import re
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from specgen.llm.failures import PassingError, failure, known_cause, no_response
from specgen.llm.responses import Completion, completion_in
from specgen.project.settings import ModelSettings

if TYPE_CHECKING:
    import openai

_NAMES_THE_OTHER_API = re.compile(r"v1/responses|responses (api|endpoint)", re.IGNORECASE)


@dataclass(frozen=True)
class _Manner:
    """How a server is asked. It starts with the most that any accepts."""

    takes_schema: bool = True
    limit_name: str = "max_tokens"
    has_chat: bool = True
    """Otherwise the model has only the Responses API."""

    def after_refusal(self, complaint: str, status: int) -> "_Manner | None":
        """With one thing changed that the server may have refused, if any is left."""
        if self.has_chat and _NAMES_THE_OTHER_API.search(complaint):
            return _Manner(has_chat=False)
        if status not in (400, 422) or known_cause(complaint, status):
            return None
        if self.limit_name == "max_tokens" and "max_completion_tokens" in complaint:
            return replace(self, limit_name="max_completion_tokens")
        return replace(self, takes_schema=False) if self.takes_schema else None


class Endpoint:
    def __init__(self, model: str, settings: ModelSettings) -> None:
        self._model, self._settings = model, settings
        self._manner = _Manner()

    def complete(self, system: str, user: str, shape: type[BaseModel]) -> Completion:
        """Raises ModelError. The caller retries, since it must count each try."""
        import openai

        manner = self._manner
        while True:
            try:
                body = self._send(manner, system, user, shape)
                break
            except openai.APIStatusError as error:
                status = error.status_code
                reason = f"{error.code}: {error}" if error.code else str(error)
                if not (plainer := manner.after_refusal(reason, status)):
                    problem = failure(self._model, reason, status, error.response.headers)
                    if isinstance(problem, PassingError):
                        self._manner = manner  # The retry goes on from what was not refused.
                    raise problem from None
                manner = plainer
            except openai.APIConnectionError as error:
                timed_out = isinstance(error, openai.APITimeoutError)
                raise no_response(self._model, str(error), timed_out) from None
            except openai.OpenAIError as error:
                raise failure(self._model, str(error)) from None
        # Only a manner that led to a reply is kept, since a 400 may have had another cause.
        self._manner = manner
        return completion_in(body)

    def _send(self, manner: _Manner, system: str, user: str, shape: type[BaseModel]) -> bytes:
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        schema = {"name": shape.__name__, "schema": shape.model_json_schema()}
        most, api = self._settings.reply_tokens, self._client
        create: Any = api.chat.completions.with_raw_response.create
        request: dict[str, Any] = {"messages": messages, manner.limit_name: most}
        shaped: dict[str, Any] = {"response_format": {"type": "json_schema", "json_schema": schema}}
        if not manner.has_chat:
            create = api.responses.with_raw_response.create
            request = {"input": messages, "max_output_tokens": most, "store": False}
            shaped = {"text": {"format": {"type": "json_schema", "strict": False, **schema}}}
        given = {key: value for key, value in request.items() if value is not None}
        given |= shaped if manner.takes_schema else {}
        return bytes(create(model=self._model, **given).content)

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        key, address = os.environ.get("OPENAI_API_KEY"), os.environ.get("OPENAI_BASE_URL")
        options: dict[str, Any] = {"max_retries": 0, "timeout": self._settings.seconds}
        if _is_azure():
            if not os.environ.get("OPENAI_API_VERSION"):
                raise failure(
                    self._model, "AZURE_OPENAI_ENDPOINT needs OPENAI_API_VERSION beside it"
                )
            return openai.AzureOpenAI(**options)
        if not key and not address:
            raise failure(self._model, "there is neither a key nor another endpoint")
        # Local servers need no key, but the SDK requires one.
        return openai.OpenAI(api_key=key or "none", **options)


def provider_name() -> str:
    """As OpenTelemetry names it. Any compatible server counts as OpenAI."""
    return "azure.ai.openai" if _is_azure() else "openai"


def _is_azure() -> bool:
    return not os.environ.get("OPENAI_BASE_URL") and bool(os.environ.get("AZURE_OPENAI_ENDPOINT"))
