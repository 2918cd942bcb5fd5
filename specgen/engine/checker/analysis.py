"""What a plan's parse tree shows: its score, its formulas, and how its components connect."""

from collections.abc import Iterator, Sequence

from specgen.engine.checker.checker import Checker
from specgen.engine.kernel.predicates import KERNEL
from specgen.spec.terms import Compound, Term, Var, variables, walk, write

_ARITHMETIC = ("+", "-", "*", "/", "//", "**", "mod")


def evaluation(checker: Checker, asserts: bool) -> float:
    """The paper's score, from the plan and not from the word of the model that wrote it."""
    if checker.diagnostics:
        return 0.0
    return round(1.0 - 0.2 * asserts - 0.4 * bool(checker.header_as_row), 1)


def formulas(goals: Sequence[Term]) -> list[str]:
    return list(dict.fromkeys(write(found) for goal in goals for found in _formulas(goal, False)))


def _formulas(term: Term, is_computed: bool) -> Iterator[Term]:
    if not isinstance(term, Compound | list):
        return
    if isinstance(term, Compound):
        # Outside `is` and the kernel's lists, `Key-Value` is only a pair. `today - 7` is a date.
        is_pair = term.name == "-" and not is_computed
        is_date = term.name in ("+", "-") and "today" in walk(term)
        if term.name in _ARITHMETIC and not is_pair and not is_date:
            yield term
            return
        is_computed |= term.name in ("is", "=") or (term.name, len(term.args)) in KERNEL
    for part in term.args if isinstance(term, Compound) else term:
        yield from _formulas(part, is_computed)


def flow(goals: Sequence[Term], uses_by_goal: Sequence[Sequence[str]]) -> list[str]:
    """Which component's rows reach which, through any number of kernel calls."""
    made_by: dict[Var, list[str]] = {}
    edges: list[str] = []
    for goal, uses in zip(goals, uses_by_goal, strict=True):
        mentioned = variables(goal)
        feeding = [name for variable in mentioned for name in made_by.get(variable, [])]
        if uses:
            *inner, called = uses
            edges += [f"{name} -> {called}" for name in (*feeding, *inner) if name != called]
            feeding = [called]
        for variable in mentioned:
            made_by.setdefault(variable, feeding)
    return sorted(set(edges))
