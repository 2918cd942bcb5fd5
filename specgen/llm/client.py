"""Asking a model for JSON of a given shape."""

import json
import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.spec.names import digest

if TYPE_CHECKING:
    import openai

_RETRIES = 4


class ModelError(SpecgenError):
    """The endpoint gave no reply."""


class ModelClient:
    """With a `cache` folder, a finished call is never made again."""

    def __init__(self, name: str, cache: Path | None = None) -> None:
        self.name = name
        self._cache = cache
        self._takes_schema = True

    def complete(self, system: str, user: str, shape: type[BaseModel]) -> str:
        """The reply's text. Servers may ignore the shape, so the caller must check it."""
        kept = self._cache / f"{digest(self.name, system, user)}.json" if self._cache else None
        if kept:
            with suppress(FileNotFoundError, ValueError):
                return str(json.loads(kept.read_bytes()))
            kept.parent.mkdir(parents=True, exist_ok=True)
        messages = [{"role": "system", "content": system}, {"role": "user", "content": user}]
        reply = self._request(messages, shape)
        if kept:
            # Written in one step, to be kept as soon as it can be. Cut short, it is not JSON.
            kept.write_text(json.dumps(reply))
        return reply

    def _request(self, messages: list[Any], shape: type[BaseModel]) -> str:
        import openai

        schema = {"name": shape.__name__, "schema": shape.model_json_schema()}
        wanted: Any = {"type": "json_schema", "json_schema": schema}
        try:
            completion = self._client.chat.completions.create(
                model=self.name,
                messages=messages,
                response_format=wanted if self._takes_schema else openai.omit,
            )
        except openai.OpenAIError as error:
            if self._takes_schema and getattr(error, "status_code", None) in (400, 422):
                self._takes_schema = False
                return self._request(messages, shape)
            raise self._failure(str(error)) from None
        choices = getattr(completion, "choices", None)
        if not choices:
            raise self._failure("the response is not a chat completion")
        return choices[0].message.content or ""

    def _failure(self, reason: str) -> ModelError:
        message = f"The model {self.name} gave no reply: {reason.rstrip('.')}."
        return ModelError("model-failed", message, hint="Check OPENAI_BASE_URL and OPENAI_API_KEY.")

    @cached_property
    def _client(self) -> "openai.OpenAI":
        import openai

        key = os.environ.get("OPENAI_API_KEY")
        if not key and not os.environ.get("OPENAI_BASE_URL"):
            raise self._failure("there is neither a key nor another endpoint")
        # Local servers want no key, and the client insists on one.
        return openai.OpenAI(api_key=key or "none", max_retries=_RETRIES)
