"""A parsed sentence: its phrases, the nouns that it asks for, and its conditions."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.parse.attachment import (
    require_one_row_tested,
    require_plain_attachment,
)
from specgen.planning.builtin.parse.rewriting import ItemSequence
from specgen.planning.builtin.semantics.dates import records_events
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Attribute, Query, Test, Unreadable
from specgen.planning.builtin.semantics.roles import labels_through

_NOUNS = ("table", "attribute", "labels")
_MODIFIERS = ("condition", "limit", "distinct", "group", "current")
_PHRASES = (
    *_NOUNS,
    *_MODIFIERS,
    *("ask", "link", "and", "direction", "without", "current"),
    *("measure", "nested", "having", "extreme", "key", "sorting", "quotient"),
)


class Sentence(ItemSequence):
    def single(self, tag: str) -> Item | None:
        found = self.all(tag)
        if len(found) > 1:
            raise Leftover(found[1])
        return found[0] if found else None

    def forbid(self, *tags: str) -> None:
        for item in self.all(*tags):
            raise Leftover(item)

    def require_one_plain_question(self) -> None:
        self.forbid(*({item.tag for item in self.items} - set(_PHRASES)))
        for before, item in zip([None, *self.items], self.items, strict=False):
            # `which` and `where` relate only after a noun, and ask only before any.
            is_dangling = item.value == "relative" and (not before or before.tag in ("link", "ask"))
            is_late = item.tag == "ask" and any(
                n.start < item.start for n in self.all("measure", "attribute")
            )
            if is_dangling or is_late:
                raise Leftover(item)
        counted = [
            i.but(table=i.measure.table)
            for i in self.all("measure")
            if i.measure and i.measure.function == "count"
        ]
        mentions = [*counted, *self.nouns, *self.all("without")]
        for index, mention in enumerate(mentions):
            # The same table twice has two roles, as in `parts that go with parts`.
            if mention.table in [other.table for other in mentions[:index]]:
                raise Leftover(mention)
        conditions = self.all("condition")
        narrowing = self.all("condition", "without", "group", "key")[1:] or self.nouns[1:]
        if narrowing and any(item.value.compares_with_average for item in conditions):
            raise Unreadable("It is not clear which rows the average is taken over.")
        if len(conditions) > 1 and any(item.form == "or" for item in conditions):
            raise Unreadable("It is not clear which conditions the `or` joins.")

    @property
    def nouns(self) -> list[Item]:
        """The tables that are named as things, and not by a verb."""
        return [item for item in self.all("table") if item.form != "verb"]

    @property
    def asks_which(self) -> bool:
        return any(item.value == "who" for item in self.all("ask"))

    @property
    def tests(self) -> list[Test]:
        return [test for item in self.all("condition") for test in item.value.tests]

    @cached_property
    def asked(self) -> list[Item]:
        """What is to be shown: the opening noun, and those joined to it by `and`."""
        asked: list[Item] = []
        has_opened = False
        for before, item in pairwise([None, *(i for i in self.items if i.tag not in _MODIFIERS)]):
            assert item is not None
            follows = before.tag if before else ""
            is_scope = item.tag == "table" and follows == "link" and before and before.value != "is"
            is_asked = follows == "and" if has_opened else not is_scope
            if item.tag in _NOUNS and item.form != "verb" and is_asked:
                asked.append(item)
            elif item.tag in ("attribute", "labels"):
                raise Leftover(item)
            is_figure = item.tag in ("measure", "nested", "extreme") and item.form != "verb"
            has_opened = has_opened or is_figure or bool(asked)
        return asked

    def columns(self, nouns: Iterable[Item]) -> tuple[Attribute, ...]:
        columns: list[Attribute] = []
        for noun in nouns:
            if noun.attribute:
                is_row = "row" in (noun.value, noun.form)
                labels = labels_through(noun.attribute, self.schema) if is_row else []
                is_enough = any(self.schema.is_unique(label.lookup[1]) for label in labels)
                columns += labels if is_enough else [*labels, noun.attribute]
            elif noun.value == "category" and (name := self.name_of_kind(noun)):
                columns.append(name)
            elif found := (
                noun.value if noun.tag == "labels" else self.schema.identity(noun.table)
            ):
                columns += [*self._description(noun.table), *found]
            else:
                raise Unreadable(f"No column tells the rows of {noun.table} apart.")
        return tuple(dict.fromkeys(columns))

    def _description(self, table: str) -> list[Attribute]:
        """With no label, the first text that differs in every row says more than an id alone."""
        texts = (a for a in self.schema.of(table) if a.type == "text" and self.schema.is_unique(a))
        is_bare = not (self.schema.labels(table) or records_events(table, self.schema))
        return [a for a in texts if is_bare and not is_identifier(a.plain)][:1]

    def name_of_kind(self, noun: Item) -> Attribute | None:
        """`Which lamp` asks for a name that several rows may share, where rows have no own one."""
        if noun.value != "category" or self.schema.labels(noun.table):
            return None
        texts = (a for a in self.schema.of(noun.table) if a.type == "text")
        first = next((a for a in texts if not is_identifier(a.plain)), None)
        is_tested = any(test.attribute == first for test in self.tests)
        return None if is_tested or records_events(noun.table, self.schema) else first

    def names_one_row(self, noun: Item) -> bool:
        """Whether each value of a noun is one row of its table."""
        return noun.attribute is None or self.schema.is_unique(noun.attribute)

    def query(self, subject: str, **parts: object) -> Query:
        require_plain_attachment(self.items, subject, self.schema)
        require_one_row_tested(self.items, subject, self.schema)
        query = Query(
            subject,
            conditions=tuple(item.value for item in self.all("condition")),
            related=tuple(dict.fromkeys(item.table for item in self.all("table"))),
            unrelated=tuple(item.table for item in self.all("without")),
        )
        return query.but(**parts)
