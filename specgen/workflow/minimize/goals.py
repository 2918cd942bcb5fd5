"""Goals as a flow of tables: what makes each variable, and which parts of a goal mean what."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.engine.checker.analysis import formulas
from specgen.engine.kernel.predicates import KERNEL
from specgen.spec.components import Component, Controller, Model
from specgen.spec.terms import Compound, Term, Var, map_leaves, variables, walk, write
from specgen.text.names import unused

ANSWER = Var("Answer")
JOINS = ("join", "left_join", "semi_join", "anti_join")

_FILTER_AT = {("filter", 3): 1, ("query_data", 4): 1, ("where", 2): 1, ("if", 3): 0}
_GROUPS_AT = {("summarize", 4): 1, ("top", 5): 3}

Components = Mapping[str, Component]


@dataclass(frozen=True)
class Clause:
    inputs: tuple[Term, ...]
    output: Term
    body: list[Term]


def makers(goals: Sequence[Term], components: Components) -> dict[Var, Compound]:
    """The goals that do nothing but compute one new variable, by that variable."""
    found: dict[Var, Compound] = {}
    seen: set[Var] = set()
    for goal in goals:
        match goal:
            case Compound(_, (*_, Var() as made)) if made not in seen and _is_pure(
                goal, components
            ):
                found[made] = goal
        seen.update(variables(goal))
    return found


def _is_pure(goal: Compound, components: Components) -> bool:
    if operation := KERNEL.get((goal.name, len(goal.args))):
        return bool(operation.outputs)
    component = components.get(goal.name)
    return bool(component and component.output and len(goal.args) == len(component.inputs) + 1)


def without_dead(goals: Sequence[Term], kept: Term, components: Components) -> list[Term]:
    """Remove the goals whose results are never read."""
    made = makers(goals, components)
    live, needed = [], set(variables(kept))
    for goal in reversed(goals):
        result = next((variable for variable, maker in made.items() if maker is goal), None)
        if result is None or result in needed:
            live.append(goal)
            needed.update(variables(goal))
    return live[::-1]


def substituted(term: Term, changes: Mapping[Any, Term]) -> Any:
    """With variables or atoms replaced."""
    return map_leaves(term, lambda x: changes.get(x, x) if isinstance(x, Var | str) else x)


def rebuilt(term: Term, change: Callable[[Compound], Term]) -> Any:
    """With each compound changed, innermost first."""
    if isinstance(term, list):
        return [rebuilt(part, change) for part in term]
    if isinstance(term, Compound):
        return change(Compound(term.name, tuple(rebuilt(part, change) for part in term.args)))
    return term


def with_argument(goal: Compound, place: int, value: Term) -> Compound:
    return Compound(goal.name, (*goal.args[:place], value, *goal.args[place + 1 :]))


def with_filters(term: Term, change: Callable[[Any], Any]) -> Any:
    def changed(goal: Compound) -> Term:
        place = _FILTER_AT.get((goal.name, len(goal.args)))
        return goal if place is None else with_argument(goal, place, change(goal.args[place]))

    return rebuilt(term, changed)


def with_groupings(term: Term, change: Callable[[Any], Any]) -> Any:
    def changed(goal: Compound) -> Term:
        place = _GROUPS_AT.get((goal.name, len(goal.args)))
        return goal if place is None else with_argument(goal, place, change(goal.args[place]))

    return rebuilt(term, changed)


def with_values(condition: Any, change: Callable[[Any], Any]) -> Any:
    """A filter with each constant that it compares with changed."""
    match condition:
        case ["and" | "or" | "not" as word, *parts] if all(isinstance(p, list) for p in parts):
            return [word, *(with_values(part, change) for part in parts)]
        case [list(), *_]:
            return [with_values(part, change) for part in condition]
        case [subject, *rest] if rest:
            head = [subject] if len(rest) == 1 else [subject, rest.pop(0)]
            return [*head, *(v if isinstance(v, Compound | Var) else change(v) for v in rest)]
    return condition


def constants(term: Term) -> list[Any]:
    """What the filters in a term compare with."""
    found: list[Any] = []
    with_filters(term, lambda condition: with_values(condition, found.append))
    return found


def is_knowledge(goal: Compound, components: Components) -> bool:
    """Whether a goal says something of the domain: a formula, a segment, a join or a controller."""
    is_controller = isinstance(components.get(goal.name), Controller)
    return is_controller or goal.name in JOINS or bool(formulas([goal]) or constants(goal))


def is_glue(goal: Compound, components: Components) -> bool:
    return goal.name in ("project", "query_data") or isinstance(components.get(goal.name), Model)


def comparable(term: Term) -> Any:
    """Sort the operands of `and`, `or` and products, so that equivalent terms compare equal."""

    def in_order(parts: Sequence[Term]) -> list[Term]:
        return sorted(parts, key=lambda part: write(map_leaves(part, _anonymous)))

    def ordered(condition: Any) -> Any:
        match condition:
            case ["and" | "or" | "not" as word, *parts] if all(isinstance(p, list) for p in parts):
                return [word, *in_order([ordered(part) for part in parts])]
        return condition

    def commuted(part: Compound) -> Term:
        return Compound("*", tuple(in_order(part.args))) if part.name == "*" else part

    return with_filters(rebuilt(term, commuted), ordered)


def _anonymous(leaf: Any) -> Any:
    return Var("_") if isinstance(leaf, Var) else leaf


def made_columns(term: Term) -> list[str]:
    """The names that `Name = Expression` gives in derive, summarize and project."""
    return list(dict.fromkeys(_made_columns(term)))


def _made_columns(term: Term) -> Iterator[str]:
    for goal in walk(term):
        if isinstance(goal, Compound) and goal.name in ("derive", "summarize", "project"):
            for item in (i for a in goal.args if isinstance(a, list) for i in a):
                match item:
                    case Compound("=", (str(name), _)):
                        yield name


def numbered(term: Term) -> str:
    """Text that is the same for two terms that differ only in their variables' names."""
    return write(substituted(term, {v: Var(f"V{n}") for n, v in enumerate(variables(term))}))


def apart(term: Term, taken: Term) -> dict[Var, Var]:
    """New names for the variables of `term`, which `taken` does not have."""
    names = {variable.name for variable in variables(taken)}
    fresh = {}
    for variable in (v for v in variables(term) if v.name != "_"):
        fresh[variable] = Var(unused(variable.name, names, ""))
        names.add(fresh[variable].name)
    return fresh
