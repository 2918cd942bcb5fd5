"""Making the components few. Each pass is a function from spec to spec that changes no result."""

from collections.abc import Callable, Sequence

from specgen.spec.spec import Spec
from specgen.workflow.minimize.absorb import absorb
from specgen.workflow.minimize.canonicalize import canonicalize
from specgen.workflow.minimize.fragments import name_fragments
from specgen.workflow.minimize.lift import lift
from specgen.workflow.minimize.merge import merge
from specgen.workflow.minimize.prune import prune
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.minimize.select import select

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
