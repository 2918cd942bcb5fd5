"""Choose one plan for each question, among plans that mean the same, for the least total cost."""

from collections.abc import Iterator

from specgen.spec.components import Controller
from specgen.spec.questions import Question
from specgen.spec.reports.cost import component_cost, size
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound, Term, walk, write
from specgen.workflow.minimize.folding import folded, unfolded
from specgen.workflow.minimize.goals import Clause, Components, numbered
from specgen.workflow.minimize.rewriter import Rewriter
from specgen.workflow.minimize.solver import Option, solve
from specgen.workflow.minimize.wrappers import is_thin

_MOST_PLANS = 24
"""The most candidate plans that are considered for one question."""


def select(spec: Spec, rewriter: Rewriter) -> Spec:
    components = {component.name: component for component in spec.components}
    clauses = {c.name: clause for c in spec.controllers if (clause := rewriter.clause(c))}
    questions = rewriter.open_questions(spec.questions)
    choosing = {question.id for question in questions}
    fixed = {name for q in spec.questions if q.id not in choosing for name in q.uses}
    prices = {
        controller.name: component_cost(controller)
        for controller in spec.controllers
        if controller.name not in fixed and not rewriter.is_pinned(controller)
    }
    # Only a controller that knows nothing of the domain, or that no planner asked for, may go.
    optional = {
        c.name
        for c in spec.controllers
        if c.name in clauses and c.name in prices
        if c.fragment or is_thin(clauses[c.name], components)
    }
    plans = {
        q.id: _equal_plans(rewriter.goals(q), clauses, optional, components) for q in questions
    }

    def option(question: Question, goals: list[Term]) -> Option:
        cost = 0 if question.varied else size(map(write, goals))
        return Option(cost, frozenset(_needs(goals, components) & prices.keys()))

    while True:
        solution = solve([tuple(option(q, p) for p in plans[q.id]) for q in questions], prices)
        chosen = {q.id: plans[q.id][n] for q, n in zip(questions, solution.chosen, strict=True)}
        kept = fixed.union(*(_needs(goals, components) for goals in chosen.values()))
        for question in (q for q in questions if q.varied):
            free = [p for p in plans[question.id] if option(question, p).needs <= kept]
            chosen[question.id] = min(free, key=lambda goals: size(map(write, goals)))
        changed = {key: goals for key, goals in chosen.items() if goals is not plans[key][0]}
        after, failed = rewriter.replanned(spec, spec, changed)
        if not failed:
            had_a_choice = any(len(options) > 1 for options in plans.values())
            return after.but(selection_gap=solution.gap) if had_a_choice else after
        for key in failed:
            plans[key] = [goals for goals in plans[key] if goals is not chosen[key]]


def _equal_plans(
    goals: list[Term], clauses: dict[str, Clause], optional: set[str], components: Components
) -> list[list[Term]]:
    """The plan itself, then what folding and unfolding make of it, nearest first."""

    def neighbours(plan: list[Term]) -> Iterator[list[Term]]:
        for name, clause in clauses.items():
            yield from folded(plan, name, clause, components)
            if name in optional:
                yield unfolded(plan, name, clause)

    found, seen = [goals], {numbered(goals)}
    for plan in found:
        for other in neighbours(plan):
            if len(found) == _MOST_PLANS:
                return found
            if (key := numbered(other)) not in seen:
                seen.add(key)
                found.append(other)
    return found


def _needs(goals: list[Term], components: Components) -> set[str]:
    called = [components.get(part.name) for part in walk(goals) if isinstance(part, Compound)]
    return {name for c in called if isinstance(c, Controller) for name in (c.name, *c.uses)}
