"""Expressions, filters and values in English."""

from typing import Any

from specgen.spec.english.relative_dates import relative_day
from specgen.spec.operators import in_words
from specgen.spec.terms import CONS, Compound, Var
from specgen.text.calendar_words import MONTHS, WEEKDAYS, date_in_words
from specgen.text.english import listed
from specgen.text.names import spoken
from specgen.text.periods import span

AGGREGATES = {
    "sum": "total",
    "avg": "average",
    "min": "lowest",
    "max": "highest",
    "median": "median",
    "stddev": "standard deviation of",
    "count": "number of values of",
    "count_distinct": "number of different",
}
PERIODS = {
    "week_start": "week",
    "month_start": "month",
    "quarter_start": "quarter",
    "day_name": "weekday",
    "date": "day",
}
NAMED_NUMBERS = {"month": MONTHS, "weekday": WEEKDAYS}
_ARITHMETIC = {
    "+": "plus",
    "-": "minus",
    "*": "times",
    "/": "divided by",
    "//": "divided, without the remainder, by",
    "mod": "modulo",
    "**": "to the power of",
}
_FUNCTIONS = {
    "abs": "{0} without its sign",
    "across": "{0}, whatever its {1}",
    "add_months": "{0} plus {1} months",
    "asc": "{0}, lowest first",
    "ceiling": "{0} rounded up",
    "coalesce": "{0}, or else {1}",
    "concat": "{0} followed by {1}",
    "desc": "{0}, highest first",
    "floor": "{0} rounded down",
    "greatest": "the greater of {0} and {1}",
    "lag": "the previous {0}",
    "lead": "the next {0}",
    "least": "the lesser of {0} and {1}",
    "lower": "{0} in lower case",
    "quantile": "the {1} quantile of {0}",
    "round": "{0}, rounded",
    "seconds_between": "the seconds from {0} to {1}",
    "to_number": "{0} as a number",
    "to_text": "{0} as text",
    "upper": "{0} in capitals",
}
_OF_DATES = {
    "<": "is before",
    ">": "is after",
    "=<": "is no later than",
    ">=": "is no earlier than",
}


def describe_list(items: Any) -> str:
    if not isinstance(items, list):
        return describe_expression(items)
    return listed([describe_expression(item) for item in items])


def describe_key(key: Any) -> str:
    """One of the keys of a join."""
    match key:
        case Compound("=", (left, right)):
            return f"{describe_expression(left)} matching {describe_expression(right)}"
    return describe_expression(key)


def describe_expression(term: Any) -> str:
    """
    >>> from specgen.spec.terms import call
    >>> describe_expression(call("/", call("where", "count", ["sport", "Yoga"]), "count"))
    'the share of rows where sport is Yoga'
    """
    if day := relative_day(term):
        return day
    match term:
        case "count" | Compound("count", ()):
            return "the number of rows"
        case str():
            return date_in_words(term) if span(term) else spoken(term)
        case Compound("=", (name, value)):
            named, meaning = describe_value(name).replace("_", " "), describe_expression(value)
            return named if named == meaning.removeprefix("the ") else f"{named} ({meaning})"
        case Compound("/", (Compound("where", (part, condition)), whole)) if part == whole:
            of = "rows" if whole == "count" else describe_expression(whole)
            return f"the share of {of} where {describe_filter(condition)}"
        case Compound(name, (left, right)) if name in _ARITHMETIC:
            return f"{_operand(left, name)} {_ARITHMETIC[name]} {_operand(right, '')}"
        case Compound():
            return _function(term)
        case [_, _, *_]:
            return f"whether {describe_filter(term)}"
    return describe_value(term)


def _operand(term: Any, operator: str) -> str:
    """In brackets, where the words alone would not show what is worked out first."""
    is_compound = isinstance(term, Compound) and term.name in (*_ARITHMETIC, "where", "if", "over")
    text = describe_expression(term)
    return f"({text})" if is_compound and term.name != operator else text


