"""Ranking texts by the words that they share with a query (BM25), with no model and no download."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from specgen.text.english import stems

Item = TypeVar("Item")
_SATURATION, _LENGTH_WEIGHT = 1.2, 0.75
_FILLERS = frozenset(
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
        counts = [Counter(_words(text(item))) for item in self._items]
        usual = sum(count.total() for count in counts) / max(len(counts), 1) or 1
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        for place, count in enumerate(counts):
            damping = _SATURATION * (1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * count.total() / usual)
            for word, times in count.items():
                self._weights[word][place] = times / (times + damping)

    def nearest(self, query: str, most: int | None = None) -> list[Item]:
        """The items that share a word with the query, best first."""
        return [self._items[place] for place in self._places(query)[:most]]

    def ranked(self, query: str) -> list[Item]:
        """Every item: the nearest, then the others in their own order."""
        places = dict.fromkeys([*self._places(query), *range(len(self._items))])
        return [self._items[place] for place in places]

    def _places(self, query: str) -> list[int]:
        scores: dict[int, float] = defaultdict(float)
        for word in dict.fromkeys(_words(query)):
            found = self._weights.get(word, {})
            rarity = math.log(1 + (len(self._items) - len(found) + 0.5) / (len(found) + 0.5))
            for place, weight in found.items():
                scores[place] += rarity * weight
        return sorted(scores, key=lambda place: (-scores[place], place))


def _words(text: str) -> list[str]:
    return [word for word in stems(text) if word not in _FILLERS]
