"""Importing a team's tool and calling it."""

import importlib
import sys
import traceback
from collections.abc import Iterable, Sequence
from types import ModuleType
from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.provider import NotReady
from specgen.providers.python.discovery import TeamTool

_PACKAGE = "specgen_team_tools"


def invoke(name: str, tool: TeamTool, arguments: Sequence[Any], returns_rows: bool) -> Any:
    try:
        result = getattr(import_tool(tool), name)(*arguments)
        # A generator does its work, and raises, only as it is read.
        return list(result) if returns_rows and isinstance(result, Iterable) else result
    except NotImplementedError:
        raise NotReady(name) from None
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == str(tool.path)]
        where = f"tools/{tool.path.name}" + (f":{lines[-1]}" if lines else "")
        raise PlanError("tool-failed", f"{name} raised {error!r}.", where) from None


def import_tool(tool: TeamTool) -> ModuleType:
    sys.dont_write_bytecode = True  # tools/ is the team's, and a cache there could go stale
    # As a package, so that tools can share code with relative imports.
    package = sys.modules.setdefault(_PACKAGE, ModuleType(_PACKAGE))
    package.__path__ = [str(tool.path.parent)]
    return importlib.import_module(f"{_PACKAGE}.{tool.path.stem}")
