"""The definition of a glossary term that gives none.

It is part of the term's approval hash, so this wording is frozen. People are shown a plainer one.
"""

from typing import Any

from specgen.spec.operators import in_words
from specgen.spec.terms import Compound, Var, write
from specgen.text.english import listed

_AGGREGATES = {
    "sum": "the total of",
    "avg": "the average of",
    "min": "the lowest",
    "max": "the highest",
    "median": "the median of",
    "count": "the number of values of",
    "count_distinct": "the number of different",
}


def describe_expression(term: Any) -> str:
    match term:
        case Compound("=", (name, "count")):
            return f"{write(name)} (the number of rows)"
        case Compound("=", (name, value)):
            return f"{write(name)} ({describe_expression(value)})"
        case Compound("asc" | "desc" as direction, (value,)):
            first = "highest" if direction == "desc" else "lowest"
            return f"{describe_expression(value)}, {first} first"
        case Compound("where", (value, condition)):
            return f"{describe_expression(value)} where {describe_filter(condition)}"
        case Compound(name, (value,)) if name in _AGGREGATES:
            return f"{_AGGREGATES[name]} {describe_expression(value)}"
    return write(term)


def describe_value(term: Any) -> str:
    if isinstance(term, list):
        return listed([describe_value(item) for item in term], "or") or "nothing"
    return "missing" if term is None else term.name if isinstance(term, Var) else write(term)


def describe_filter(term: Any, nested: bool = False) -> str:
    match term:
        case ["not", list(inner)]:
            return f"it is not so that {describe_filter(inner, nested=True)}"
        case ["and" | "or" as connective, *parts] if all(isinstance(p, list) for p in parts):
            text = f" {connective} ".join(describe_filter(part, nested=True) for part in parts)
            return f"({text})" if nested else text
        case [list(), *_]:
            return describe_filter(["and", *term], nested)
        case [left, right]:
            return f"{describe_expression(left)} is {describe_value(right)}"
        case ["between", left, low, high]:
            span = f"from {describe_value(low)} to {describe_value(high)}"
            return f"{describe_expression(left)} is {span}"
        case [str(operator), left, right]:
            relation = in_words(operator)
            return f"{describe_expression(left)} {relation} {describe_value(right)}"
    return write(term) if term else "anything holds"
