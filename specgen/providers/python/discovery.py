"""The team's tools/*.py: which skeletons they implement, found without running them."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from specgen.diagnostics import SpecgenError


@dataclass(frozen=True)
class NamedParameter:
    name: str
    annotation: ast.expr | None
    is_required: bool


@dataclass(frozen=True)
class TeamTool:
    path: Path
    parameters: list[str]
    required: int
    is_written: bool
    """False while the body is still the skeleton's `raise NotImplementedError`."""
    named: list[NamedParameter]
    """The parameters that can be given by keyword."""


def find_tools(folder: Path) -> dict[str, TeamTool]:
    """Each public function of each file. One in a file of its own name wins over another."""
    tools: dict[str, TeamTool] = {}
    for path in tool_files(folder):
        for function in _functions(path):
            known = tools.get(function.name)
            if known is None or known.path == path or function.name == path.stem:
                names = [a.arg for a in (*function.args.posonlyargs, *function.args.args)]
                required = len(names) - len(function.args.defaults)
                tools[function.name] = TeamTool(
                    path, names, required, not _only_raises(function), _named(function.args)
                )
    return tools


def tool_files(folder: Path) -> list[Path]:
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


def _named(arguments: ast.arguments) -> list[NamedParameter]:
    defaults = [*[None] * len(arguments.args), *arguments.defaults, *arguments.kw_defaults]
    parameters = [*arguments.args, *arguments.kwonlyargs]
    paired = zip(parameters, defaults[len(defaults) - len(parameters) :], strict=True)
    return [NamedParameter(p.arg, p.annotation, default is None) for p, default in paired]


def _only_raises(function: ast.FunctionDef) -> bool:
    match function.body[1:] if ast.get_docstring(function) else function.body:
        case [ast.Raise(exc=ast.expr() as raised)]:
            return ast.unparse(raised).startswith("NotImplementedError")
    return False
