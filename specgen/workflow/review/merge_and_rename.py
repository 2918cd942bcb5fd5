"""A reviewer's merge or new name. Every plan and controller that is affected follows."""

from specgen.diagnostics import PlanError, suggest
from specgen.planning.rejected_plans import plan_hash
from specgen.spec.components import Controller
from specgen.spec.plan import Plan
from specgen.spec.spec import Rejection, Spec
from specgen.spec.terms import Compound
from specgen.text.names import spoken
from specgen.workflow.minimize.goals import rebuilt
from specgen.workflow.minimize.merge_offers import merged
from specgen.workflow.minimize.naming import free
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.review.reviews import Entry


def merged_by_reviewer(spec: Spec, name: str, into: str, entry: Entry, rewriter: Rewriter) -> Spec:
    """Merge two controllers as the reviewer asks, unless a plan would fail or miss its answer."""
    others = {c.name: c for c in spec.controllers if c.name != name}
    twin, original = spec.component(name), others.get(into)
    if not isinstance(twin, Controller):
        return spec  # the same review turned it down
    if original is None:
        raise PlanError(
            "bad-decision", f"there is no other controller {into}.", hint=suggest(into, others)
        )
    original = original.but(words=list(dict.fromkeys([*original.words, *twin.words])))
    after = merged(spec, twin, original, rewriter)
    if after is None:
        message = f"{into} cannot take the place of {name}: a plan would fail, or miss its answer."
        raise PlanError("bad-decision", message)
    return entry.carried_over(spec, _superseded(after, twin, f"It was merged into {into}."))


def renamed_by_reviewer(spec: Spec, name: str, to: str, entry: Entry, rewriter: Rewriter) -> Spec:
    old = spec.component(name)
    if not isinstance(old, Controller):
        return spec
    if (usable := free(to, spec, rewriter)) != to:
        message = f"the name {to} is taken, or is not in snake_case."
        raise PlanError("bad-decision", message, hint=f"{usable} would do.")
    after = rewriter.renamed(spec, old.but(declared=""), to)
    new = after and after.component(to)
    if not after or not isinstance(new, Controller):
        raise PlanError("bad-decision", f"the glossary or rules/ calls {name} by that name.")
    # Questions find it by its words, where it has any.
    new = new.but(words=list(dict.fromkeys([*new.words, spoken(to)])) if new.words else [])
    after = after.with_components(new.but(approval=entry.approval(new.content_hash)))
    after = after.but(rejections=[_following(r, name, to, rewriter) for r in after.rejections])
    return entry.carried_over(spec, _superseded(after, old, f"It was renamed to {to}."))


def _following(rejection: Rejection, name: str, to: str, rewriter: Rewriter) -> Rejection:
    """A rejected plan stays rejected when a controller that it calls is renamed."""
    plan = rewriter.bench.engine.read_plan(rejection.plan) if rejection.plan else Plan()
    if name not in plan.functors:
        return rejection
    plan = Plan(rebuilt(plan.goals, lambda t: Compound(to, t.args) if t.name == name else t))
    return rejection.but(plan=plan.lines, also=[*rejection.also, plan_hash(plan)])


def _superseded(spec: Spec, old: Controller, reason: str) -> Spec:
    """Record the old controller as rejected, so that the glossary does not declare it again."""
    content = old.declared or old.content_hash
    gone = Rejection(kind="component", subject=old.name, hash=content, reason=reason)
    return spec.with_rejections(gone)
