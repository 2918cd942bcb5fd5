"""Replace a proposed controller by an existing one whose clause is the same but for names."""

from specgen.design.evidence import rechecked
from specgen.planning.bench import Bench
from specgen.spec.terms import Compound, Term, Var, conjuncts, map_leaves, variables, write
from specgen.spec.types import Controller, Spec


def merge(spec: Spec, bench: Bench) -> Spec:
    """The twin is left unused, for `prune`. Skeletons have no body to compare."""
    defined = sorted(
        (c for c in spec.controllers if c.clause), key=lambda c: not (c.approval or c.declared)
    )
    if all(controller.approval or controller.declared for controller in defined):
        return spec
    first_with: dict[str, Controller] = {}
    for controller in defined:
        original = first_with.setdefault(_shape(controller, bench), controller)
        if original is not controller and not (controller.approval or controller.declared):
            spec = _redirected(spec, controller.name, original.name, bench)
    return spec


def _shape(controller: Controller, bench: Bench) -> str:
    clauses = _renamed(bench.engine.read(controller.clause), controller.name, "self")
    numbers = {variable: Var(f"V{index}") for index, variable in enumerate(variables(clauses))}
    return write(map_leaves(clauses, lambda leaf: numbers.get(leaf, leaf)))


def _redirected(spec: Spec, old: str, new: str, bench: Bench) -> Spec:
    users = spec.users(old)
    plans = [_renamed(bench.engine.read(", ".join(q.plan)), old, new) for q in users]
    moved = [
        question.but(plan=[write(goal) for term in plan for goal in conjuncts(term)])
        for question, plan in zip(users, plans, strict=True)
    ]
    merged = rechecked(spec, moved, bench)
    # The original's interface may ask for more than the twin's did.
    still_works = all(merged.question(q.id).status == q.status for q in users)
    return merged if still_works else spec


def _renamed(terms: list[Term], old: str, new: str) -> list[Term]:
    def rename(term: Term) -> Term:
        if isinstance(term, Compound):
            return Compound(new if term.name == old else term.name, tuple(map(rename, term.args)))
        return term

    return [rename(term) for term in terms]
