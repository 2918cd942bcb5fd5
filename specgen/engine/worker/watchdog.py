"""Watching a worker from inside: for its memory, for its parent, and for a request to stop."""

import os
import resource
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path

OUT_OF_MEMORY = 86
"""The worker's exit status when it is over its limit."""
_WATCH_SECONDS = 0.05


class Watchdog:
    """Ends the process when it outgrows `most_bytes`, or outlives its parent."""

    def __init__(self, connection: Connection, most_bytes: int) -> None:
        self._connection, self._most_bytes = connection, most_bytes
        self._interrupt: Callable[[], None] | None = None
        self._lock = threading.Lock()
        threading.Thread(target=self._watch, args=[os.getppid()], daemon=True).start()

    @contextmanager
    def stopping_with(self, interrupt: Callable[[], None]) -> Iterator[None]:
        """During a request the parent sends nothing but Stop, so any message calls `interrupt`.

        It is called again and again, since the query that it should end may not have begun.
        """
        self._interrupt = interrupt
        try:
            yield
        finally:
            with self._lock:  # A late interruption would hit the next request.
                self._interrupt = None

    def _watch(self, parent: int) -> None:
        while os.getppid() == parent:
            if _resident_bytes() > self._most_bytes:
                os._exit(OUT_OF_MEMORY)
            with self._lock:
                if self._interrupt and self._connection.poll():
                    self._interrupt()
            time.sleep(_WATCH_SECONDS)
        os._exit(0)


def _resident_bytes() -> int:
    # On Linux, getrusage counts the parent's memory at the fork as this process's own.
    statm = Path("/proc/self/statm")
    if statm.exists():
        return int(statm.read_text().split()[1]) * resource.getpagesize()
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
