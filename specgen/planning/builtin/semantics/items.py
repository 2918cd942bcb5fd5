"""A span of a question, tagged with one of its senses."""

from dataclasses import dataclass, field, replace
from typing import Any, Self

from specgen.planning.builtin.semantics.query import Attribute, Measure, Unreadable
from specgen.spec.questions import Word

LOOSE = 1.0
"""The cost of a phrase that is only part of a name, or another word for it."""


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
    word: Word | None = field(default=None, hash=False)
    """The glossary's or learned word that it is a sense of."""
    is_implied: bool = False
    """It is about a date that the question does not name, as `in March` and `per month` are."""

    @property
    def owner(self) -> str:
        """The table that it names, or whose attribute it is."""
        return self.attribute.table if self.attribute else self.table

    @property
    def home(self) -> str:
        """The table that it is about, also where it is a measure or a condition."""
        inner = self.measure or (self.value if self.tag == "condition" else None)
        return inner.table if inner else self.owner

    @property
    def column(self) -> Attribute:
        """The whole column that it, or its condition's first test, is about."""
        attribute: Attribute = self.attribute or self.value.tests[0].attribute
        return replace(attribute, part="")

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def sense(tag: str, **meaning: object) -> Item:
    return Item(tag, 0, 0).but(**meaning)


class Leftover(Unreadable):
    """The grammar found no place for this phrase."""

    def __init__(self, item: Item) -> None:
        super().__init__()
        self.item = item
