"""The team's tools/*.py: which skeletons they implement, found without running them."""

import ast
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.spec.components import Component


@dataclass(frozen=True)
class TeamTool:
    path: Path
    parameters: list[str]
    required: int
    is_written: bool
    """False while the body is still the skeleton's `raise NotImplementedError`."""


def find_tools(folder: Path) -> dict[str, TeamTool]:
    """Each public function of each file. One in a file of its own name wins over another."""
    tools: dict[str, TeamTool] = {}
    for path in _files(folder):
        for function in _functions(path):
            if function.name not in tools or function.name == path.stem:
                names = [a.arg for a in (*function.args.posonlyargs, *function.args.args)]
                required = len(names) - len(function.args.defaults)
                tools[function.name] = TeamTool(path, names, required, not _only_raises(function))
    return tools


def drift(component: Component, tool: TeamTool) -> str:
    """Why a function can no longer be called as this component, or nothing if it can."""
    wanted = [parameter.name for parameter in component.inputs]
    if tool.required <= len(wanted) <= len(tool.parameters):
        return ""
    return (
        f"tools/{tool.path.name}: {component.name} takes ({', '.join(tool.parameters)}),"
        f" and the spec now gives it ({', '.join(wanted)})."
    )


def mismatches(folder: Path, components: Iterable[Component]) -> list[str]:
    """Where the team's tools and the spec have come apart. The files are never touched."""
    tools = find_tools(folder)
    skeletons = {c.name: c for c in components if c.is_skeleton}
    problems = [drift(skeletons[name], tool) for name, tool in tools.items() if name in skeletons]
    serving = {tool.path for name, tool in tools.items() if name in skeletons}
    problems += [
        f"tools/{path.name} implements no skeleton of the spec, and is not used. Rename its"
        " function to a skeleton's name, or begin the file's name with _ if it is a helper."
        for path in _files(folder)
        if path not in serving
    ]
    return list(filter(None, problems))


def unwritten(components: Iterable[Component], tools: Mapping[str, TeamTool]) -> list[str]:
    written = {name for name, tool in tools.items() if tool.is_written}
    return [c.name for c in components if c.is_skeleton and c.name not in written]


def _files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*.py") if not path.name.startswith(("_", ".")))


def _functions(path: Path) -> Iterator[ast.FunctionDef]:
    try:
        module = ast.parse(path.read_bytes())
    except SyntaxError as error:
        where = f"{path}:{error.lineno or 1}"
        raise SpecgenError("bad-python", f"this is not valid Python: {error.msg}.", where) from None
    for node in module.body:
        if isinstance(node, ast.FunctionDef) and not node.name.startswith("_"):
            yield node


def _only_raises(function: ast.FunctionDef) -> bool:
    match function.body[1:] if ast.get_docstring(function) else function.body:
        case [ast.Raise(exc=ast.expr() as raised)]:
            return ast.unparse(raised).startswith("NotImplementedError")
    return False
