"""Looking values up in remote tables, of which the value index holds only a sample."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from specgen.planning.bench import Bench
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.planning.tokens import tokenize
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.terms import Var, call

if TYPE_CHECKING:
    from specgen.data.value_index import Value

_LONGEST_VALUE = 8
_LONGEST_QUESTION = 100


def with_look_up(
    bench: Bench, request: Request, plan: Callable[[Request], Planned | None]
) -> Planned | None:
    """Plan a question. If that leaves a gap, look its phrases up at the source and plan again."""
    planned = plan(request)
    if not planned or planned.outcome or planned.readings or not request.spec.has_remote_tables:
        return planned
    tokens = tokenize(request.text)[:_LONGEST_QUESTION]
    phrases = {
        request.text[first.start : last.end]
        for start, first in enumerate(tokens)
        for last in tokens[start : start + _LONGEST_VALUE]
    }
    found, failures = _look_up(bench, request, phrases)
    if found:
        planned = plan(request) or planned
    return planned if planned.outcome else replace(planned, gaps=[*planned.gaps, *failures])


def is_absent(bench: Bench, request: Request, value: "Value") -> bool:
    """Whether the value's column is a text column of the data, and no row has the value there."""
    index = bench.values_for(request.caller)
    if value.table in bench.catalog.remote and not index.holds(value):
        found, failures = _look_up(bench, request, [value.text])
        return not failures and value not in found
    columns = (m.column(value.column) for m in bench.catalog.models if m.table == value.table)
    return any(c and c.type == "text" for c in columns) and not index.holds(value)


def _look_up(
    bench: Bench, request: Request, phrases: Collection[str]
) -> tuple[list["Value"], list[str]]:
    """The remote tables' values that the phrases spell, and why any table was not searched."""
    from specgen.data.value_index import Value

    found, failures = [], []
    for model in (model for model in request.spec.models if model.is_remote):
        if names := [column.name for column in model.columns if column.type == "text"]:
            plan = _search_plan(model.table, names, phrases)
            outcome = bench.run_unguarded(request.spec, plan, request.caller)
            for row in outcome.result.rows if outcome.result else []:
                found += [Value(model.table, n, v) for n, v in zip(names, row, strict=True) if v]
            if outcome.is_faulty:
                why = outcome.diagnostics[0].code
                failures.append(f"Only a sample of {model.table} was searched ({why}).")
    bench.values_for(request.caller).learn(found)
    return found, failures


def _search_plan(table: str, columns: Sequence[str], phrases: Collection[str]) -> Plan:
    """A plan that passes over a table once, and gives each matching value once."""
    wanted, found = Var("Wanted"), Var("Found")
    tests: dict[str, Any] = {n: ["in", call("lower", call("col", n)), wanted] for n in columns}
    cells: Any = [call("=", n, call("if", test, call("col", n), None)) for n, test in tests.items()]
    return Plan(
        [
            call("=", wanted, sorted({phrase.lower() for phrase in phrases})),
            call("query_data", table, ["or", *tests.values()], cells, found),
            call("distinct", found, ANSWER),
        ]
    )
