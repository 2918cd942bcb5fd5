"""The processes that hold Prolog: a worker, and the reasoner for norms."""

import subprocess
import threading
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from specgen.diagnostics import SpecgenError
from specgen.resources import SWIPL


class Channel(Protocol):
    """Carries messages to a process and back, as a multiprocessing connection does."""

    def send(self, message: Any, /) -> None: ...
    def poll(self, seconds: float | None, /) -> bool: ...
    def recv(self) -> Any: ...
    def close(self) -> None: ...


Child: TypeAlias = tuple["subprocess.Popen[bytes]", Channel]


class ProcessEnded(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


def require_prolog() -> str:
    """The path of swipl."""
    if not (path := SWIPL.path):
        raise SpecgenError("missing-program", SWIPL.missing())
    return path


def end(child: Child) -> None:
    process, channel = child
    process.kill()
    process.wait()
    channel.close()


class PrologProcess:
    """Starts with the first message, and again after any failure. Threads may share it."""

    def __init__(self, spawn: Callable[[], Child]) -> None:
        self.lock = threading.RLock()
        self._spawn = spawn
        self._running: Child | None = None

    @property
    def is_running(self) -> bool:
        return self._running is not None

    def exchange(self, message: Any, seconds: float | None) -> Any:
        """The reply to a message. Raises TimeoutError or ProcessEnded."""
        with self.lock:
            if self._running and self._running[0].poll() is not None:
                self.close()  # it ended while it was idle, so no request has failed
            try:
                process, channel = self._running = self._running or self._spawn()
                try:
                    channel.send(message)
                    if not channel.poll(seconds):
                        raise TimeoutError
                    return channel.recv()
                except (EOFError, ConnectionError):
                    raise ProcessEnded(process.wait()) from None
            except BaseException:
                # A late reply would be taken for the reply to the next message.
                self.close()
                raise

    def close(self) -> None:
        with self.lock:
            child, self._running = self._running, None
            if child:
                end(child)
