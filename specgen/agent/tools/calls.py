"""Calling components from Python. Each call extends a plan, which runs when rows are read."""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date, time
from functools import cached_property
from typing import Any, TypeVar, overload

from specgen.agent.agent import Agent
from specgen.charts.chart import Chart
from specgen.diagnostics import SpecgenError, suggest
from specgen.engine.outcome import Outcome, Rows
from specgen.spec.terms import Term, Var, call, write
from specgen.spec.value_types import TYPES

Row = TypeVar("Row")
_numbers = itertools.count()


class Table(Sequence[Row]):
    """A component's rows, each a dict. Passing it to another component fetches nothing."""

    def __init__(self, agent: Callable[[], Agent], goals: list[str], variable: Var) -> None:
        self._agent, self._goals, self._variable = agent, goals, variable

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
        return f"<Table {self._variable.name} of {', '.join(self._goals)}>"

    @cached_property
    def _rows(self) -> list[Any]:
        _, result = _run(self._agent(), self._goals, self._variable)
        parsers = [TYPES[name].from_text if name in TYPES else None for name in result.types]
        return [
            {
                n: parse(c) if parse and c else c
                for n, parse, c in zip(result.columns, parsers, row, strict=True)
            }
            for row in result.rows
        ]


def call_component(agent: Callable[[], Agent], name: str, arguments: Sequence[Any]) -> Any:
    spec = agent().spec
    component = spec.component(name)
    if component is None:
        hint = suggest(name, (c.name for c in spec.components))
        raise SpecgenError("unknown-component", f"There is no component {name}.", hint=hint)
    earlier = [goal for a in arguments if isinstance(a, Table) for goal in a._goals]
    result = Var(f"T{next(_numbers)}")
    terms = [*map(_term, arguments), *[result] * bool(component.output)]
    goals = [*dict.fromkeys(earlier), write(call(name, *terms))]
    if component.output is None:
        chart, rows = _run(agent(), goals, True)[0].charts[-1]
        return Chart(chart=chart, columns=rows.columns, rows=rows.rows, row_count=rows.row_count)
    if component.output.type == "table":
        return Table[Any](agent, goals, result)
    values = _run(agent(), goals, result)[1].rows
    parse = TYPES[component.output.type].from_text
    value = values[0][0] if values else None
    return parse(value) if parse and value else value


def _term(value: Any) -> Term:
    if isinstance(value, Table):
        return value._variable
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, str) or not isinstance(value, Sequence):
        plain: Term = value
        return plain
    if value and isinstance(value[0], Mapping):
        header = list(value[0])
        return [header, *([_term(row.get(name)) for name in header] for row in value)]
    return [_term(item) for item in value]


def _run(agent: Agent, goals: list[str], answer: Term) -> tuple[Outcome, Rows]:
    most = agent.folder.settings.limits.python_rows
    outcome = agent.run([*goals, f"Answer = {write(answer)}"], most)
    if outcome.waits_for:
        raise NotImplementedError(agent.reply(outcome, "plan").result)
    if outcome.result is None:
        raise SpecgenError.of(outcome.diagnostics[0])
    if outcome.result.row_count > most:
        raise SpecgenError(
            "row-limit", f"The table has over {most:,} rows.", hint="Raise limits.python_rows."
        )
    return outcome, outcome.result
