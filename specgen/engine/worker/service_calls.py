"""One plan's calls to services: each made once, several at a time, and under a cap."""

import json
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

from specgen.apis.arguments import Arguments
from specgen.apis.replies import Row
from specgen.apis.service import NOT_FOUND, Budget
from specgen.diagnostics import PlanError
from specgen.engine.kernel.ownership import no_own_record
from specgen.engine.provider import Provider
from specgen.project.settings import Limits
from specgen.spec.components import Implemented
from specgen.telemetry.timings import timed


class ServiceCalls:
    def __init__(self, limits: Limits) -> None:
        self._budget, self._parallel = Budget(limits), limits.api_parallel
        self._replies: dict[tuple[str, str], list[Row]] = {}

    def read(
        self, provider: Provider, component: Implemented, calls: Sequence[Arguments]
    ) -> list[list[Row]]:
        """The rows of each call. The first that fails ends those that have not begun."""

        @timed("call", component.name)
        def read_one(arguments: Arguments) -> list[Row]:
            try:
                return provider.read(component, arguments, self._budget)
            except PlanError as error:
                # A caller must not be able to tell another's record from none.
                if component.is_scoped and error.diagnostic.code == NOT_FOUND:
                    raise no_own_record(component) from None
                raise

        keys = [(component.name, json.dumps(arguments, sort_keys=True)) for arguments in calls]
        new = {k: call for k, call in zip(keys, calls, strict=True) if k not in self._replies}
        self._budget.require(len(new))
        if len(new) > 1 and self._parallel > 1:
            with ThreadPoolExecutor(self._parallel) as pool:
                self._replies |= zip(new, pool.map(read_one, new.values()), strict=True)
        else:
            self._replies |= {key: read_one(arguments) for key, arguments in new.items()}
        return [self._replies[key] for key in keys]
