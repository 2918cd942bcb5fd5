"""The workers of one engine, which all callers and scopes share."""

import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

from specgen.engine.cancellation import Cancellation
from specgen.engine.worker_process import CHECK_SECONDS, WorkerProcess


class WorkerPool:
    """Lends each worker to one request at a time, first come first served. Threads may share it.

    A request that finds none idle has another started, up to `most`, and takes whichever is free
    first. `spawn` gives a new process at once, and `prepare` waits until it can run a plan.
    """

    def __init__(
        self,
        most: int,
        spawn: Callable[[], WorkerProcess],
        prepare: Callable[[WorkerProcess], None],
    ) -> None:
        self._most, self._spawn, self._prepare = most, spawn, prepare
        self._lock = threading.Lock()
        self.workers: set[WorkerProcess] = set()
        """Idle, lent and starting."""
        self._idle: list[WorkerProcess] = []
        self._starting: dict[WorkerProcess, threading.Thread] = {}
        self._waiting: deque[Future[WorkerProcess]] = deque()

    @contextmanager
    def lent(self, cancellation: Cancellation | None = None) -> Iterator[WorkerProcess]:
        worker = self._take(cancellation)
        try:
            yield worker
        finally:
            with self._lock:
                self._give_back(worker)

    def start_ahead(self) -> None:
        """Have one worker start before any request waits for it."""
        with self._lock:
            self._grow(spare=1)

    def close(self) -> None:
        """Call it when no worker is lent. A later request would start a new one."""
        with self._lock:
            idle, self._idle = self._idle, []
            self.workers.clear()
            starting = dict(self._starting)
        for worker in idle:
            worker.end()
        for worker, thread in starting.items():
            worker.process.kill()
            thread.join()

    def _take(self, cancellation: Cancellation | None) -> WorkerProcess:
        with self._lock:
            while self._idle:
                # The one used last has the warmest caches.
                if (worker := self._idle.pop()).is_alive:
                    return worker
                self._drop(worker)  # It ended while it was idle, so no request has failed.
            turn = Future[WorkerProcess]()
            self._waiting.append(turn)
            self._grow()
        try:
            while cancellation and not turn.done():
                cancellation.raise_if_cancelled()
                with suppress(TimeoutError):
                    turn.exception(CHECK_SECONDS)
            return turn.result()
        except BaseException:
            with self._lock:
                if not turn.done():
                    self._waiting.remove(turn)
                elif not turn.exception():
                    self._give_back(turn.result())
            raise

    def _start(self, worker: WorkerProcess) -> None:
        try:
            self._prepare(worker)
        except Exception as error:
            with self._lock:
                del self._starting[worker]
                self._drop(worker)
                self._fail_if_empty(error)
        else:
            with self._lock:
                del self._starting[worker]
                self._give_back(worker)

    # The methods below are called with the lock held.

    def _grow(self, spare: int = 0) -> None:
        while len(self._starting) < len(self._waiting) + spare and len(self.workers) < self._most:
            try:
                worker = self._spawn()
            except OSError as error:
                self._fail_if_empty(error)
                return
            self.workers.add(worker)
            self._starting[worker] = threading.Thread(
                target=self._start, args=[worker], daemon=True
            )
            self._starting[worker].start()

    def _give_back(self, worker: WorkerProcess) -> None:
        if worker not in self.workers or not worker.is_alive:
            self._drop(worker)
            self._grow()
        elif self._waiting:
            self._waiting.popleft().set_result(worker)
        else:
            self._idle.append(worker)

    def _drop(self, worker: WorkerProcess) -> None:
        self.workers.discard(worker)
        worker.end()

    def _fail_if_empty(self, error: Exception) -> None:
        """While any worker is left, it will serve those who wait."""
        while self._waiting and not self.workers:
            self._waiting.popleft().set_exception(error)
