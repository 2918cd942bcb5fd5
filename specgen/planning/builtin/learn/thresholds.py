"""An adjective such as `large` may pick the rows above some amount. Known lists say which."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from specgen.planning.builtin.reader import Reader
from specgen.spec.answers import as_rows
from specgen.spec.plan import ANSWER, Plan
from specgen.spec.questions import Question, Word
from specgen.spec.terms import call

_MOST_GUESSES = 3
Fetch = Callable[[Plan], list[list[Any]]]


def thresholds(
    phrase: str, seeds: Sequence[Question], reader: Reader, fetch: Fetch
) -> Iterator[Word]:
    """Candidate thresholds on each numeric column of each table that the phrase qualifies."""
    schema = reader.schema
    for table in sorted(schema.models):
        lists = [
            {str(row[0]).casefold() for row in as_rows(seed.answer) if row}
            for seed in seeds
            if _stands_before(phrase, table, seed.text, reader)
        ]
        figures = [a for a in schema.of(table) if a.is_measurable] if any(lists) else []
        for name, figure in product(schema.identity(table)[:1], figures):
            goal = call("query_data", table, [], [name.name, figure.name], ANSWER)
            rows = sorted((v, str(n).casefold()) for n, v in fetch(Plan([goal])) if v is not None)
            # Where rows share a name, the largest is the one that must have been meant.
            largest = {called: value for value, called in rows}
            known = (names for names in lists if names and names <= largest.keys())
            bounds = sorted({min(largest[called] for called in names) for names in known})
            # A list of what the adjective rules out gives too low a bound, so a few are tried.
            for least in bounds[:_MOST_GUESSES]:
                below = (value for value, _ in reversed(rows) if value < least)
                tightest = list(dict.fromkeys(roundest(value, least) for value in below))
                # Of those that fit the answers equally well, the first and roundest is taken.
                for above in reversed(tightest[:_MOST_GUESSES]):
                    yield Word(phrase=phrase, table=table, column=figure.name, above=above)


def _stands_before(phrase: str, table: str, text: str, reader: Reader) -> bool:
    lattice = reader.link(text)
    nouns = (item for item in lattice.items if (item.tag, item.table) == ("table", table))
    return any(n.start and lattice.words(0, n.start).lower().endswith(phrase) for n in nouns)


def roundest(low: float, high: float) -> float:
    """The number with the fewest digits from `low` up to, but not including, `high`.

    >>> roundest(149_779, 151_968), roundest(0.42, 0.5), roundest(7, 8)
    (150000, 0.45, 7)
    """
    for power in range(15, -7, -1):
        for step in (5 * 10**power, 10**power):
            if (number := round(math.ceil(low / step) * step, 6)) < high:
                return number if isinstance(number, int) else float(number)
    return low
