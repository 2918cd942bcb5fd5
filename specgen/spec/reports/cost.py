"""The one cost that minimizing lowers, counted in symbols that someone must read."""

from collections.abc import Iterable

from specgen.spec.components import Component, Controller
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols

REVIEW = 30
"""The cost of any component, whose name and definition a reviewer must agree to."""
WRITING = 120
"""The further cost of a skeleton, which someone must write and test."""


def size(goals: Iterable[str]) -> int:
    """How many names, values, variables and operators there are in some Prolog.

    >>> size(["filter(Loans, [>=, days, 2.5], Late)", "X = 'St. Ives'"])
    9
    """
    return len(symbols(goals))


def component_cost(component: Component) -> int:
    clause = component.clause if isinstance(component, Controller) else ""
    return REVIEW + WRITING * component.is_skeleton + size([clause])


def total_cost(spec: Spec) -> int:
    plans = sum(size(question.plan) for question in spec.questions if not question.varied)
    return plans + sum(map(component_cost, spec.components))
