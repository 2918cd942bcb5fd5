"""The order in which planners are tried, both in a build and for a user's question."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from specgen.planning.approved_only import ApprovedOnly
from specgen.planning.bench import Bench
from specgen.planning.change_requests import ChangeRequests
from specgen.planning.look_up import with_look_up
from specgen.planning.one_meaning import with_one_meaning
from specgen.planning.planner import Planned, Planner
from specgen.planning.recall.planner import Recall
from specgen.planning.request import Request

if TYPE_CHECKING:
    from specgen.planning.builtin.planner import BuiltinPlanner


class Planners:
    """Recall comes first. Then comes the model if one is named, and otherwise the built-in planner.

    The caller runs the model's turn itself, since a build sends a seed's questions together.
    """

    def __init__(self, bench: Bench, has_model: bool) -> None:
        self._bench, self._has_model = bench, has_model
        self.recall = Recall(bench)
        self._approved_only: ApprovedOnly | None = None

    def plan(self, request: Request) -> Planned | None:
        """Return None when it is the model's turn."""
        if request.is_for_a_build:
            return self._plan(request)
        return with_one_meaning(self._bench, request, self._plan)

    def _plan(self, request: Request) -> Planned | None:
        if self._bench.settings.approved_plans_only and not request.is_for_a_build:
            self._approved_only = self._approved_only or ApprovedOnly(self.recall, request.spec)
            return self._approved_only.plan(request)
        if self._has_model:
            return self._first_result(request)
        return with_look_up(self._bench, request, self._first_result)

    @cached_property
    def builtin(self) -> "BuiltinPlanner":
        # A recalled question does not wait for the grammar to be imported.
        from specgen.planning.builtin.planner import BuiltinPlanner

        return BuiltinPlanner(self._bench, self._bench.settings.glossary)

    def _in_order(self) -> Iterator[Planner]:
        yield self.recall
        if not self._has_model:
            yield ChangeRequests(self._bench)
            yield self.builtin

    def _first_result(self, request: Request) -> Planned | None:
        return next(filter(None, (planner.plan(request) for planner in self._in_order())), None)
