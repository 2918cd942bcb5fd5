"""The provider of the actions that domain.yaml declares, or that a planner has proposed."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from specgen.diagnostics import PlanError, SpecgenError
from specgen.engine.caller import Caller
from specgen.engine.provider import Provider
from specgen.files.yaml_files import load_yaml
from specgen.providers.action.declaration import SUPPLIED, action_controller, checked_action
from specgen.providers.python.discovery import TeamTool, find_tools
from specgen.spec.components import Controller, Implemented
from specgen.spec.interfaces import is_reserved
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec

if TYPE_CHECKING:
    from specgen.apis.arguments import Arguments
    from specgen.apis.service import Performance


class ActionProvider(Provider):
    kind = "action"

    def declared(self, spec: Spec, reserved: Collection[str]) -> Iterator[Controller]:
        for name, entry in self.folder.settings.actions.items():
            try:
                if spec.component(name) or is_reserved(name, reserved):
                    raise PlanError("bad-action", "this name is taken.", hint="Choose another.")
                action = action_controller(name, entry, self._tools.get(name))
                yield checked_action(action, spec, has_apis=bool(self.folder.settings.apis))
            except PlanError as error:
                where, problem = load_yaml(self.folder.settings_file), error.diagnostic
                message = f"{name}: {problem.message}"
                raise SpecgenError(
                    problem.code, message, where.where("actions", name), problem.hint
                ) from None

    def has_effect(self, component: Implemented) -> bool:
        return True

    def is_ready(self, component: Implemented) -> bool:
        tool = self._tools.get(component.name)
        return tool is not None and tool.is_written and not _misfit(component, tool)

    def why_not_ready(self, component: Implemented) -> str:
        if (tool := self._tools.get(component.name)) and (problem := _misfit(component, tool)):
            return problem
        command = f"specgen implement {self.folder.root} {component.name}"
        return f"The action {component.name} is not implemented yet. Start it with: {command}"

    def perform_for(
        self, caller: Caller, component: Implemented, arguments: "Arguments", key: str
    ) -> "Performance":
        from specgen.apis.service import Performance
        from specgen.providers.action.process import Call, perform_apart

        if not self.is_ready(component):
            return Performance("not_sent", self.why_not_ready(component))
        assert component.operation is not None
        call = Call(self._tools[component.name], component.operation, arguments, caller, key)
        return perform_apart(call, self.folder.settings.limits.seconds)

    def describe(self, component: Implemented) -> list[str]:
        assert component.operation is not None
        rules = [str(rule) for rule in component.operation.ownership]
        effect = "A Python function, for the team to write. It has an effect."
        return [effect, *(rules or ["Every caller may call it."])]

    def drift(self, spec: Spec) -> Iterator[Finding]:
        for action in (
            c for c in spec.controllers if c.is_action and c.is_skeleton and c.name in self._tools
        ):
            if problem := _misfit(action, self._tools[action.name]):
                yield Finding.on_component(spec, action.name, code="tool-drift", message=problem)

    @cached_property
    def _tools(self) -> dict[str, TeamTool]:
        return find_tools(self.folder.tools)


def _misfit(action: Implemented, tool: TeamTool) -> str:
    """Why a function cannot be called as this action, or nothing. Arguments go by name."""
    assert action.operation is not None
    wanted = [argument.name for argument in action.operation.arguments]
    taken = [parameter.name for parameter in tool.named if parameter.name not in SUPPLIED]
    needed = {parameter.name for parameter in tool.named if parameter.is_required}
    if needed - {*SUPPLIED} <= {*wanted} <= {*taken}:
        return ""
    return (
        f"tools/{tool.path.name}: {action.name} takes ({', '.join(taken)}),"
        f" and the spec now gives it ({', '.join(wanted)})."
    )
