"""The phrases that name a domain's tables, columns and controllers."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from functools import lru_cache
from itertools import dropwhile
from typing import Self

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.derived_phrases import derived_phrases
from specgen.planning.builtin.semantics.items import LOOSE, Item, sense
from specgen.planning.builtin.semantics.names import description_phrases
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure
from specgen.planning.builtin.semantics.schema import Schema
from specgen.spec.questions import Word
from specgen.text.english import singular, stems
from specgen.text.names import spoken


@lru_cache(maxsize=10_000)
def spelling(phrase: str) -> str:
    """The same for `unit prices`, `unit_price` and `unitprice`."""
    return "".join(stems(phrase))


def _abbreviates(word: str, table: Iterable[str]) -> bool:
    """`supplier` and `supp` both repeat the name of the table `suppliers`."""
    stem = spelling(word)
    return any(own == stem or (len(stem) > 2 and own.startswith(stem)) for own in table)


class Vocabulary:
    def __init__(self, schema: Schema) -> None:
        self._schema = schema
        self.senses: dict[str, list[Item]] = {}
        self.phrases: set[str] = set()
        entries = [*self._tables(), *self._columns(), *self._controllers()]
        self._add([*entries, *derived_phrases(schema)])

    def knowing(self, words: Iterable[Word]) -> Self:
        wider = copy(self)
        wider.senses, wider.phrases = dict(self.senses), set(self.phrases)
        senses = ((word, item) for word in words for item in _senses_of(word, self._schema))
        wider._add((word.phrase, item.but(word=word)) for word, item in senses)
        return wider

    def _add(self, entries: Iterable[tuple[str, Item]]) -> None:
        # In a wide table, one word can be part of thousands of names.
        by_attribute = defaultdict(list)
        for spelled, known in self.senses.items():
            for old in known:
                by_attribute[spelled, old.attribute].append(old)
        for phrase, item in entries:
            alike = by_attribute[spelled := spelling(phrase), item.attribute]
            if not any(old.cost <= item.cost and old.but(cost=item.cost) == item for old in alike):
                alike.append(item)
                self.senses[spelled] = [*self.senses.get(spelled, []), item]
            if item.tag in ("table", "attribute", "condition", "measure") and not item.cost:
                self.phrases.add(spoken(phrase))

    def _tables(self) -> Iterator[tuple[str, Item]]:
        for table in self._schema.models:
            yield table, sense("table", table=table)
            if self._schema.is_link(table) and "_" not in table:
                yield table, sense("table", table=table, form="verb")
            *subject, last = words = self._schema.plain[table].split("_")
            is_padded = subject and last in ENGLISH.columns["padding"]
            short = " ".join(subject if is_padded else words)
            # A table of pairs may be named after its column, which then says more.
            if not is_padded or spelling(short) not in (
                spelling(a.plain) for a in self._schema.of(table) if self._schema.referent(a)
            ):
                yield short, sense("table", table=table)
            for noun in self._nouns(table):
                yield noun, sense("table", table=table)
            is_ledger = len(self._schema.models[table].joins) > 1 or any(
                a.is_dated for a in self._schema.of(table)
            )
            if self._schema.quantity(table) and is_ledger:
                for verb in ENGLISH.trades:
                    yield verb, sense("table", table=table, form="verb", cost=LOOSE)

    def _nouns(self, table: str) -> list[str]:
        """Of `shop_returns_weekly`, the plural says what a row is."""
        names = self._schema.plain
        plurals = [word for word in names[table].split("_") if singular(word) != word]
        return [word for word in plurals if spelling(word) not in map(spelling, names.values())]

    def _columns(self) -> Iterator[tuple[str, Item]]:
        tables = set(map(spelling, self._schema.plain.values()))
        for attribute in (a for a in self._schema.attributes if not a.controller):
            for phrase, cost in self._column_phrases(attribute):
                # `the manager` asks for a row, and `the manager id` for its number.
                is_number = is_identifier(phrase.replace(" ", "_"))
                form = "row" * bool(self._schema.referent(attribute) and not is_number)
                yield phrase, sense("attribute", attribute=attribute, cost=cost, value=form)
                things = phrase.removeprefix("number of ")
                if things != phrase and attribute.is_numeric and spelling(things) not in tables:
                    yield things, sense("tallied", attribute=attribute, cost=LOOSE)
            column = self._schema.models[attribute.table].column(attribute.name)
            for phrase in description_phrases(column.description if column else ""):
                head, _, scope = phrase.partition(" of ")
                if spelling(scope.removeprefix("the ") or head) not in tables:
                    yield phrase, sense("attribute", attribute=attribute, cost=LOOSE)
        for table in self._schema.models:
            if len(labels := self._schema.labels(table)) > 1:
                yield "name", sense("labels", table=table, value=tuple(labels))

    def _column_phrases(self, attribute: Attribute) -> Iterator[tuple[str, float]]:
        words = attribute.plain.split("_")
        # `total amount` more often asks for a sum than names a column.
        for name in (attribute.name, attribute.plain):
            yield name, 2 * LOOSE * (words[0] == "total" and len(words) > 1)
        siblings = [a for a in self._schema.of(attribute.table) if a.plain.endswith("id")]
        if attribute == self._schema.key(attribute.table) and attribute.plain.endswith("id"):
            table = self._schema.plain[attribute.table]
            if spelling(f"{table} id") not in (spelling(a.plain) for a in siblings):
                yield from (("id", 0), (f"{table} id", 0))
        if attribute.is_flag and words[0] in ("is", "has", "was"):
            words = words[1:]
        # Beside `pay_max`, the end of `pay_min` is no unit.
        is_bound = self._schema.attribute(
            attribute.table, f"{attribute.name.removesuffix('min')}max"
        )
        has_unit = len(words) > 1 and ENGLISH.meaning("unit", words[-1]) and not is_bound
        if has_unit and attribute.is_numeric:
            words = words[:-1]
        own = stems(self._schema.plain[attribute.table])
        short = list(dropwhile(lambda word: _abbreviates(word, own), words)) or words
        for phrase in {" ".join(words), " ".join(short)} - {spoken(attribute.plain)}:
            yield phrase, 0
        if attribute.type == "text" and not is_identifier(attribute.plain):
            yield f"{attribute.plain} name", LOOSE
        if len(words) < 2:
            return
        subject, head = " ".join(words[:-1]), words[-1]
        is_table = stems(subject) in map(stems, self._schema.plain.values())
        if head != "number" and head not in ENGLISH.function_words:
            yield f"{head} of {subject}", 0
        if words[0] == "num" and attribute.is_numeric:
            yield f"number of {' '.join(words[1:])}", 0
        if head in ENGLISH.columns["kind"]:
            if not is_table:
                yield subject, LOOSE
        elif head == "count" or (head == "num" and attribute.is_numeric and not is_table):
            yield f"number of {subject}", 0
        elif is_identifier(attribute.plain) and self._stands_for_things(attribute, subject):
            # Where it rivals its own table, it names that table as surely as the table's name does.
            yield subject, -1 if stems(subject) == own else 0
        target = self._schema.referent(attribute)
        names_target = target and stems(head) == stems(self._schema.plain[target.table])
        if head not in ("at", "on", "count", "number", "num", "of") and not names_target:
            yield head, LOOSE

    def _stands_for_things(self, attribute: Attribute, subject: str) -> bool:
        """Whether `customer` can mean `customer_id`: no table has one row for each customer."""
        tables = [t for t, name in self._schema.plain.items() if stems(name) == stems(subject)]
        if any(
            stems(noun) == stems(subject) for t in self._schema.plain for noun in self._nouns(t)
        ):
            return False
        if tables != [attribute.table] or self._schema.is_unique(attribute):
            return not tables
        is_label = attribute in self._schema.labels(attribute.table)
        return attribute.name.endswith("id") or not (is_label or self._schema.key(attribute.table))

    def _controllers(self) -> Iterator[tuple[str, Item]]:
        added = {a.controller: a for a in self._schema.attributes}
        for name, controller in self._schema.controllers.items():
            if role := self._schema.role(controller):
                table = controller.inputs[0].table
                item = {
                    "attribute": sense("attribute", attribute=added.get(name)),
                    "segment": sense("condition", value=Condition(table, controller=name)),
                    "measure": sense("measure", measure=Measure(table, name, is_controller=True)),
                }[role]
                figures = {
                    phrase: sense(
                        "measure", measure=Measure(table, name, is_controller=True, figure=c.name)
                    )
                    for c in controller.output.columns
                    for phrase in c.words
                }
                meant = figures or dict.fromkeys(controller.words, item)
                # What the team has defined comes before what a column happens to be called.
                yield from ((phrase, each.but(cost=-LOOSE)) for phrase, each in meant.items())
                self.phrases.update(meant)


def _senses_of(word: Word, schema: Schema) -> Iterator[Item]:
    """What a word of the glossary, or one that was learned, can mean."""
    if not word.table:
        yield sense("link")
    elif word.table not in schema.models:
        return
    elif not word.column:
        yield sense("table", table=word.table)
    elif attribute := schema.attribute(word.table, word.column):
        if direction := ENGLISH.meaning("superlative", word.phrase):
            yield sense("extreme", value=direction, attribute=attribute, form="verb", cost=-0.5)
        elif word.above is not None:
            yield sense("graded", value=word.above, attribute=attribute)
        else:
            # What the team has said comes before what a column happens to be called.
            yield sense("attribute", attribute=attribute, cost=-LOOSE, value="tally" * word.counts)
