"""Ranking texts by the words that they share with a query (BM25), with no model and no download."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from specgen.text.english import stems

Item = TypeVar("Item")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_WORTH_AGAIN = 0.25
_STOP_WORDS = frozenset(
    stems(
        "a an and are as at be by can do does for from has have how i in is it me of on or that the"
        " their there these this to was were what when where which who with"
    )
)


class Index(Generic[Item]):
    """
    >>> Index(["late fees", "the opening hours", "a fee"], str).nearest("What is the late fee?")
    ['late fees', 'a fee']
    """

    def __init__(self, items: Iterable[Item], text: Callable[[Item], str]) -> None:
        self._items = list(items)
        counts = [Counter(content_words(text(item))) for item in self._items]
        average_length = sum(count.total() for count in counts) / max(len(counts), 1) or 1
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for position, count in enumerate(counts):
            relative_length = _LENGTH_WEIGHT * count.total() / average_length
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + relative_length)
            for word, times in count.items():
                self._weights[word][position] = times / (times + damping)

    def nearest(self, query: str, most: int | None = None) -> list[Item]:
        """The items that share a word with the query, best first."""
        return [self._items[position] for position in self._positions(query)[:most]]

    def ranked(self, query: str) -> list[Item]:
        """Every item: the nearest, then the others in their own order."""
        positions = dict.fromkeys([*self._positions(query), *range(len(self._items))])
        return [self._items[position] for position in positions]

    def covering(self, query: str, most: int) -> list[Item]:
        """Items that between them cover the query's words, and then others in their own order.

        A word counts for less each time that it is covered. So one item with a rare word comes
        before a second with the same many common words.
        """
        worth, chosen = self._rarities(query), list[int]()
        for _ in range(min(most, len(self._items))):
            scores = self._scores(worth)
            left = (position for position in range(len(self._items)) if position not in chosen)
            chosen.append(best := max(left, key=lambda position: scores[position]))
            for word in worth:
                worth[word] *= _WORTH_AGAIN if best in self._weights[word] else 1
        return [self._items[position] for position in chosen]

    def _positions(self, query: str) -> list[int]:
        scores = self._scores(self._rarities(query))
        return sorted(scores, key=lambda position: (-scores[position], position))

    def _rarities(self, query: str) -> dict[str, float]:
        found = {w: len(self._weights[w]) for w in content_words(query) if w in self._weights}
        return {w: math.log(1 + (len(self._items) - n + 0.5) / (n + 0.5)) for w, n in found.items()}

    def _scores(self, worth: dict[str, float]) -> dict[int, float]:
        scores: dict[int, float] = defaultdict(float)
        for word, rarity in worth.items():
            for position, weight in self._weights[word].items():
                scores[position] += rarity * weight
        return scores


def content_words(text: str) -> list[str]:
    return [word for word in stems(text) if word not in _STOP_WORDS]
