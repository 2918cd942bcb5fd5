"""What is kept from one tool call to the next, apart for each user and scope."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from specgen.caches import LruCache
from specgen.engine.caller import Caller

if TYPE_CHECKING:
    from specgen.norms.consulting.session import State
    from specgen.spec.plan import Plan

_MOST_PLAN_CHARACTERS = 2_000_000
_MOST_CONSULTATIONS = 10_000


@dataclass
class Consultation:
    """The theory that a caller has opened, and what they have told it."""

    state: "State | None" = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class ToolState:
    """Threads may share it. What has gone longest unused is dropped first."""

    def __init__(self) -> None:
        self.plans: LruCache[tuple[str, str | None, str], Plan] = LruCache(_MOST_PLAN_CHARACTERS)
        """The plan behind each handle, by its user, its scope and its name."""
        self._consultations = LruCache[tuple[str, str | None], Consultation](_MOST_CONSULTATIONS)
        self._lock = threading.Lock()

    @contextmanager
    def consultation(self, caller: Caller) -> Iterator[Consultation]:
        """One caller's calls take turns, since each builds on the last."""
        with self._lock:
            found = self._consultations.get_or_make((caller.user, caller.scope), Consultation)
        with found.lock:
            yield found
