"""Making the components few. Each pass is a function from spec to spec that changes no result."""

from collections.abc import Callable, Sequence

from specgen.design.minimize.absorb import absorb
from specgen.design.minimize.canonicalize import canonicalize
from specgen.design.minimize.fragments import name_fragments
from specgen.design.minimize.lift import lift
from specgen.design.minimize.merge import merge
from specgen.design.minimize.prune import prune
from specgen.design.minimize.rewriter import Rewriter
from specgen.design.minimize.select import select
from specgen.spec.types import Spec

Pass = Callable[[Spec, Rewriter], Spec]

AFTER_A_SEED: tuple[Pass, ...] = (canonicalize, merge, lift, prune)
# What plans repeat is only known at the end. Deciding earlier would depend on the seeds' order.
AT_THE_END: tuple[Pass, ...] = (*AFTER_A_SEED, name_fragments, select, prune, absorb)

_MOST_ROUNDS = 8


def minimize(spec: Spec, rewriter: Rewriter, passes: Sequence[Pass] = AT_THE_END) -> Spec:
    """Run the passes until they change nothing: one's result may be another's chance."""
    for _ in range(_MOST_ROUNDS):
        before = spec
        for step in passes:
            spec = step(spec, rewriter)
        if spec == before:
            break
    return spec
