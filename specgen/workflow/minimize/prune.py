"""Drop the proposals that no plan needs."""

from specgen.spec.spec import Spec
from specgen.workflow.minimize.rewriter import Rewriter


def prune(spec: Spec, rewriter: Rewriter) -> Spec:
    """What the team declared or an earlier build approved stays, used or not."""
    needed = {name for question in spec.questions for name in question.uses}
    needed |= {name for guard in spec.guards for name in (guard.action, *guard.uses)}
    needed |= {c.name for c in spec.components if rewriter.is_pinned(c)}
    needed |= {name for c in spec.controllers if c.name in needed for name in c.uses}
    unused = [c.name for c in spec.components if c.name not in needed]
    return spec.without_components(*unused) if unused else spec
