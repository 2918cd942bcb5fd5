"""Calling a team's Python tool, and holding what it returns to its interface."""

import importlib
import sys
import traceback
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from types import ModuleType
from typing import Any

from pydantic import TypeAdapter, ValidationError

from specgen.diagnostics import PlanError
from specgen.engine.team_tools import TeamTool
from specgen.spec.columns import Column
from specgen.spec.value_types import TYPES

_PACKAGE = "specgen_team_tools"


class Unwritten(Exception):
    """A run reached a skeleton that no one has implemented."""


def invoke(name: str, tool: TeamTool | None, arguments: Sequence[Any], many: bool) -> Any:
    if tool is None:
        raise Unwritten(name)
    try:
        result = getattr(_module(tool), name)(*arguments)
        # A generator does its work, and raises, only as it is read.
        return list(result) if many and isinstance(result, Iterable) else result
    except NotImplementedError:
        raise Unwritten(name) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(tool.path)]
        where = f"tools/{tool.path.name}" + (f":{lines[-1]}" if lines else "")
        raise PlanError("tool-failed", f"{name} raised {error!r}.", where) from None


def _module(tool: TeamTool) -> ModuleType:
    sys.dont_write_bytecode = True  # tools/ is the team's, and a cache there could go stale
    # As a package, so that tools can share code with relative imports.
    package = sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE))
    package.__path__ = [str(tool.path.parent)]
    return importlib.import_module(f"{_PACKAGE}.{tool.path.stem}")


def typed_cells(cells: Sequence[Any], value_type: str, what: str) -> list[Any]:
    """Values as the Python type that stands for `value_type`."""
    try:
        return _adapter(value_type).validate_python(cells)
    except ValidationError as error:
        wrong = error.errors()[0]["input"]
        raise PlanError("type", f"{what} should be {value_type}, and holds {wrong!r}.") from None


def typed_rows(name: str, returned: Any, columns: Sequence[Column]) -> list[tuple[Any, ...]]:
    if not isinstance(returned, list) or not all(isinstance(row, Mapping) for row in returned):
        raise PlanError("type", f"{name} should return rows, each a dict of column to value.")
    try:
        cells = [
            typed_cells([row[c.name] for row in returned], c.type, f"{c.name} from {name}")
            for c in columns
        ]
    except KeyError as error:
        hint = "To keep a row's other columns, return {**row, ...}."
        raise PlanError("type", f"{name} returned a row with no {error}.", hint=hint) from None
    return list(zip(*cells, strict=True))


@cache
def _adapter(value_type: str) -> TypeAdapter[list[Any]]:
    item: Any = TYPES[value_type].python | None
    return TypeAdapter(list[item])
