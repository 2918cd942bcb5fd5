"""Drop the proposals that no plan needs."""

from specgen.planning.bench import Bench
from specgen.spec.types import Spec


def prune(spec: Spec, _bench: Bench) -> Spec:
    """What the team declared or a reviewer approved stays, used or not."""
    needed = {name for question in spec.questions for name in question.uses}
    needed |= {c.name for c in spec.components if c.declared or c.approval}
    needed |= {name for c in spec.controllers if c.name in needed for name in c.uses}
    return spec.but(components=[c for c in spec.components if c.name in needed])
