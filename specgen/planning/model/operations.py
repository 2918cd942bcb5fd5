"""Which of the catalog's operations a design prompt shows, and in how much detail."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain, zip_longest

from specgen.apis.catalog import OperationCatalog
from specgen.llm.usage import estimated_tokens
from specgen.spec.interfaces import argument_notes
from specgen.spec.spec import Spec

_NEAREST_IN_FULL = 5
_FOUND_BY_A_SEARCH = 4
_BRIEF, _FULL, _WHOLE = 15, 50, 200
"""The most columns that an entry lists. A brief one also has no notes on its parameters."""
_SHARE_FOR_NAMES = 0.35
_TOKENS_AROUND_AN_ENTRY = 2
_TOKENS_FOR_HEADINGS = 120
_LEAST_TOKENS = 1500
"""A design prompt describes every table, and with very many it is over its budget already."""


@dataclass(frozen=True)
class Listing:
    described: dict[str, list[str]] = field(default_factory=dict)
    """For each operation its signature, and then any notes on its parameters."""
    named: list[str] = field(default_factory=list)
    """Those for which there is only room for the name."""
    unlisted: int = 0


class OperationShelf:
    """The operations on offer for some questions. What the model asks for moves to the front."""

    def __init__(self, catalog: OperationCatalog, spec: Spec, questions: Sequence[str]) -> None:
        self._catalog, self._spec = catalog, spec
        # Each question has its turn, so that no long one crowds out the others.
        turns = zip_longest(*map(catalog.nearest_names, questions))
        self._nearest = self._allowed(filter(None, chain.from_iterable(turns)))
        self._asked_for: list[str] = []
        self.seen: set[str] = set()
        """The operations that some prompt has described."""

    def ask_for(self, wanted: Iterable[str]) -> list[str]:
        """Each text is an operation's name, or words to search for. Returns what was found."""
        found = self._allowed(
            name
            for text in wanted
            for name in (
                [text]
                if text in self._catalog
                else self._catalog.nearest_names(text, _FOUND_BY_A_SEARCH)
            )
        )
        self._asked_for = list(dict.fromkeys([*found, *self._asked_for]))
        return found

    def unseen(self, names: Iterable[str]) -> list[str]:
        return sorted(name for name in self._allowed(names) if name not in self.seen)

    def listing(self, tokens: int) -> Listing:
        """As much as fits: first what was asked for and what is nearest, and then the rest."""
        tokens = max(tokens - _TOKENS_FOR_HEADINGS, _LEAST_TOKENS)
        leading = [*self._asked_for, *self._nearest[:_NEAREST_IN_FULL]]
        in_use = [operation.name for operation in self._spec.operations]
        ranked = self._allowed([*leading, *in_use, *self._nearest, *self._catalog])
        described: dict[str, list[str]] = {}
        room = tokens - min(_cost(ranked), int(_SHARE_FOR_NAMES * tokens))
        rounds = (
            (leading, _BRIEF),
            (leading, _FULL),
            (self._asked_for, _WHOLE),
            (ranked, _BRIEF),
            (ranked, _FULL),
        )
        for names, columns in rounds:
            for name in names:
                entry = self._entry(name, columns)
                growth = _cost(entry) - _cost(described.get(name, []))
                if growth > room:
                    break
                if growth > 0:
                    described[name], room = entry, room - growth
        self.seen.update(described)
        others = [name for name in ranked if name not in described]
        named = _leading(others, tokens - sum(map(_cost, described.values())))
        return Listing(described, sorted(named), len(others) - len(named))

    def _entry(self, name: str, columns: int) -> list[str]:
        notes = argument_notes(self._catalog[name]) if columns > _BRIEF else []
        return [self._catalog.signature(name, columns), *notes]

    def _allowed(self, names: Iterable[str]) -> list[str]:
        """Each operation once, less those that a reviewer rejected."""
        rejected = {r.subject for r in self._spec.rejections if r.kind == "component"}
        return [
            name
            for name in dict.fromkeys(names)
            if name in self._catalog
            if name not in rejected or not self._spec.rejection(self._catalog[name].content_hash)
        ]


def _cost(lines: Sequence[str]) -> int:
    return sum(estimated_tokens(line) + _TOKENS_AROUND_AN_ENTRY for line in lines)


def _leading(names: Sequence[str], tokens: int) -> list[str]:
    """The first names, as many as fit."""
    count = 0
    while count < len(names) and (tokens := tokens - estimated_tokens(names[count], ", ")) >= 0:
        count += 1
    return list(names[:count])
