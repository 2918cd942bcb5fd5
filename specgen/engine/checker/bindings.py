"""What the checker knows of a plan's variables: a relation, a value, or only that there is one."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from specgen.diagnostics import PlanError
from specgen.engine.kernel.literals import is_table
from specgen.engine.kernel.relation import UNKNOWN, Relation, Unknown
from specgen.spec.terms import CONS, Compound, Term, Var, map_leaves, variables, walk

Bindings = dict[Var, Any]
_HEADER = Unknown()


def mentions(term: Term) -> Counter[Var]:
    return Counter(part for part in walk(term) if isinstance(part, Var) and part.name != "_")


def input_values(goal: Compound, terms: Sequence[Term], bindings: Bindings) -> list[Any]:
    for variable in variables(list(terms)):
        if variable not in bindings:
            message = f"{variable.name} has no value yet where {goal.name} needs one."
            hint = "An earlier goal must bind it. If it is meant as text, put it in 'quotes'."
            raise PlanError("unbound", message, hint=hint)
    values = map_leaves(list(terms), lambda leaf: bindings[leaf] if isinstance(leaf, Var) else leaf)
    # `[Header|Rows]` put together again from parts that only a run knows.
    return [UNKNOWN if isinstance(v, Compound) and v.name == CONS else v for v in values]


def bind(pattern: Term, value: Any, bindings: Bindings) -> None:
    if isinstance(pattern, Var) and pattern.name != "_":
        bindings.setdefault(pattern, value)
    if isinstance(value, Relation) and isinstance(pattern, Compound) and pattern.name == CONS:
        bind(pattern.args[0], _HEADER, bindings)
    bind_unknown(pattern, bindings)


def bind_output(pattern: Term, value: Any, bindings: Bindings) -> None:
    if isinstance(pattern, Var) and isinstance(bindings.get(pattern), Relation):
        hint = "A Prolog variable is bound once: give the result a new name."
        raise PlanError("rebound", f"{pattern.name} already holds a table.", hint=hint)
    bind(pattern, value, bindings)


def bind_unknown(term: Term, bindings: Bindings) -> None:
    for variable in mentions(term):
        bindings.setdefault(variable, UNKNOWN)


def has_header(term: Term, bindings: Bindings) -> bool:
    """Whether a list is a table's header followed by its rows."""
    match term:
        case Compound("[|]", (Var() as first, _)):
            return bindings.get(first) is _HEADER
    value = bindings.get(term) if isinstance(term, Var) else term
    # A literal list of texts alone may be rows with no header.
    is_literal = is_table(value) and not all(isinstance(cell, str | list) for cell in walk(value))
    return is_literal or isinstance(value, Relation)
