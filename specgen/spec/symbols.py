"""The symbols of stored Prolog text, for the reports that must work without SWI-Prolog."""

import re
from collections.abc import Iterable
from itertools import pairwise

_TOKEN = re.compile(r"""'(?:\\.|[^'\\])*'|"[^"]*"|\d+\.\d+|\w+|:-|[-+*/\\<>=;]+|\(""")


def symbols(texts: Iterable[str]) -> list[str]:
    """Each name, value, variable and operator, without its quotes.

    >>> symbols(["late(T) :- filter(T, [>=, days, 2.5])", "X = 'St. Ives'"])
    ['late', 'T', 'filter', 'T', '>=', 'days', '2.5', 'X', '=', 'St. Ives']
    """
    tokens = (token for text in texts for token in _TOKEN.findall(text))
    return [token.strip("'") for token in tokens if token not in (":-", "(")]


def functors(texts: Iterable[str]) -> set[str]:
    """The names that are given arguments."""
    pairs = (pair for text in texts for pair in pairwise(_TOKEN.findall(text)))
    return {name for name, following in pairs if following == "("}
