"""Calling components from Python. Each call extends a plan, which runs when rows are read."""

import itertools
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, overload

from specgen.agent.agent import Agent
from specgen.agent.keeper import HeldAgent
from specgen.agent.tools.goals import component_goal, merged
from specgen.agent.wording import chart_of
from specgen.diagnostics import SpecgenError, suggest
from specgen.engine.caller import Caller
from specgen.engine.outcome import Outcome, Rows
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import Term, Var, call
from specgen.spec.value_types import TYPES

Row = TypeVar("Row")
_numbers = itertools.count()


class Table(Sequence[Row]):
    """A component's rows, each a dict. Passing it to another component fetches nothing."""

    def __init__(self, held: HeldAgent, caller: Caller, plan: Plan, variable: Var) -> None:
        self._held, self._caller, self._plan, self._variable = held, caller, plan, variable
        self._fetched: list[Any] | None = None

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Row]: ...
    def __getitem__(self, index: int | slice) -> Row | Sequence[Row]:
        return self._rows[index]

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Row]:
        return iter(self._rows)

    def __repr__(self) -> str:
        return f"<Table {self._variable.name} of {', '.join(self._plan.lines)}>"

    @property
    def _rows(self) -> list[Any]:
        # On Python 3.11, a cached_property would have all tables fetch in turn.
        if self._fetched is None:
            self._fetched = self._fetch()
        return self._fetched

    def _fetch(self) -> list[Any]:
        with self._held() as agent:
            _, result = _run(agent, self._caller, self._plan, self._variable)
        return [
            {n: _parsed(c, t) for n, t, c in zip(result.columns, result.types, row, strict=True)}
            for row in result.rows
        ]


def call_component(held: HeldAgent, caller: Caller, name: str, arguments: Sequence[Any]) -> Any:
    with held() as agent:
        return _call(held, agent, caller, name, arguments)


def _call(
    held: HeldAgent, agent: Agent, caller: Caller, name: str, arguments: Sequence[Any]
) -> Any:
    spec = agent.spec
    component = spec.component(name)
    if component is None:
        hint = suggest(name, (c.name for c in spec.components))
        raise SpecgenError("unknown-component", f"There is no component {name}.", hint=hint)
    if component.is_action:
        given: Any = arguments[0] if len(arguments) == 1 else arguments or {}
        return agent.proposer.act(name, given, caller, {})
    earlier = merged([a._plan for a in arguments if isinstance(a, Table)])
    inputs = [a._variable if isinstance(a, Table) else a for a in arguments]
    result = Var(f"T{next(_numbers)}")
    plan = earlier + Plan([component_goal(component, inputs, result)])
    if component.output is None:
        return chart_of(*_run(agent, caller, plan, True)[0].charts[-1])
    if component.output.type == "table":
        return Table[Any](held, caller, plan, result)
    values = _run(agent, caller, plan, result)[1].rows
    return _parsed(values[0][0], component.output.type) if values else None


def _parsed(cell: Any, value_type: str) -> Any:
    """A date or a time that Python cannot hold, such as a source's `infinity`, stays text."""
    parse = TYPES[value_type].from_text if value_type in TYPES else None
    try:
        return parse(cell) if parse and cell else cell
    except ValueError:
        return cell


def _run(agent: Agent, caller: Caller, plan: Plan, answer: Term) -> tuple[Outcome, Rows]:
    most = agent.folder.settings.limits.python_rows
    outcome = agent.run(plan + Plan([call("=", ANSWER, answer)]), caller, most)
    if outcome.waits_for:
        raise NotImplementedError(agent.wording.of_outcome(outcome, "plan").result)
    if outcome.result is None:
        raise SpecgenError.of(outcome.diagnostics[0])
    if outcome.result.row_count > most:
        raise SpecgenError(
            "row-limit", f"The table has over {most:,} rows.", hint="Raise limits.python_rows."
        )
    return outcome, outcome.result
