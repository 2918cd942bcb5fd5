"""A controller's definition, worded from its clause."""

from collections.abc import Sequence

from specgen.spec.components import Controller
from specgen.spec.english import frozen, phrases
from specgen.spec.terms import Compound, Term, Var
from specgen.text.names import spoken


def stated_by_clause(controller: Controller, body: Sequence[Term]) -> str:
    term = spoken(controller.name).capitalize()
    match body:
        case [Compound("filter", (_, condition, _))] if not isinstance(condition, Var):
            rows = spoken(controller.inputs[0].name)
            return f"The rows of {rows} where {phrases.describe_filter(condition)}."
        case [Compound("derive" | "summarize", (*_, [Compound("=", (_, formula))], _))]:
            return f"{term} is {phrases.describe_expression(formula)}."
    return f"{term}, as its clause computes it."


def shown_definition(controller: Controller, body: Sequence[Term]) -> str:
    """The stored definition, unless it is in the frozen wording, which has Prolog in it."""
    match body:
        case [Compound("filter", (_, condition, _))]:
            ending = f" where {frozen.describe_filter(condition)}."
        case [Compound("derive" | "summarize", (*_, [Compound("=", (_, formula))], _))]:
            ending = f" is {frozen.describe_expression(formula)}."
        case _:
            return controller.definition
    is_frozen = controller.definition.endswith(ending)
    return stated_by_clause(controller, body) if is_frozen else controller.definition
