"""One timed operation, as a span and as a point in a histogram."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING, TypeAlias

from specgen.diagnostics import SpecgenError

if TYPE_CHECKING:
    from opentelemetry.metrics import Histogram
    from opentelemetry.trace import Span, Tracer

Attributes: TypeAlias = dict[str, str | int | float | bool | Sequence[str]]

SCOPE = "specgen"
_SECONDS = tuple(0.01 * 2**power for power in range(-3, 14))


@dataclass(frozen=True)
class Metric:
    name: str
    description: str
    unit: str = "s"
    buckets: tuple[float, ...] = _SECONDS

    def record(self, amount: float, labels: Attributes) -> None:
        if is_on():
            _histogram(self).record(amount, labels)


@dataclass
class Operation:
    name: str
    duration: Metric
    labels: Attributes = field(default_factory=dict)
    """For the span and the metric, so each must have few possible values."""
    details: Attributes = field(default_factory=dict)
    """For the span alone."""
    is_remote: bool = False
    error: str = ""
    """A code or the name of a class. A message could quote a value."""


def is_on() -> bool:
    """No one can have set a provider without importing the API, so until then it is not needed."""
    return "opentelemetry.trace" in sys.modules


@contextmanager
def tracing(operation: Operation) -> Iterator[Operation]:
    """The block is the operation, and may add to its attributes."""
    if not is_on():
        yield operation
        return
    from opentelemetry.trace import use_span

    start = time.time_ns()
    span = _begin(operation, start)
    try:
        with use_span(span, record_exception=False, set_status_on_exception=False):
            yield operation
    except Exception as error:
        operation.error = error_type(error)
        raise
    finally:
        _end(span, operation, start, time.time_ns())


def record(operation: Operation, start: int, end: int) -> None:
    """Report an operation that is over, as part of the current one. Times are in nanoseconds."""
    _end(_begin(operation, start), operation, start, end)


def error_type(error: Exception) -> str:
    return error.diagnostic.code if isinstance(error, SpecgenError) else type(error).__qualname__


def _begin(operation: Operation, start: int) -> "Span":
    from opentelemetry.trace import SpanKind

    kind = SpanKind.CLIENT if operation.is_remote else SpanKind.INTERNAL
    # A sampler sees only the attributes that a span starts with.
    return _tracer().start_span(
        operation.name, kind=kind, attributes=operation.labels, start_time=start
    )


def _end(span: "Span", operation: Operation, start: int, end: int) -> None:
    from opentelemetry.trace import StatusCode

    labels = dict(operation.labels)
    if operation.error:
        labels["error.type"] = operation.error
        span.set_status(StatusCode.ERROR)
    span.set_attributes({**labels, **operation.details})
    span.end(end)
    operation.duration.record(max(end - start, 0) / 1e9, labels)


@cache
def _tracer() -> "Tracer":
    """The API's tracers and instruments follow a provider that is set after they were made."""
    from opentelemetry.trace import get_tracer

    return get_tracer(SCOPE)


@cache
def _histogram(metric: Metric) -> "Histogram":
    from opentelemetry.metrics import get_meter

    return get_meter(SCOPE).create_histogram(
        metric.name,
        metric.unit,
        metric.description,
        explicit_bucket_boundaries_advisory=metric.buckets,
    )
