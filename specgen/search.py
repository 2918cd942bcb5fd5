"""Guess and check: the one search that every planner runs on.

The loop is symbolic, and an oracle only chooses what to try next, by reading the log. So a bad
oracle costs steps, but cannot make the search loop or return something unchecked.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import TypeVar

Guess = TypeVar("Guess")
Result = TypeVar("Result")


@dataclass
class Log:
    """The intuition log: what each step tried, and what the check said."""

    entries: list[str] = field(default_factory=list)

    def note(self, entry: str) -> None:
        self.entries.append(entry)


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
            log.note("That was tried already, and would fare the same. Try something else.")
            continue
        tried.append(guess)
        result = check(guess, log)
        if result is not None:
            yield result


def in_order(options: Iterable[Guess]) -> Callable[[Log], Guess | None]:
    """The oracle for options that are already ranked."""
    remaining = iter(options)
    return lambda _log: next(remaining, None)