def _function(term: Compound) -> str:
    match term:
        case Compound("col", (str(name),)):
            return spoken(name)
        case Compound("per_row", (inner,)):
            return describe_expression(inner)
        case Compound("text", (text,)):
            return describe_value(text)
        case Compound("where", (value, condition)):
            return f"{describe_expression(value)} where {describe_filter(condition)}"
        case Compound("if", (condition, then, otherwise)):
            branches = describe_expression(then), describe_expression(otherwise)
            return f"{branches[0]} if {describe_filter(condition)}, and otherwise {branches[1]}"
        case Compound("over", (function, groups, *order)):
            within = f"within each {describe_list(groups)}" if groups else "over all rows"
            by = f", in order of {describe_list(order[0])}" if order and order[0] else ""
            width = f", over the last {describe_value(order[1])} rows" if order[1:] else ""
            return f"{describe_expression(function)} {within}{by}{width}"
        case Compound(name, (Compound("if") as choice,)) if name in AGGREGATES:
            return f"the {AGGREGATES[name].removesuffix(' of')} of ({describe_expression(choice)})"
        case Compound(name, (value,)) if name in AGGREGATES:
            return f"the {AGGREGATES[name]} {describe_expression(value).removeprefix('the ')}"
        case Compound(name, parts) if name == CONS:
            return " followed by ".join(map(describe_value, parts))
    arguments = [describe_expression(argument) for argument in term.args]
    wording = _FUNCTIONS.get(term.name, "")
    if wording and wording.count("{") <= len(arguments):
        return wording.format(*arguments)
    return f"the {PERIODS.get(term.name, spoken(term.name))} of {listed(arguments)}"


def describe_value(term: Any) -> str:
    """A term in a place where an atom is a value, and not a column."""
    match term:
        case None:
            return "missing"
        case bool():
            return str(term).lower()
        case int() | float():
            return f"{term:,}" if abs(term) >= 10_000 else str(term)
        case str():
            return date_in_words(term) or "empty"
        case Var(name):
            return name
        case Compound():
            return describe_expression(term)
    return listed([describe_value(item) for item in term], "or") or "nothing"


def describe_filter(term: Any, nested: bool = False) -> str:
    """
    >>> describe_filter(["and", ["<", "paid_at", "2025-03"], ["not", ["city", "Lima"]]])
    'paid at is before March 2025 and city is not Lima'
    """
    match term:
        case ["not", [left, right]] if left not in ("not", "and", "or"):
            return _comparison("\\=", left, right)
        case ["not", list(inner)]:
            return f"it is not so that {describe_filter(inner, nested=True)}"
        case ["and" | "or" as connective, *parts] if all(isinstance(p, list) for p in parts):
            text = f" {connective} ".join(describe_filter(part, nested=True) for part in parts)
            return f"({text})" if nested and parts[1:] else text
        case [list(), *_]:
            return describe_filter(["and", *term], nested)
        case [left, right]:
            return _comparison("=", left, right)
        case ["between", left, low, high]:
            ends = f"from {describe_value(low)} to {describe_value(high)}"
            return f"{describe_expression(left)} is {ends}"
        case [str(operator), left, right]:
            return _comparison(operator, left, right)
    return describe_value(term) if term else "anything holds"


def _comparison(operator: str, left: Any, right: Any) -> str:
    relation, value = in_words(operator), describe_value(right)
    is_period = isinstance(right, str) and span(right) is not None
    names = NAMED_NUMBERS.get(left.name, ()) if isinstance(left, Compound) else ()
    numbers = right if isinstance(right, list) else [right]
    if numbers and all(type(n) is int and 1 <= n <= len(names) for n in numbers):
        relation = _OF_DATES.get(operator, "is" if operator == "in" else relation)
        value = listed([names[number - 1] for number in numbers], "or")
    elif (is_period or right == "today") and operator in _OF_DATES:
        relation = _OF_DATES[operator]
    elif is_period and operator in ("=", "\\="):
        relation += " on" if len(right) == len("2025-03-01") else " in"
    elif operator == "in":
        relation = "is"
    return f"{describe_expression(left)} {relation} {value}"


def describe_arguments(pairs: Any) -> str:
    """An operation's `[Name = Value, ...]`, to follow its name."""
    given = pairs if isinstance(pairs, list) else [pairs]
    return f" with {listed([_argument(pair) for pair in given])}" if given else ""


def _argument(pair: Any) -> str:
    match pair:
        case Compound("=", (str(name), Compound("col", (column,)))):
            return f"its {describe_expression(column)} as {spoken(name)}"
        case Compound("=", (str(name), list(items))):
            return f"{spoken(name)} ({listed([_argument(item) for item in items])})"
        case Compound("=", (str(name), value)):
            return f"{spoken(name)} {describe_value(value)}"
        case list():
            return listed([_argument(item) for item in pair])
    return describe_value(pair)
