"""Minimizing the components. Each pass maps a spec to a spec, and changes no result."""

from collections.abc import Callable, Sequence

from specgen.spec.spec import Spec
from specgen.workflow.minimize.absorb import absorb
from specgen.workflow.minimize.canonicalize import canonicalize
from specgen.workflow.minimize.combine import combine
from specgen.workflow.minimize.fragments import name_fragments
from specgen.workflow.minimize.lift import lift
from specgen.workflow.minimize.merge import merge
from specgen.workflow.minimize.nest import nest
from specgen.workflow.minimize.prune import prune
from specgen.workflow.minimize.reuse import reuse
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.minimize.select import select

Pass = Callable[[Spec, Rewriter], Spec]

AFTER_A_SEED: tuple[Pass, ...] = (reuse, canonicalize, merge, lift, prune)
# What plans repeat is only known at the end. Deciding earlier would depend on the seeds' order.
AT_THE_END = (*AFTER_A_SEED, nest, name_fragments, select, prune, absorb, combine)

_MOST_ROUNDS = 8


def minimize(spec: Spec, rewriter: Rewriter, passes: Sequence[Pass] = AT_THE_END) -> Spec:
    """Run the passes to a fixed point, since one pass can enable another."""
    for _ in range(_MOST_ROUNDS):
        before = spec
        for step in passes:
            spec = step(spec, rewriter)
        if spec == before:
            break
    return spec
