"""Holding a sum in plain Prolog to the same rules as one in the kernel."""

from specgen.diagnostics import PlanError
from specgen.engine.checker.bindings import Bindings
from specgen.engine.kernel.values import Cells
from specgen.spec.terms import Compound, variables


def require_addable(goal: Compound, bindings: Bindings) -> None:
    match goal:
        case Compound("sum_list" | "sumlist") | Compound("aggregate_all", (Compound("sum"), *_)):
            for value in (bindings.get(variable) for variable in variables(goal)):
                if isinstance(value, Cells) and value.problem_of_adding:
                    raise PlanError.of(value.problem_of_adding)
