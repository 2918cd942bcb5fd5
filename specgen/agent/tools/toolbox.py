"""The domain as tools for another agent. A component's call is a plan like any other."""

from collections.abc import Callable
from functools import partial
from weakref import WeakKeyDictionary

from specgen.agent.agent import Agent
from specgen.agent.keeper import HeldAgent
from specgen.agent.tools.goals import component_goal
from specgen.agent.tools.handles import Handles, handles_in, standalone
from specgen.agent.tools.results import MOST_ROWS, ROW_CHARACTERS, TEXT_CHARACTERS, tool_result
from specgen.agent.tools.tool_state import ToolState
from specgen.diagnostics import PlanError, SpecgenError
from specgen.emit.schemas import definitions
from specgen.emit.task_tools import task_definitions
from specgen.engine.caller import Caller
from specgen.engine.library import ASSERTS
from specgen.engine.outcome import Outcome
from specgen.files.text_files import read_text
from specgen.planning.request import Background
from specgen.project.templates import Templates
from specgen.spec.components import Component, Model
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.spec import Spec
from specgen.spec.tasks import Task
from specgen.spec.terms import Compound, Var, call
from specgen.spec.tools import Definition, Json, Tool, clipped, norm_definitions
from specgen.text.english import listed

_DEFINITIONS = WeakKeyDictionary[Agent, list[tuple[Definition, Component | None]]]()
"""A server looks its tools up for every call, and an agent's spec never changes."""


class Toolbox:
    def __init__(self, held: HeldAgent, state: ToolState, caller: Caller) -> None:
        self._held, self._state, self._caller = held, state, caller

    def of(self, toolset: str) -> list[Tool]:
        toolsets = {"components": self.tools, "tasks": self.task_tools}
        if toolset not in toolsets:
            hint = f"Give {listed(list(toolsets), 'or')}."
            raise SpecgenError("bad-value", f"There is no toolset {toolset}.", hint=hint)
        return toolsets[toolset]()

    def tools(self) -> list[Tool]:
        with self._held() as agent:
            offered, settings = _DEFINITIONS.get(agent), agent.folder.settings
            if offered is None:
                offered = _DEFINITIONS[agent] = definitions(agent.spec)
        general = {"ask": self._ask, "run_plan": self._run_plan, "read_guide": self._read_guide}
        general |= {d.name: partial(self._consult, d.name) for d in norm_definitions()}
        return [
            self._tool(d, partial(self._call, d, component) if component else general[d.name])
            for d, component in offered
            # Every other tool would let its caller compose a plan of its own.
            if d.name == "ask" or not settings.approved_plans_only
        ]

    def task_tools(self) -> list[Tool]:
        with self._held() as agent:
            spec = agent.spec
        return [self._tool(d, partial(self._run_task, t)) for d, t in task_definitions(spec)]

    def _tool(self, definition: Definition, function: Callable[[Agent, Json], Json]) -> Tool:
        def run(arguments: Json) -> Json:
            with self._held() as agent:
                return function(agent, arguments)

        return Tool.running(definition, run)

    def _run_task(self, task: Task, agent: Agent, arguments: Json) -> Json:
        if task not in agent.spec.tasks:
            message = f"A build has changed the task {task.name}."
            raise SpecgenError("stale", message, hint="List the tools again.")
        reply, outcome = agent.run_task(task, arguments, self._caller)
        return tool_result(reply.but(action=[]), outcome)

    def _consult(self, tool: str, agent: Agent, arguments: Json) -> Json:
        from specgen.agent.norms import reply_from
        from specgen.norms.consulting.results import Evidence

        found = self._state.consult(self._caller, partial(agent.norms.call, tool, arguments))
        result = {"status": "answered", "result": clipped(str(found), ROW_CHARACTERS)}
        if not isinstance(found, Evidence):
            return result
        return tool_result(reply_from([found], "plan"), None) | result

    def _ask(self, agent: Agent, arguments: Json) -> Json:
        background = Background(replies=agent.replies_of(self._caller))
        reply, outcome = agent.ask(arguments["question"], self._caller, background)
        explanation = clipped(reply.explanation, TEXT_CHARACTERS)
        return tool_result(reply, outcome) | {"explanation": explanation}

    def _run_plan(self, agent: Agent, arguments: Json) -> Json:
        try:
            plan = agent.read_plan(arguments["plan"])
        except PlanError as error:
            outcome = Outcome(diagnostics=[error.diagnostic])
            return tool_result(agent.wording.of_outcome(outcome, "plan"), outcome)
        return self._run(agent, plan, handles_in(plan), MOST_ROWS)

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
        if operation := component.operation:
            named = zip(operation.offered_arguments, values, strict=True)
            values = [{argument.name: value for argument, value in named if value is not None}]
        given = list(zip(component.inputs, values, strict=True))
        inputs = [Var(value) if parameter.type == "table" else value for parameter, value in given]
        tables = [value for parameter, value in given if parameter.type == "table"]
        goals = [component_goal(component, inputs, ANSWER)]
        if component.output is None:
            goals.append(call("=", ANSWER, inputs[0]))  # A view's result is the table that it drew.
        # A table's own rows are a step on the way to an answer, and would only fill the context.
        is_step = isinstance(component, Model) or (component.output and component.output.extends)
        return self._run(agent, Plan(goals), tables, 0 if is_step else MOST_ROWS)

    def _run(self, agent: Agent, plan: Plan, tables: list[str], most_rows: int) -> Json:
        handles = Handles(self._state, agent, self._caller)
        earlier = handles.plan_for(tables)
        outcome = agent.run(earlier + plan, self._caller, max(most_rows, 1))
        reply = agent.reply_to(outcome, self._caller).but(action=standalone(outcome.plan).lines)
        if not most_rows and reply.status == "answered":
            reply = reply.but(result="The rows are not listed. To see some, use run_plan.")
        result = tool_result(reply, outcome, most_rows)
        if _is_reusable(outcome):
            result["table"] = handles.add(earlier, _without_views(plan, agent.spec))
        return result


def _is_reusable(outcome: Outcome) -> bool:
    """Whether Answer is one table, whose goals can go before any plan's without changing it.

    Rows made of a plan's many solutions have no types. Asserted facts would mix with later ones.
    """
    if outcome.result is None or set(outcome.result.types) <= {"any"}:
        return False
    return outcome.plan.names.isdisjoint(ASSERTS)


def _without_views(plan: Plan, spec: Spec) -> Plan:
    views = {"visualize_map", *(view.name for view in spec.views)}
    return Plan(goal for goal in plan if not (isinstance(goal, Compound) and goal.name in views))
