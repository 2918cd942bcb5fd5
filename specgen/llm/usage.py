"""Counting tokens and cost, and stopping a run at its cap."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from specgen.diagnostics import SpecgenError
from specgen.project.settings import ModelSettings
from specgen.records import Record

# This is lower than for English prose, since schemas and Prolog split into more tokens.
_BYTES_PER_TOKEN = 3


class CapReached(SpecgenError):
    """The run has reached its cap on tokens or cost."""


class Usage(Record):
    """The tokens and cost of model calls. `cost` is None if any call's price is unknown."""

    calls: int = 0
    cached: int = 0
    """Replies that were read from disk, at no cost. They are not among `calls`."""
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = 0.0

    @property
    def tokens(self) -> int:
        return self.input_tokens + self.output_tokens

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(
            calls=self.calls + other.calls,
            cached=self.cached + other.cached,
            input_tokens=self.input_tokens + other.input_tokens,
            output_tokens=self.output_tokens + other.output_tokens,
            cost=None if self.cost is None or other.cost is None else self.cost + other.cost,
        )


def estimated_tokens(*texts: str) -> int:
    """Estimate from the length, since a model's own tokenizer is not available offline."""
    return math.ceil(sum(len(text.encode(errors="replace")) for text in texts) / _BYTES_PER_TOKEN)


class Meter:
    """One run's caps on concurrent calls, tokens and cost. Clients may share a meter."""

    def __init__(self, settings: ModelSettings) -> None:
        self.settings = settings
        self.spent = Usage()
        self._under_way: list[Usage] = []
        self._slots = threading.BoundedSemaphore(settings.concurrency)
        self._lock = threading.Lock()

    @contextmanager
    def allowing(self, prompt: Usage) -> Iterator[None]:
        """Wait for a free slot, and refuse a call whose prompt would pass a cap."""
        prompt = prompt.but(cost=prompt.cost or 0)  # The endpoint may report the cost later.
        with self._slots:
            with self._lock:
                self._require_room(sum(self._under_way, self.spent + prompt))
                self._under_way.append(prompt)
            try:
                yield
            finally:
                with self._lock:
                    self._under_way.remove(prompt)

    def add(self, usage: Usage) -> None:
        with self._lock:
            self.spent += usage

    def _require_room(self, total: Usage) -> None:
        tokens, cost = self.settings.max_tokens, self.settings.max_cost
        if tokens and total.tokens > tokens:
            raise _reached(f"{self.spent.tokens:,} tokens", f"max_tokens ({tokens:,})")
        if cost and total.cost is None:
            message = "model.max_cost is set, and the endpoint does not say what a call costs."
            raise CapReached("no-price", message, hint="Add the model to model.prices.")
        if cost and total.cost and total.cost > cost:
            raise _reached(f"a cost of {self.spent.cost:.4g}", f"max_cost ({cost:g})")


def _reached(spent: str, cap: str) -> CapReached:
    return CapReached(
        "cap-reached",
        f"Stopped at {spent}: the next call would pass model.{cap}.",
        hint="Run the command again to go on, or raise the cap in domain.yaml.",
    )
