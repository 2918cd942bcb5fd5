"""Guess and check: the one search that every planner runs on. This module is public.

The loop is symbolic, and an oracle only chooses what to try next, by reading the log. So a bad
oracle costs steps, but cannot make the search loop or return something unchecked.
"""

import random
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, TypeVar

__all__ = [
    "Log",
    "Oracle",
    "choices",
    "guess_and_check",
    "in_order",
    "lexical_oracle",
    "random_oracle",
]

Guess = TypeVar("Guess")
Result = TypeVar("Result")
REPEATED = "That was tried already, and would fare the same. Try something else."


@dataclass
class Log:
    """The intuition log: what each step tried, and what the check said."""

    entries: list[str] = field(default_factory=list)

    def note(self, entry: str) -> None:
        self.entries.append(entry)


Oracle: TypeAlias = Callable[[Sequence[object], str, Log], tuple[int, str]]
"""Given the options, what is asked and the log: the index of its choice, and its reason."""


def guess_and_check(
    oracle: Callable[[Log], Guess | None],
    check: Callable[[Guess, Log], Result | None],
    log: Log,
    steps: int,
) -> Iterator[Result]:
    """Yield the result of each guess that passes, until the oracle gives up or the steps end.

    No guess is checked twice. An oracle gives up by returning None.

    >>> def halve(n, log):
    ...     return n // 2 if n % 2 == 0 else None
    >>> list(guess_and_check(in_order([3, 8, 8, 10]), halve, Log(), steps=3))
    [4]
    """
    tried: list[Guess] = []
    for _ in range(steps):
        guess = oracle(log)
        if guess is None:
            return
        if guess in tried:
            log.note(REPEATED)
            continue
        tried.append(guess)
        result = check(guess, log)
        if result is not None:
            yield result


def in_order(options: Iterable[Guess]) -> Callable[[Log], Guess | None]:
    """The oracle for options that are already ranked."""
    remaining = iter(options)
    return lambda _log: next(remaining, None)


def choices(options: Iterable[Guess], oracle: Oracle, query: str, log: Log) -> Iterator[Guess]:
    """Yield each option once, in the order that the oracle chooses as the log grows.

    Where the oracle names no legal option, the first that is left is taken.

    >>> list(choices(["by day", "by town"], lexical_oracle, "Group the towns by town.", Log()))
    ['by town', 'by day']
    """
    left = list(options)
    while left:
        index, reason = oracle(tuple(left), query, log) if left[1:] else (0, "it is the last")
        if type(index) is not int or not 0 <= index < len(left):
            index, reason = 0, "the oracle named no legal option"
        log.note(f"Chose {left[index]}: {reason}.")
        yield left.pop(index)


def lexical_oracle(options: Sequence[object], query: str, log: Log) -> tuple[int, str]:
    """The option that shares most words with the query and the log's latest entry."""
    context = _words(" ".join([query, *log.entries[-1:]]))
    shared = [sorted(_words(str(option)) & context) for option in options]
    best = max(shared, key=len)
    return shared.index(best), f"it shares {', '.join(best) or 'no word'}"


def random_oracle(seed: int) -> Oracle:
    """The same seed gives the same choices."""
    source = random.Random(seed)
    return lambda options, _query, _log: (source.randrange(len(options)), "at random")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))
