"""Making the set of components smaller. Each pass is a function from spec to spec."""

from specgen.design.minimize.merge import merge
from specgen.design.minimize.prune import prune
from specgen.planning.bench import Bench
from specgen.spec.types import Spec

PASSES = (merge, prune)


def minimize(spec: Spec, bench: Bench) -> Spec:
    for step in PASSES:
        spec = step(spec, bench)
    return spec
