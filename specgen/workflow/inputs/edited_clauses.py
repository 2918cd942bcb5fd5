"""Checking the clauses that were edited by hand in spec.yaml."""

from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.spec.spec import Spec


def with_sound_clauses(spec: Spec, bench: Bench, where: str) -> Spec:
    """spec.yaml can be edited by hand, so a clause may not be what it claims."""
    for controller in (c for c in spec.controllers if c.clause and not c.is_approved):
        try:
            spec = spec.with_components(bench.engine.tidy(controller))
        except PlanError as error:
            raise PlanError.of(error.diagnostic.at(f"{where}, in {controller.name}")) from None
    return spec
