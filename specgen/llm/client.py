"""Asking a model for JSON of a given shape."""

import json
import random
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from specgen.llm.endpoint import Endpoint, provider_name
from specgen.llm.failures import ModelError, PassingError, failure
from specgen.llm.responses import Completion
from specgen.llm.tracing import note_usage, tracing_chat
from specgen.llm.usage import Meter, Usage, estimated_tokens
from specgen.project.settings import ModelSettings
from specgen.text.names import digest

__all__ = ["CutShort", "ModelClient", "ModelError"]

_RETRIES = 4
_FIRST_WAIT = 0.5


class CutShort(ModelError):
    """The reply stopped at a length limit, so it may be incomplete."""


class ModelClient:
    """With a `cache` folder, a finished call is never made again. Threads may share a client.

    Clients that are given one `meter` share its caps. `usage` counts this client's calls alone.
    """

    def __init__(self, name: str, cache: Path | None = None, meter: Meter | None = None) -> None:
        self.name, self._cache = name, cache
        self.meter = meter or Meter(ModelSettings())
        self._endpoint = Endpoint(name, self.meter.settings)
        self._calls: list[Usage] = []
        self._before_call: Callable[[], None] | None = None

    @property
    def usage(self) -> Usage:
        return sum(self._calls, Usage())

    def fork(
        self, cache: Path | None, before_call: Callable[[], None] | None = None
    ) -> "ModelClient":
        """A client that shares this connection and meter, and has its own cache and usage.

        `before_call` runs before each call and each retry, and may raise to prevent it.
        """
        other = ModelClient(self.name, cache, self.meter)
        other._endpoint, other._before_call = self._endpoint, before_call
        return other

    def complete(self, system: str, user: str, shape: type[BaseModel]) -> str:
        """The reply's text. Servers may ignore the shape, so the caller must check it."""
        kept = self._cache / f"{digest(self.name, system, user)}.json" if self._cache else None
        if kept:
            with suppress(FileNotFoundError, ValueError):
                if isinstance(text := json.loads(kept.read_bytes()), str):
                    self._count(Usage(cached=1))
                    return text
            kept.parent.mkdir(parents=True, exist_ok=True)
        completion = self._with_retries(system, user, shape)
        if completion.problem:
            raise failure(self.name, completion.problem)
        if completion.is_cut:
            raise CutShort("cut-short", "The reply was cut off at the model's length limit.")
        if kept:
            # A partly written file is not valid JSON, so it is never taken for a reply.
            kept.write_text(json.dumps(completion.text))
        return completion.text

    def _with_retries(self, system: str, user: str, shape: type[BaseModel]) -> Completion:
        for attempt in range(_RETRIES):
            try:
                return self._metered(system, user, shape)
            except PassingError as error:
                backoff = _FIRST_WAIT * 2**attempt * random.uniform(0.75, 1)
                time.sleep(backoff if error.wait is None else error.wait)
        return self._metered(system, user, shape)

    def _metered(self, system: str, user: str, shape: type[BaseModel]) -> Completion:
        if self._before_call:
            self._before_call()
        estimate = estimated_tokens(system, user)
        prompt = self._priced(Completion(""), estimate)
        with self.meter.allowing(prompt), tracing_chat(self.name, provider_name()) as chat:
            try:
                completion = self._endpoint.complete(system, user, shape)
            except PassingError as error:
                if error.may_be_billed:
                    self._count(prompt)
                    note_usage(chat, prompt)
                raise
            if completion.input_tokens or not completion.problem:
                self._count(usage := self._priced(completion, estimate))
                note_usage(chat, usage)
            chat.error = "no-reply" if completion.problem else "cut-short" * completion.is_cut
        return completion

    def _count(self, usage: Usage) -> None:
        self._calls.append(usage)
        self.meter.add(usage)

    def _priced(self, completion: Completion, estimated_input: int) -> Usage:
        read = completion.input_tokens or estimated_input
        written = completion.output_tokens or estimated_tokens(completion.text)
        cost, price = completion.cost, self.meter.settings.prices.get(self.name)
        if cost is None and price:
            cached = 0 if price.cached_input is None else min(completion.cached_tokens, read)
            inputs = (read - cached) * price.input + cached * (price.cached_input or 0)
            cost = (inputs + written * price.output) / 1e6
        return Usage(calls=1, input_tokens=read, output_tokens=written, cost=cost)
