"""Ranking texts by the words that they share with a query (BM25), with no model and no download."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from specgen.text.english import stems

Item = TypeVar("Item")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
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

    def _positions(self, query: str) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(content_words(query)):
            found = self._weights.get(word, {})
            idf = math.log(1 + (len(self._items) - len(found) + 0.5) / (len(found) + 0.5))
            for position, weight in found.items():
                scores[position] += idf * weight
        return sorted(scores, key=lambda position: (-scores[position], position))


def content_words(text: str) -> list[str]:
    return [word for word in stems(text) if word not in _STOP_WORDS]
