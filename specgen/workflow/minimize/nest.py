"""Make a controller call another whose steps or formula it spells out, so that those stand once."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from specgen.spec.components import Controller
from specgen.spec.reports.cost import size
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, Var, call, walk, write
from specgen.workflow.minimize.folding import folded
from specgen.workflow.minimize.goals import (
    Clause,
    Components,
    apart,
    comparable,
    constants,
    made_columns,
    rebuilt,
    substituted,
    with_argument,
)
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.minimize.wrappers import is_thin


def nest(spec: Spec, rewriter: Rewriter) -> Spec:
    components = {component.name: component for component in spec.components}
    # A fragment is only a candidate, which `select` must stay free to drop.
    written = (c for c in spec.controllers if not c.fragment)
    clauses = {c.name: clause for c in written if (clause := rewriter.clause(c))}
    for outer, inner in permutations((c for c in spec.controllers if c.name in clauses), 2):
        whole, part = clauses[outer.name], clauses[inner.name]
        if rewriter.is_pinned(outer) or outer.name in inner.uses or is_thin(part, components):
            continue
        for body in (
            *_with_steps(whole, inner.name, part, components),
            *_with_formula(whole, inner.name, part),
        ):
            is_shorter = size(map(write, body)) < size(map(write, whole.body))
            if is_shorter and (
                after := _redefined(spec, outer, replace(whole, body=body), rewriter)
            ):
                return nest(after, rewriter)
    return spec


def _with_steps(
    whole: Clause, name: str, part: Clause, components: Components
) -> Iterator[list[Term]]:
    """The body with a call for the part's goals, whatever it names the columns that those make."""
    ours, theirs = made_columns(whole.body), made_columns(part.body)
    mentioned = {word for word in walk(whole.body) if isinstance(word, str)}
    head = [*whole.inputs, whole.output]
    for start in range(len(ours) - len(theirs) + 1 if theirs else 1):
        names = {a: b for a, b in zip(ours[start:], theirs, strict=False) if a != b}
        if mentioned.isdisjoint(names.values()):
            yield from folded(substituted(whole.body, names), name, part, components, head)


def _with_formula(whole: Clause, name: str, part: Clause) -> Iterator[list[Term]]:
    """The body with a call for the formula of a part that adds one column to each row."""
    match part:
        case Clause(
            (Var() as rows,),
            output,
            [Compound("derive", (source, [Compound("=", (str(column), formula))], result))],
        ) if (source, result) == (rows, output) and column not in walk(whole.body):
            wanted = write(comparable(formula))
        case _:
            return
    (extended,) = apart(Var("Extended"), [*whole.inputs, whole.output, *whole.body]).values()
    for place, goal in enumerate(whole.body):
        if isinstance(goal, Compound) and goal.name in ("summarize", "project"):
            shorter = rebuilt(
                goal, lambda term: column if write(comparable(term)) == wanted else term
            )
            # On the right of a filter, a column's name would be read as a value.
            if shorter != goal and column not in constants(shorter):
                steps = [call(name, goal.args[0], extended), with_argument(shorter, 0, extended)]
                yield [*whole.body[:place], *steps, *whole.body[place + 1 :]]


def _redefined(spec: Spec, old: Controller, clause: Clause, rewriter: Rewriter) -> Spec | None:
    """None if the clause no longer makes a column that the interface promises."""
    new = rewriter.defined(spec, old, clause)
    return rewriter.redirected(spec, old, new) if new else None
