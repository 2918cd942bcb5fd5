"""Stopping a request from another thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from specgen.diagnostics import SpecgenError


class Cancellation:
    """Once cancelled, its request starts no plan and no model call, and a running plan is stopped.

    The request then raises SpecgenError with the code `cancelled`. A confirmation always finishes.
    """

    def __init__(self) -> None:
        self.is_cancelled = False
        self._callbacks: list[Callable[[], object]] = []
        self._lock = threading.Lock()

    def cancel(self) -> None:
        """Any thread may call it, any number of times. It does not wait for the request."""
        with self._lock:
            if not self.is_cancelled:
                self.is_cancelled = True
                for callback in self._callbacks:
                    callback()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise SpecgenError("cancelled", "The request was cancelled.")

    @contextmanager
    def calling(self, callback: Callable[[], object]) -> Iterator[None]:
        """A cancellation calls back while the block runs, and never after it has ended."""
        with self._lock:
            self.raise_if_cancelled()
            self._callbacks.append(callback)
        try:
            yield
        finally:
            with self._lock:
                self._callbacks.remove(callback)
