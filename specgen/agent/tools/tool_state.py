"""What is kept from one tool call to the next, apart for each user and scope."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from specgen.caches import LruCache
from specgen.engine.caller import Caller

if TYPE_CHECKING:
    from specgen.agent.agent import Agent
    from specgen.norms.consulting.session import State
    from specgen.records import Record
    from specgen.spec.plan import Plan

NormsCall: TypeAlias = "Callable[[State | None], tuple[Record, State]]"
"""From the state that the last call left, its result and the next state. It changes nothing."""

_MOST_PLAN_CHARACTERS = 2_000_000
_MOST_CONSULTATIONS = 10_000


@dataclass
class _Consultation:
    """The theory that a caller has opened, and what they have told it."""

    state: "State | None" = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class ToolState:
    """In this process. Threads may share it. What has gone longest unused is dropped first."""

    def __init__(self) -> None:
        self._plans: LruCache[tuple[str, str | None, str], Plan] = LruCache(_MOST_PLAN_CHARACTERS)
        self._consultations = LruCache[tuple[str, str | None], _Consultation](_MOST_CONSULTATIONS)
        self._lock = threading.Lock()

    def plan(self, agent: "Agent", caller: Caller, handle: str) -> "Plan | None":
        return self._plans.get((caller.user, caller.scope, handle))

    def keep_plan(self, agent: "Agent", caller: Caller, handle: str, plan: "Plan") -> None:
        self._plans.put((caller.user, caller.scope, handle), plan, len(str(plan)))

    def consult(self, caller: Caller, call: NormsCall) -> "Record":
        """One caller's calls take turns, since each builds on the last."""
        with self._lock:
            kept = self._consultations.get_or_make((caller.user, caller.scope), _Consultation)
        with kept.lock:
            found, kept.state = call(kept.state)
        return found
