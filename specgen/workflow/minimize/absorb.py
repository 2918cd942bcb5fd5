"""Inline a controller whose only call is in another controller."""

from dataclasses import replace

from specgen.spec.components import Controller
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, walk
from specgen.text.names import spoken
from specgen.workflow.minimize.folding import unfolded
from specgen.workflow.minimize.rewriter import Rewriter


def absorb(spec: Spec, rewriter: Rewriter) -> Spec:
    for name in [c.name for c in spec.controllers if not rewriter.is_pinned(c)]:
        inner = spec.component(name)
        assert isinstance(inner, Controller)
        callers = [
            caller
            for caller in spec.controllers
            if name in caller.uses
            for _ in range(_calls(rewriter.terms(caller.clause), name))
        ]
        if len(callers) == 1 and not rewriter.is_pinned(callers[0]):
            users = spec.users(name)
            if users and not any(_calls(rewriter.goals(question), name) for question in users):
                spec = _absorbed(spec, inner, callers[0], rewriter) or spec
    return spec


def _calls(terms: list[Term], name: str) -> int:
    return sum(isinstance(part, Compound) and part.name == name for part in walk(terms))


def _absorbed(spec: Spec, inner: Controller, outer: Controller, rewriter: Rewriter) -> Spec | None:
    part, whole = rewriter.clause(inner), rewriter.clause(outer)
    if not part or not whole or rewriter.is_called_by_rules(inner):
        return None
    # Its definition goes with it: a reviewer must still be told all that the clause does.
    told = outer.but(
        definition=f"{outer.definition} Within it, {spoken(inner.name)}: {inner.definition}",
        replaces=sorted({*outer.replaces, *inner.replaces, inner.name}),
    )
    # The head goes along, so that no new variable takes the name of one of its own.
    _, *body = unfolded([[*whole.inputs, whole.output], *whole.body], inner.name, part)
    grown = rewriter.defined(spec, told, replace(whole, body=body))
    if grown is None or inner.name in grown.uses:
        return None
    after = spec.without_components(inner.name).with_components(grown)
    after = after.with_components(
        *(c.but(uses=[n for n in c.uses if n != inner.name]) for c in after.controllers)
    )
    plans = {question.id: rewriter.goals(question) for question in spec.users(inner.name)}
    after, failed = rewriter.replanned(spec, after, plans)
    return None if failed else after
