"""The terms of the logic: literals, the conditions built on them, and their text."""

from collections.abc import Iterator, Mapping

from specgen.spec.terms import Compound, Term, Var, call, write

COMPARISONS = {
    "<": "is less than",
    ">": "is more than",
    "=<": "is at most",
    ">=": "is at least",
    "=": "is",
    "\\=": "is not",
}
MISSING = "?"
"""The placeholder for an unknown value."""
NUMERIC = ("number", "day")
"""The sorts whose members are numbers, and not entities."""


def show(term: Term) -> str:
    """
    >>> show(call("obl", negated(call("pay", "Zoë", 3))))
    "obl(~pay('Zoë', 3))"
    """
    match term:
        case Compound("~", (inner,)):
            return f"~{show(inner)}"
        case Compound("obl" | "perm" | "if" | "add" | "remove" as name, parts):
            return f"{name}({', '.join(map(show, parts))})"
    return write(term)


def is_negative(literal: Term) -> bool:
    return isinstance(literal, Compound) and literal.name == "~"


def negated(literal: Term) -> Term:
    return arguments(literal)[0] if is_negative(literal) else call("~", literal)


def atom_of(literal: Term) -> Term:
    return negated(literal) if is_negative(literal) else literal


def name_of(atom: Term) -> str:
    if isinstance(atom, Compound):
        return atom.name
    return atom if isinstance(atom, str) else write(atom)


def arguments(atom: Term) -> tuple[Term, ...]:
    return atom.args if isinstance(atom, Compound) else ()


def atom_from(name: str, *parts: Term) -> Term:
    return call(name, *parts) if parts else name


def is_comparison(condition: Term) -> bool:
    return isinstance(condition, Compound) and condition.name in COMPARISONS


def lacks_value(atom: Term) -> bool:
    return MISSING in arguments(atom)


def atoms(condition: Term) -> Iterator[Term]:
    match condition:
        case Compound("~" | "obl" | "perm" | "if", parts):
            for part in parts:
                yield from atoms(part)
        case _ if not is_comparison(condition):
            yield condition


def in_mode(mode: str, literal: Term) -> Term:
    """The query for a conclusion of this mode."""
    return literal if mode == "c" else call("obl" if mode == "o" else "perm", literal)


def match(pattern: Term, atom: Term) -> Mapping[Term, Term] | None:
    """The values of the pattern's variables, if it matches the ground atom."""
    if name_of(pattern) != name_of(atom) or len(arguments(pattern)) != len(arguments(atom)):
        return None
    bound: dict[Term, Term] = {}
    for wanted, found in zip(arguments(pattern), arguments(atom), strict=True):
        if wanted == Var("_"):
            continue
        if (bound.setdefault(wanted, found) if isinstance(wanted, Var) else wanted) != found:
            return None
    return bound
