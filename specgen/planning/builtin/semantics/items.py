"""A span of a question, tagged with one of its senses."""

from dataclasses import dataclass, replace
from typing import Any, Self

from specgen.planning.builtin.semantics.query import Attribute, Measure, Unreadable
from specgen.spec.questions import Word


@dataclass(frozen=True)
class Item:
    """`start` and `end` count tokens, and `tag` is its category in the grammar."""

    tag: str
    start: int
    end: int
    value: Any = ""
    table: str = ""
    attribute: Attribute | None = None
    measure: Measure | None = None
    form: str = ""
    """`plural`, or `verb` for a name used as a verb or an adjective."""
    cost: float = 0
    word: Word | None = None
    """The glossary's or learned word that it is a sense of."""

    @property
    def owner(self) -> str:
        """The table that it names, or whose attribute it is."""
        return self.attribute.table if self.attribute else self.table

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


class Leftover(Unreadable):
    """The grammar found no place for this phrase."""

    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item
