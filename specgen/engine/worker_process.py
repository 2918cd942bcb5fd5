"""One worker, as its parent sees it."""

import time
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.engine import messages
from specgen.engine.cancellation import Cancellation
from specgen.engine.process import Child, ProcessEnded, end

CHECK_SECONDS = 0.02
"""How often a waiting request looks at its cancellation."""


class WorkerProcess:
    """One thread uses it at a time. A cancelled plan has `seconds_to_stop` before it is killed."""

    def __init__(self, child: Child, seconds_to_stop: float) -> None:
        self.process, self._channel = child
        self._seconds_to_stop = seconds_to_stop
        self._library: messages.Load | None = None

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def load(self, library: messages.Load | None, seconds: float | None) -> None:
        if library and library is not self._library:
            self._library = None
            self.exchange(library, seconds)
            self._library = library

    def exchange(
        self, request: object, seconds: float | None, cancellation: Cancellation | None = None
    ) -> Any:
        """The reply. Raises the worker's SpecgenError, TimeoutError or ProcessEnded."""
        try:
            self._channel.send(request)
            if not self._has_replied(seconds, cancellation):
                raise TimeoutError
            reply = self._channel.recv()
        except (EOFError, ConnectionError):
            status = self.process.wait()
            self.end()
            raise ProcessEnded(status) from None
        except BaseException:
            self.end()  # A late reply would be taken for the reply to the next request.
            raise
        if isinstance(reply, SpecgenError):
            raise reply
        return reply

    def end(self) -> None:
        end((self.process, self._channel))

    def _has_replied(self, seconds: float | None, cancellation: Cancellation | None) -> bool:
        if cancellation is None or seconds is None:
            return self._channel.poll(seconds)
        deadline = time.monotonic() + seconds
        while not cancellation.is_cancelled:
            if self._channel.poll(CHECK_SECONDS):
                return True
            if time.monotonic() > deadline:
                return False
        # Killing it would cost a new worker, and leave a source running its query.
        self._channel.send(messages.Stop())
        return self._channel.poll(self._seconds_to_stop)
