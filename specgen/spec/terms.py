"""Prolog terms as Python values, and their text. Reading text is SWI-Prolog's job.

Atoms are `str`, and the atoms `null`, `true` and `false` are None, True and False. The three texts
with those spellings are written in double quotes, so that they stay text.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from specgen.diagnostics import PlanError

_MOST_DIGITS = 250
"""SWI-Prolog's reader of JSON fails on a number of more than 255 characters."""
_TOO_LARGE = 10**_MOST_DIGITS


@dataclass(frozen=True)
class Var:
    name: str


@dataclass(frozen=True)
class Compound:
    name: str
    args: tuple["Term", ...]


Term: TypeAlias = bool | int | float | str | Var | Compound | Sequence["Term"] | None

CONS = "[|]"
_CONSTANTS = {None: "null", True: "true", False: "false"}
_COMPARISONS = ["=", "\\=", "==", "\\==", "<", ">", "=<", ">=", "=:=", "=\\=", "is"]
# name: (priority, highest priority on the left, highest on the right)
_INFIX = {
    ":-": (1200, 1199, 1199),
    ";": (1100, 1099, 1100),
    "->": (1050, 1049, 1050),
    ",": (1000, 999, 1000),
    **dict.fromkeys(_COMPARISONS, (700, 699, 699)),
    **dict.fromkeys(["+", "-"], (500, 500, 499)),
    **dict.fromkeys(["*", "/", "//", "mod"], (400, 400, 399)),
}
# Quoted, SWI-Prolog reads these as plain atoms and not as operators.
_WORD_OPERATORS = re.compile(
    "as|div|divmod|dynamic|discontiguous|initialization|is|meta_predicate|mod|module_transparent"
    "|multifile|public|rdiv|rem|table|tdiv|thread_initialization|thread_local|tnot|volatile|xor"
)
_PLAIN_ATOM = re.compile(r"[a-z][A-Za-z0-9_]*|!")
_ARGUMENT = 999


def call(name: str, *args: Term) -> Compound:
    return Compound(name, args)


def write(term: Term, priority: int = _ARGUMENT) -> str:
    """The text of a term, which SWI-Prolog reads back as the same term.

    >>> write(call("filter", Var("T"), [">", "city", "O'Fallon"], Var("Out")))
    "filter(T, [>, city, 'O\\\\'Fallon'], Out)"
    """
    match term:
        case None | bool():
            return _CONSTANTS[term]
        case int():
            return str(term)
        case float():
            return re.sub(r"^(-?\d+)e", r"\1.0e", repr(term))
        case str() if term in _CONSTANTS.values():
            return f'"{term}"'
        case str() if term in _COMPARISONS[:-1] and priority == _ARGUMENT:
            return term
        case str():
            return _atom(term)
        case Var(name):
            return name
        case Compound():
            return _compound(term, priority)
    return f"[{', '.join(map(write, term))}]"


def write_clause(head: Term, body: Sequence[Term]) -> str:
    goals = ",\n".join(f"    {write(goal)}" for goal in body)
    return f"{write(head)} :-\n{goals}."


def _atom(text: str) -> str:
    if _PLAIN_ATOM.fullmatch(text) and not _WORD_OPERATORS.fullmatch(text):
        return text
    escaped = "".join(
        f"\\{char}" if char in "\\'" else char if char.isprintable() else f"\\x{ord(char):x}\\"
        for char in text
    )
    return f"'{escaped}'"


def _compound(term: Compound, priority: int) -> str:
    match term:
        case Compound(name, (left, right)) if name in _INFIX:
            own, on_left, on_right = _INFIX[name]
            gap = "" if name == "," else " "
            text = f"{write(left, on_left)}{gap}{name} {write(right, on_right)}"
            return f"({text})" if own > priority else text
        case Compound("\\+", (goal,)):
            text = f"\\+ {write(goal, 900)}"
            return f"({text})" if priority < 900 else text
        case Compound("[|]", (head, tail)):
            return f"[{write(head)}|{write(tail)}]"
    return f"{_atom(term.name)}({', '.join(map(write, term.args))})"


def conjuncts(term: Term) -> list[Term]:
    match term:
        case Compound(",", (left, right)):
            return [*conjuncts(left), *conjuncts(right)]
    return [term]


def walk(term: Term) -> Iterator[Term]:
    """A term and every term inside it, left to right."""
    waiting = [term]
    while waiting:
        yield (part := waiting.pop())
        if isinstance(part, Compound):
            waiting += reversed(part.args)
        elif isinstance(part, list):
            waiting += reversed(part)


def map_leaves(term: Term, change: Callable[[Any], Any]) -> Any:
    if isinstance(term, Compound):
        return Compound(term.name, tuple(map_leaves(part, change) for part in term.args))
    if isinstance(term, list):
        return [map_leaves(part, change) for part in term]
    return change(term)


def variables(term: Term) -> list[Var]:
    return list(dict.fromkeys(part for part in walk(term) if isinstance(part, Var)))


def from_json(value: Any) -> Term:
    """Decode a term as prolog/json_terms.pl encodes it."""
    match value:
        case {"var": name}:
            return Var(name)
        case {"name": name, "args": args}:
            return Compound(name, tuple(map(from_json, args)))
        case list():
            return [from_json(item) for item in value]
    atomic: Term = value
    return atomic


def to_json(term: Term) -> Any:
    if isinstance(term, int) and abs(term) >= _TOO_LARGE:
        raise PlanError("number-limit", f"A number may have {_MOST_DIGITS} digits at most.")
    if isinstance(term, Var):
        return {"var": term.name}
    if isinstance(term, Compound):
        return {"name": term.name, "args": [to_json(part) for part in term.args]}
    return [to_json(part) for part in term] if isinstance(term, list) else term


def as_conjunction(goals: Sequence[str]) -> str:
    """Goals as one text. Each may end as a sentence would."""
    return ",\n".join(goal.strip().rstrip(",.") for goal in goals) + "." if goals else ""
