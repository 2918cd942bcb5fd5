"""The times of a plan's queries and service calls. The worker sends them back with the outcome."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, NamedTuple

from specgen.telemetry.spans import error_type

_MOST_FOR_A_PLAN = 500


class Timing(NamedTuple):
    kind: Literal["query", "call"]
    component: str
    start: int
    end: int
    error: str


# A worker runs one plan at a time.
_timings: list[Timing] = []


@contextmanager
def timed(kind: Literal["query", "call"], component: str = "") -> Iterator[None]:
    start, problem = time.time_ns(), ""
    try:
        yield
    except Exception as error:
        problem = error_type(error)
        raise
    finally:
        if len(_timings) < _MOST_FOR_A_PLAN:
            _timings.append(Timing(kind, component, start, time.time_ns(), problem))


def take_timings() -> list[Timing]:
    taken = _timings.copy()
    _timings.clear()
    return taken
