"""The predicate by which library.pl calls a controller that is not a clause."""

from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.interfaces import conformed
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import as_list, shown
from specgen.spec.components import Controller


def _python_tool(context: Context, name: Any, arguments: Any) -> Any:
    controller = context.components.get(name) if isinstance(name, str) else None
    if not isinstance(controller, Controller) or controller.clause:
        raise PlanError("unknown-predicate", f"there is no Python tool {shown(name)}.")
    inputs = conformed(context, controller, as_list(arguments, "the arguments"))
    return context.apply(controller, inputs)


PREDICATES = (Predicate("python_tool", _python_tool, "Apply {0} to {1}", tables=0, terms=2),)
