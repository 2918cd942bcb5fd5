"""Stopping a request from another thread."""

import threading

from specgen.diagnostics import SpecgenError


class Cancellation:
    """Once cancelled, its request starts no plan and no model call, and a running plan is stopped.

    The request then raises SpecgenError with the code `cancelled`. A confirmation always finishes.
    """

    def __init__(self) -> None:
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        """Any thread may call it, any number of times. It does not wait for the request."""
        self._cancelled.set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def raise_if_cancelled(self) -> None:
        if self.is_cancelled:
            raise SpecgenError("cancelled", "The request was cancelled.")
