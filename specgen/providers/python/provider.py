"""Matching the spec's skeletons with the functions in tools/. The files are never changed."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.caller import Caller
from specgen.engine.provider import NotReady, Provider
from specgen.providers.python.discovery import TeamTool, find_tools, tool_files
from specgen.providers.python.invocation import invoke
from specgen.spec.components import Implemented, Model
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec


class PythonProvider(Provider):
    kind = "python"

    def is_ready(self, component: Implemented) -> bool:
        return component.name in self._tools and self._tools[component.name].is_written

    def why_not_ready(self, component: Implemented) -> str:
        start = "Start it"
        if isinstance(component, Model):
            start = f"Put its rows in data/{component.table}.csv and build again, or start it"
        command = f"specgen implement {self.folder.root} {component.name}"
        return (
            f"{component.name} is a skeleton that is not implemented yet. {start} with: {command}"
        )

    def has_effect(self, component: Implemented) -> bool:
        """A tool that domain.yaml has marked is never called again, even before the next build."""
        return component.name in self.folder.settings.actions

    def describe(self, component: Implemented) -> list[str]:
        return ["A Python skeleton, for the team to write."]

    def call(self, component: Implemented, arguments: Sequence[Any], caller: Caller) -> Any:
        tool = self._tools.get(component.name)
        if tool is None:
            raise NotReady(component.name)
        if problem := _wrong_arity(component, tool):
            raise PlanError("tool-drift", problem)
        output = component.output
        if not output.one_row:
            return invoke(component.name, tool, arguments, output.type == "table")
        record = invoke(component.name, tool, arguments, returns_rows=False)
        return [] if record is None else [record]

    def drift(self, spec: Spec) -> Iterator[Finding]:
        used = set()
        for skeleton in (c for c in spec.implemented if c.is_skeleton and c.name in self._tools):
            tool = self._tools[skeleton.name]
            used.add(tool.path)
            if skeleton.is_action:
                continue
            if problem := _wrong_arity(skeleton, tool) or _wrong_order(spec, skeleton, tool):
                yield Finding.on_component(spec, skeleton.name, code="tool-drift", message=problem)
        for path in (path for path in tool_files(self.folder.tools) if path not in used):
            message = (
                f"tools/{path.name} implements no skeleton of the spec, and is not used. Rename its"
                " function to a skeleton's name, or begin the file's name with _ if it is a helper."
            )
            yield Finding(code="unused-tool", message=message)

    @cached_property
    def _tools(self) -> dict[str, TeamTool]:
        return find_tools(self.folder.tools)


def _wrong_arity(component: Implemented, tool: TeamTool) -> str:
    """Why a function can no longer be called as this component, or nothing if it can."""
    wanted = [parameter.name for parameter in component.inputs]
    if tool.required <= len(wanted) <= len(tool.parameters):
        return ""
    return (
        f"tools/{tool.path.name}: {component.name} takes ({', '.join(tool.parameters)}),"
        f" and the spec now gives it ({', '.join(wanted)})."
    )


def _wrong_order(spec: Spec, component: Implemented, tool: TeamTool) -> str:
    """Arguments go by position, so any name will do but that of another argument or table."""
    wanted = [parameter.name for parameter in component.inputs]
    meaningful = {*wanted, *(model.table for model in spec.models)}
    for taken, given in zip(tool.parameters, component.inputs, strict=False):
        if taken in meaningful - {given.name, given.table}:
            where = f"tools/{tool.path.name}: {component.name}"
            return f"{where} takes {taken} where the spec now gives it {given.name}."
    return ""
