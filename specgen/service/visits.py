"""One admitted request: its caller, and the way to do work as that caller."""

from collections.abc import Callable
from dataclasses import dataclass, field

from starlette.requests import Request

from specgen.domain import Domain
from specgen.engine.caller import Caller
from specgen.engine.cancellation import Cancellation
from specgen.service.request_log import LogLine
from specgen.service.threads import Result, Threads

SCOPE_KEY = "specgen.visit"


@dataclass
class Visit:
    domain: Domain
    threads: Threads
    caller: Caller
    log: LogLine
    cancellation: Cancellation = field(default_factory=Cancellation)

    @staticmethod
    def of(request: Request) -> "Visit":
        visit: Visit = request.scope[SCOPE_KEY]
        return visit

    async def run(self, work: Callable[[Domain], Result]) -> Result:
        """`work` gets a view that can act as this caller alone."""
        user, scope = self.caller.user, self.caller.scope
        view = self.domain.for_caller(user, scope, cancellation=self.cancellation)
        return await self.threads.run(self.caller, lambda: work(view))
