"""The domain as tools for another agent. A component's call is a plan like any other."""

import json
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import partial
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from specgen.agent.agent import Agent
from specgen.agent.reply import Reply
from specgen.agent.tools.handles import Handles, handles_in, standalone, words
from specgen.emit.schemas import definitions
from specgen.engine.library import ASSERTS
from specgen.engine.outcome import ROUTINE_FINDINGS, Outcome
from specgen.files.text_files import read_text
from specgen.project.templates import Templates
from specgen.spec.columns import Parameter
from specgen.spec.components import Component, Model
from specgen.spec.spec import Spec
from specgen.spec.terms import Term, Var, call, write
from specgen.spec.tools import Definition, Json, Tool, clipped, norm_definitions

if TYPE_CHECKING:
    from specgen.norms.consulting.session import State

_MOST_ROWS = 100
_ROW_CHARACTERS = 20_000
_TEXT_CHARACTERS = 4_000
_ANSWER = Var("Answer")


class Toolbox:
    def __init__(
        self,
        agent: Callable[[], Agent],
        held: Callable[[], AbstractContextManager[Agent]],
        turn: AbstractContextManager[Any],
    ) -> None:
        self._agent, self._held, self._turn = agent, held, turn
        self._handles = Handles()
        self._consulted: State | None = None

    def tools(self) -> list[Tool]:
        general = {"ask": self._ask, "run_plan": self._run_plan, "read_guide": self._read_guide}
        general |= {d.name: partial(self._consult, d.name) for d in norm_definitions()}
        return [
            self._tool(d, partial(self._call, d, component) if component else general[d.name])
            for d, component in definitions(self._agent().spec)
        ]

    def _tool(self, definition: Definition, function: Callable[[Agent, Json], Json]) -> Tool:
        def in_turn(arguments: Json) -> Json:
            with self._turn:
                return function(self._agent(), arguments)

        def beside_others(arguments: Json) -> Json:
            with self._held() as agent:
                return function(agent, arguments)

        # A question touches no handle, and may wait long for a model.
        return Tool.running(definition, beside_others if function == self._ask else in_turn)

    def _consult(self, tool: str, agent: Agent, arguments: Json) -> Json:
        from specgen.agent.norms import reply_from
        from specgen.norms.consulting.results import Evidence

        found, self._consulted = agent.norms.call(tool, arguments, self._consulted)
        result = {"status": "answered", "result": clipped(str(found), _ROW_CHARACTERS)}
        if not isinstance(found, Evidence):
            return result
        return _bounded(reply_from([found], "plan"), _MOST_ROWS) | result

    def _ask(self, agent: Agent, arguments: Json) -> Json:
        reply = agent.ask(arguments["question"])
        explanation = clipped(reply.explanation, _TEXT_CHARACTERS)
        return _bounded(reply, _MOST_ROWS) | {"explanation": explanation}

    def _run_plan(self, agent: Agent, arguments: Json) -> Json:
        return self._run(agent, arguments["plan"], handles_in(arguments["plan"]), _MOST_ROWS)

    def _read_guide(self, agent: Agent, _: Json) -> Json:
        rules = "\n".join(map(read_text, agent.folder.rules))
        templates = Templates(agent.folder.templates)
        templates.leave_out(agent.folder.settings.privacy.private)
        guide = templates.render("prompts/guide.md", spec=agent.spec, rules=rules)
        return {"status": "answered", "result": guide}

    def _call(
        self, definition: Definition, component: Component, agent: Agent, arguments: Json
    ) -> Json:
        values = [arguments[name] for name in definition.schema["properties"]]
        given = list(zip(component.inputs, values, strict=True))
        inputs = [_term(parameter, value) for parameter, value in given]
        tables = [value for parameter, value in given if parameter.type == "table"]
        if component.output is None:
            goals = [call(component.name, *inputs), call("=", _ANSWER, inputs[0])]
        else:
            goals = [call(component.name, *inputs, _ANSWER)]
        # A table's own rows are a step on the way to an answer, and would only fill the context.
        is_step = isinstance(component, Model) or (component.output and component.output.extends)
        plan = f"{', '.join(map(write, goals))}."
        return self._run(agent, plan, tables, 0 if is_step else _MOST_ROWS)

    def _run(self, agent: Agent, plan: str, tables: list[str], most_rows: int) -> Json:
        earlier = self._handles.goals_for(tables)
        outcome = agent.run("".join(f"{goal}. " for goal in earlier) + plan, max(most_rows, 1))
        if earlier and any(problem.code == "syntax" for problem in outcome.diagnostics):
            outcome = agent.run(plan)  # for the position in the text that its writer sees
        reply = agent.reply(outcome, "plan").but(action=standalone(outcome.plan.lines))
        if not most_rows and outcome.result:
            reply = reply.but(result="The rows are not listed. To see some, use run_plan.")
        result = _bounded(reply, most_rows)
        if _is_reusable(outcome):
            own = _without_views(outcome.plan.lines[len(earlier) :], agent.spec)
            result["table"] = self._handles.add(earlier, own)
        return result


def _term(parameter: Parameter, value: Any) -> Term:
    match parameter.type:
        case "table":
            return Var(value)
        # JSON Schema counts 3.0 as an integer, and Prolog does not.
        case "integer":
            return int(value)
        case "list[integer]":
            return [int(item) for item in value]
    plain: Term = value
    return plain


def _is_reusable(outcome: Outcome) -> bool:
    """Whether Answer is one table, whose goals can go before any plan's without changing it.

    Rows made of a plan's many solutions have no types. Asserted facts would mix with later ones.
    """
    if outcome.result is None or set(outcome.result.types) <= {"any"}:
        return False
    return not any(word in ASSERTS for goal in outcome.plan.lines for word in words(goal))


def _without_views(goals: Sequence[str], spec: Spec) -> list[str]:
    views = {"visualize_map", *(view.name for view in spec.views)}
    return [goal for goal in goals if goal.partition("(")[0] not in views]


def _bounded(reply: Reply, most_rows: int) -> Json:
    result: Json = {"status": reply.status, "result": clipped(reply.result, _TEXT_CHARACTERS)}
    findings = [
        f for f in reply.findings if f not in reply.result and not f.startswith(ROUTINE_FINDINGS)
    ]
    if reply.status == "answered":
        rows = _within(reply.rows[:most_rows], _ROW_CHARACTERS)
        truncated = len(rows) < reply.row_count
        result |= {
            "columns": reply.columns,
            "rows": rows,
            "row_count": reply.row_count,
            "truncated": truncated,
        }
        if truncated and most_rows:
            cut = f"Only the first {len(rows):,} of {reply.row_count:,} rows are listed."
            findings.insert(0, cut)
    charts = [{"chart": chart.chart, "columns": chart.columns} for chart in reply.charts]
    lists: Json = {"findings": findings, "action": reply.action, "charts": charts}
    for key, items in lists.items():
        if items:
            kept = _within(items, _TEXT_CHARACTERS)
            result[key] = kept if len(kept) == len(items) else [*kept, "[cut]"]
    return result


def _within(items: Sequence[Any], characters: int) -> list[Any]:
    """As many whole items, from the first, as fit in so many characters of JSON."""
    sizes = accumulate(len(json.dumps(item, ensure_ascii=False)) for item in items)
    return [item for item, size in zip(items, sizes, strict=True) if size <= characters]
