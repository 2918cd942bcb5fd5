"""Rewrite rules over tagged items. A pattern is a regular expression whose letters are tags."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any

from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Unreadable
from specgen.planning.builtin.semantics.schema import Schema

_MOST_RIVALS = 8
_letters: dict[str, str] = {}


@dataclass(frozen=True)
class ItemSequence:
    """Consecutive items, and the schema that they are read against."""

    items: Sequence[Item]
    schema: Schema

    def all(self, *tags: str) -> list[Item]:
        return [item for item in self.items if item.tag in tags]


@dataclass(frozen=True)
class Match(ItemSequence):
    sentence: Sequence[Item] = ()
    """All the items, of which these are some."""

    @property
    def tables(self) -> set[str]:
        """The tables that the whole sentence mentions."""
        return {table for item in self.sentence if (table := item.home)}

    def get(self, *tags: str) -> Item | None:
        return next(iter(self.all(*tags)), None)

    def one(self, *tags: str) -> Item:
        return self.all(*tags)[0]

    def attribute(self, *tags: str) -> Attribute:
        attribute = self.one(*tags or ["attribute"]).attribute
        assert attribute is not None
        return attribute

    def links(self) -> set[str]:
        return {item.value for item in self.all("link")}

    def becomes(self, tag: str, **meaning: Any) -> list[Item]:
        return [Item(tag, self.items[0].start, self.items[-1].end, **meaning)]


@dataclass(frozen=True)
class Either:
    """The rival replacements of a match that can be read in several ways."""

    options: Sequence[list[Item]]


Rewrite = Callable[[Match], list[Item] | Either | None]
"""Gives the items that replace a match, or None where the rule does not apply after all."""


def rewrite(
    items: Sequence[Item], rules: Sequence[tuple[str, Rewrite]], schema: Schema
) -> list[list[Item]]:
    """Apply each rule in turn, from left to right. Each rival replacement gives a result."""
    result = list(items)
    tags = _tags(result)
    for index, (pattern, rule) in enumerate(rules):
        position = 0
        while found := _compiled(pattern).search(tags, position):
            start, end = found.span()
            replacement = rule(Match(result[start:end], schema, result))
            if isinstance(replacement, Either):
                rivals = ([*result[:start], *new, *result[end:]] for new in replacement.options)
                rewritten = (done for r in rivals for done in rewrite(r, rules[index:], schema))
                return _bounded(rewritten)
            if replacement is not None:
                result[start:end] = replacement
                tags = _tags(result)
            position = start + (replacement is None or len(replacement) >= end - start)
    return [result]


def _bounded(results: Iterable[list[Item]]) -> list[list[Item]]:
    found = list(islice(results, _MOST_RIVALS + 1))
    if len(found) > _MOST_RIVALS:
        raise Unreadable("It can be read in too many ways.")
    return found


def _letter(tag: str) -> str:
    return _letters.setdefault(tag, chr(0x100 + len(_letters)))


def _tags(items: Sequence[Item]) -> str:
    return "".join(_letter(item.tag) for item in items)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"[a-z]+", lambda tag: _letter(tag[0]), pattern).replace(" ", ""))
