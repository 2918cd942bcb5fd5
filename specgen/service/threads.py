"""The threads that do requests' work, so that the event loop is always free to refuse or answer."""

import asyncio
import contextvars
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from specgen.service.refusals import Refusal, try_later
from specgen.service.settings import ServiceSettings

Result = TypeVar("Result")


class Threads:
    def __init__(self, settings: ServiceSettings) -> None:
        self._executor = ThreadPoolExecutor(settings.threads, "specgen-request")
        self._most, self._queue_seconds = settings.max_requests, settings.queue_seconds
        self._admitted: Counter[Hashable] = Counter()

    async def run(self, caller: Hashable, work: Callable[[], Result]) -> Result:
        """Work that is refused has not begun, so its request can safely be sent again."""
        with self._admitting(caller):
            submitted = self._executor.submit(contextvars.copy_context().run, work)
            result = asyncio.wrap_future(submitted)
            await asyncio.wait([result], timeout=self._queue_seconds)
            if submitted.cancel():
                raise _overloaded()
            return await result

    def finish(self) -> None:
        self._executor.shutdown()

    @contextmanager
    def _admitting(self, caller: Hashable) -> Iterator[None]:
        # A caller may hold as many places as it leaves free, so that one cannot take them all.
        if self._admitted[caller] >= self._most - self._admitted.total():
            raise _overloaded()
        self._admitted[caller] += 1
        try:
            yield
        finally:
            self._admitted[caller] -= 1
            if not self._admitted[caller]:
                del self._admitted[caller]


def _overloaded() -> Refusal:
    return try_later(503, "overloaded", "The service is too busy. Nothing was done.")
