"""Which controllers only wrap other predicates, so that a plan may as well call those itself."""

from specgen.spec.components import Controller
from specgen.spec.terms import Compound, Term, Var, walk
from specgen.text.english import stems
from specgen.workflow.minimize.goals import Clause, Components, is_glue, is_knowledge

_PLAIN = ("filter", "summarize", "count", "exists", "distinct", "order", "top", "limit")
_AGGREGATES = ("count", "count_distinct", "sum", "avg", "min", "max", "median", "stddev")


def is_thin(clause: Clause, components: Components) -> bool:
    """Whether a clause holds no domain knowledge, which a reviewer should see under its own name.

    It may call one controller, whose knowledge stays named. How two of them fit together is
    knowledge, and so is an aggregate of aggregates.
    """
    goals = [goal for goal in clause.body if isinstance(goal, Compound)]
    calls = [goal for goal in goals if isinstance(components.get(goal.name), Controller)]
    return (
        len(goals) == len(clause.body)
        and len(calls) <= 1
        and sum(goal.name == "summarize" for goal in goals) <= 1
        and all(
            _passes_on(goal) if goal in calls else _is_plain(goal, components) for goal in goals
        )
    )


def _passes_on(goal: Compound) -> bool:
    """It gives the controller no value of its own."""
    return all(isinstance(argument, Var) or argument == [] for argument in goal.args)


def _is_plain(goal: Compound, components: Components) -> bool:
    is_known = goal.name in _PLAIN or is_glue(goal, components)
    parts = (part for part in walk([*goal.args]) if isinstance(part, Compound))
    return is_known and not is_knowledge(goal, components) and all(map(_says_nothing_new, parts))


def _says_nothing_new(part: Term) -> bool:
    """`total_amount = sum(amount)` repeats its column. `revenue = sum(amount)` defines a term."""
    match part:
        case Compound("=", (str(name), Compound(function, (str(column),)))):
            return function in _AGGREGATES and not set(stems(name)).isdisjoint(stems(column))
        case Compound("=", (_, value)):
            return value == "count"
    return isinstance(part, Compound) and part.name in ("asc", "desc", *_AGGREGATES)
