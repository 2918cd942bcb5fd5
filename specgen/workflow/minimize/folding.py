"""Two rewrites that keep a plan's meaning: goals into a call of a controller, and back."""

from collections.abc import Iterator, Sequence

from specgen.spec.terms import Compound, Term, Var, call, variables, write
from specgen.workflow.minimize.goals import (
    ANSWER,
    Clause,
    Components,
    apart,
    comparable,
    makers,
    substituted,
    without_dead,
)


def folded(
    goals: Sequence[Term], name: str, clause: Clause, components: Components, kept: Term = ANSWER
) -> Iterator[list[Term]]:
    """The plan with a call in place of the clause's goals, for each place where they stand."""
    patterns = makers(clause.body, components)
    if len(patterns) != len(clause.body) or clause.output not in patterns:
        return
    made = makers(goals, components)

    def fits(pattern: Term, term: Term, given: dict[Var, Term]) -> bool:
        match pattern, term:
            case Var(), Var() if pattern in patterns and pattern not in given:
                given[pattern] = term
                return term in made and fits(
                    _without_result(patterns[pattern]), _without_result(made[term]), given
                )
            case Var(), _ if pattern in given or pattern not in patterns:
                return write(given.setdefault(pattern, term)) == write(term)
            case Compound(), Compound() if pattern.name == term.name:
                return fits([*pattern.args], [*term.args], given)
            case list(), list() if len(pattern) == len(term):
                return all(fits(a, b, given) for a, b in zip(pattern, term, strict=True))
        return not isinstance(pattern, Var) and write(pattern) == write(term)

    for result, goal in made.items():
        given: dict[Var, Term] = {}
        is_match = goal.name == patterns[clause.output].name and fits(clause.output, result, given)
        if is_match and all(variable in given for variable in variables([*clause.inputs])):
            called = call(name, *substituted([*clause.inputs], given), result)
            steps = [called if step is goal else step for step in goals]
            yield without_dead(steps, kept, components)


def _without_result(goal: Compound) -> Term:
    same = comparable(goal)
    return Compound(same.name, same.args[:-1])


def unfolded(goals: Sequence[Term], name: str, clause: Clause) -> list[Term]:
    """The plan with the clause's own goals in place of each call of it."""
    head = [*clause.inputs, clause.output]
    steps: list[Term] = []
    for goal in goals:
        is_call = isinstance(goal, Compound) and (goal.name, len(goal.args)) == (name, len(head))
        if is_call and len(variables(head)) == len(head) and all(isinstance(a, Var) for a in head):
            assert isinstance(goal, Compound)
            given = dict(zip(head, goal.args, strict=True))
            steps += substituted(clause.body, {**apart(clause.body, [*goals, *steps]), **given})
        else:
            steps.append(goal)
    return steps
