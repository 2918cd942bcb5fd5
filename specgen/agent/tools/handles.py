"""Tables between tool calls. A handle is a Prolog variable, kept with the plan that binds it.

No rows are kept, so a handle costs little and always reads current data. It is named by a hash of
its goals, so one from an earlier process is either the same table or unknown.
"""

import re
from collections.abc import Iterable

from specgen.agent.agent import Agent
from specgen.agent.tools.goals import merged
from specgen.agent.tools.tool_state import ToolState
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import Var
from specgen.text.names import digest, unused

_HANDLE = re.compile(r"Table_[0-9a-f]{8}")
_SUFFIX = re.compile(r"_[0-9a-f]{8}$")


class Handles:
    """One caller's handles. Those of any other are unknown here."""

    def __init__(self, state: ToolState, agent: Agent, caller: Caller) -> None:
        self._state, self._agent, self._caller = state, agent, caller

    def plan_for(self, handles: Iterable[str]) -> Plan:
        """The goals that bind these handles, each once and in an order that runs."""
        return merged([self._plan_of(handle) for handle in handles])

    def add(self, earlier: Plan, plan: Plan) -> str:
        """Make a handle for the Answer of `plan`, which runs after `earlier`."""
        suffix = digest(plan.lines)[:8]
        handle = f"Table_{suffix}"

        def unique(variable: Var) -> Var:
            if variable == ANSWER:
                return Var(handle)
            is_handle = _HANDLE.fullmatch(variable.name)
            return variable if is_handle else Var(f"{variable.name}__{suffix}")

        self._state.keep_plan(self._agent, self._caller, handle, earlier + plan.renamed(unique))
        return handle

    def _plan_of(self, handle: str) -> Plan:
        if (plan := self._state.plan(self._agent, self._caller, handle)) is None:
            raise SpecgenError(
                "unknown-table",
                f"{handle[:60]!r} is not the handle of a table. It may have expired, or be from "
                "another server.",
                hint="Call the tool that gives the table, and pass the `table` of its result.",
            )
        return plan


def handles_in(plan: Plan) -> list[str]:
    return [variable.name for variable in plan.variables if _HANDLE.fullmatch(variable.name)]


def standalone(plan: Plan) -> Plan:
    """The plan with plain names in place of its handles, so that it runs anywhere.

    >>> from specgen.spec.terms import call
    >>> standalone(Plan([call("distinct", Var("Table_0a1b2c3d"), Var("Table"))]))
    <Plan distinct(Table2, Table).>
    """
    names = {v: v.name for v in plan.variables if not _SUFFIX.search(v.name)}
    for variable in (v for v in plan.variables if v not in names):
        names[variable] = unused(_SUFFIX.sub("", variable.name).rstrip("_"), names.values(), "")
    return plan.renamed(lambda variable: Var(names[variable]))
