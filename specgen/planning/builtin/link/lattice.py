"""The lattice of every sense of every span of a question, and the paths through it."""

import heapq
import re
from collections import defaultdict
from dataclasses import dataclass, field

from specgen.planning.builtin.semantics.items import Item
from specgen.planning.tokens import Token

Path = tuple[Item, ...]
Span = tuple[int, int]
_MOST_PATHS = 600


@dataclass(frozen=True)
class Lattice:
    text: str
    tokens: list[Token]
    items: list[Item] = field(default_factory=list)
    sentences: list[Span] = field(default_factory=list)
    """The question, and the sentences after it."""
    asides: list[Span] = field(default_factory=list)
    """The sentences that only say how to match text, and are not read."""
    may_match_parts: bool = False
    """One of those sentences mentions wildcards."""

    def words(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def unknown_spans(self) -> list[Span]:
        """The runs of words that have no sense at all."""
        spans: list[Span] = []
        for start, end in self.sentences:
            known = {index for item in self.items for index in range(item.start, item.end)}
            flags = "".join("." if index in known else "?" for index in range(start, end))
            spans += [(start + f.start(), start + f.end()) for f in re.finditer(r"\?+", flags)]
        return spans

    def paths(self, sentence: Span) -> list[Path]:
        """The cheapest ways to give every word of a sentence exactly one sense."""
        best: dict[int, list[tuple[float, Path]]] = defaultdict(list, {sentence[0]: [(0, ())]})
        named = {item.table for item in self.items if item.tag == "table"}
        for start in range(*sentence):
            kept = heapq.nsmallest(_MOST_PATHS, best.pop(start, []), key=lambda entry: entry[0])
            for item in (item for item in self.items if item.start == start):
                # Looking ahead to the tables that may be named keeps the likely paths in the beam.
                step = link_cost(item) + bool(item.attribute and item.attribute.table not in named)
                best[item.end] += [(cost + step, (*path, item)) for cost, path in kept]
        ends = heapq.nsmallest(_MOST_PATHS, best[sentence[1]], key=lambda entry: entry[0])
        return [path for _, path in ends]


def link_cost(item: Item) -> float:
    """Each content phrase costs 1, so that longer phrases win. Ignoring a word costs as much as
    reading it, so that a word that could matter is never ignored in silence."""
    return item.cost + 1
