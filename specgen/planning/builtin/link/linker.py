"""Schema linking: finds every sense that each span of a question could have."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain

from specgen.data.value_index import Value, ValueIndex
from specgen.planning.builtin.lexicon import ENGLISH, phrases
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.link.literals import Literals
from specgen.planning.builtin.link.sentences import in_sentences
from specgen.planning.builtin.link.vocabulary import Vocabulary, spelling
from specgen.planning.builtin.link.word_forms import other_forms, value_forms
from specgen.planning.builtin.semantics.dates import moments
from specgen.planning.builtin.semantics.items import LOOSE, Item, sense
from specgen.planning.builtin.semantics.query import Attribute
from specgen.planning.builtin.semantics.roles import is_role, labels_through
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.tokens import Token, tokenize
from specgen.text.english import singular

_LONGEST_NAME = 8
_LONGEST_VALUE = 24
_LONGEST_PERIOD = 3
_REMEMBERED = 2048
_CALCULATING = ("aggregate", "count", "superlative", "distinct", "ratio")
_QUOTED = re.compile(r"""(?<!\w)['"\u2018\u201c]([^'"\u2019\u201d]+)['"\u2019\u201d](?!\w)""")


class Linker:
    def __init__(
        self, schema: Schema, values: ValueIndex, dates: Mapping[Attribute, float] | None = None
    ) -> None:
        self._schema, self._values = schema, values
        self._dates = dict(moments(schema)) if dates is None else dates
        self._literals = Literals(schema, self._dates, values)
        # A seed is linked many times while words are learned, and only its names change.
        self._without_names = lru_cache(_REMEMBERED)(lambda text, _: self._unnamed(text))

    def with_values(self, values: ValueIndex) -> "Linker":
        return Linker(self._schema, values, self._dates)

    def link(self, text: str, vocabulary: Vocabulary) -> Lattice:
        lattice = self._without_names(text, self._values.learned)
        names = [
            item.but(start=start, end=end)
            for start, end in _spans(lattice, _LONGEST_NAME)
            for item in _names(lattice.tokens[start:end], vocabulary)
        ]
        names = _with_namesakes(_without_stray_columns(names))
        names = [_as_link(name, [*lattice.items, *names]) for name in names]
        names = [name for name in names if name.tag != "governing"]
        kept = [item for item in lattice.items if not self._is_overruled(item, lattice, names)]
        kept = [
            item.but(form="rival") if self._is_rival_place(item, kept, names) else item
            for item in kept
        ]
        items = sorted([*kept, *names], key=lambda item: (item.start, item.end))
        return in_sentences(replace(lattice, items=items))

    def _is_rival_place(self, far: Item, items: Sequence[Item], names: Sequence[Item]) -> bool:
        """In `parts by Acme`, the maker that a part refers to rivals a column of the part's own."""
        if far.tag != "value" or not far.attribute:
            return False
        schema, nouns = self._schema, {name.table for name in names if name.tag == "table"}
        leads = (item for item in items if item.end == far.start)
        if not any(i.tag == "by" or (i.tag == "link" and i.value != "is") for i in leads):
            return False
        same = (i for i in items if (i.tag, i.start, i.end) == ("value", far.start, far.end))
        return far.owner not in nouns and any(
            near.table in nouns
            and schema.reaches(near.table, far.owner)
            and near.plain != far.attribute.plain
            and not (near.lookup or schema.referent(near) or near in schema.labels(near.table))
            for near in filter(None, (item.attribute for item in same))
        )

    def _is_overruled(self, item: Item, lattice: Lattice, names: Sequence[Item]) -> bool:
        schema = self._schema
        rivals = [name for name in names if (name.start, name.end) == (item.start, item.end)]
        before = [t.word for t in lattice.tokens[max(item.start - 2, 0) : item.start]]
        is_had = any(ENGLISH.meaning("link", word) in ("has", "with") for word in before)
        if item.tag == "ask":
            return item.value in ("opening", "when") and item.start > 0
        words = lattice.words(item.start, item.end)
        is_code = any(len(word) > 1 and word.isupper() for word in words.split())
        if item.tag == "silent" and is_code and not lattice.text.isupper():
            return True  # `in IT` names something, even if the data does not have it
        if item.tag == "silent":
            # `order records` are orders, but `shops that have records` are not all shops.
            is_padding = any(name.end == item.start for name in names)
            return item.value == "rows" and is_had and not is_padding
        if item.tag == "link":
            # A verb such as `issued` is no mere link where a date is named after it.
            is_verb = item.value in ("event", "agent", "")
            return is_verb and any(n.value == "event" for n in rivals if n.cost < 2 * LOOSE)
        if item.tag == "now" and item.value == "valid":
            same = (i for i in lattice.items if (i.start, i.end) == (item.start, item.end))
            return bool(rivals) or any(other.tag == "value" for other in same)
        if item.tag == "value" and is_had and any(n.value == "row" for n in rivals):
            # `have a manager` is about the reference, and not about a title that is spelled so.
            return lattice.tokens[item.start - 1].word in ("a", "an", "no")
        # `the Lima store` is the store called Lima, if there is one.
        nouns = [n.table for n in names if (n.tag, n.start, n.form) == ("table", item.end, "")]
        labels = [label for table in nouns for label in schema.labels(table)]
        is_name = any(
            (i.start, i.end) == (item.start, item.end) and i.attribute in labels
            for i in lattice.items
        )
        return item.tag == "value" and is_name and item.attribute not in labels

    def _unnamed(self, text: str) -> Lattice:
        """The operators, values, numbers and dates."""
        lattice = Lattice(text, tokenize(text))
        spans = {span: lattice.words(*span) for span in _spans(lattice, _LONGEST_VALUE)}
        forms = {words: value_forms(words) for words in spans.values()}
        values = self._values.find(chain.from_iterable(forms.values()))
        lowered = tuple(token.word for token in lattice.tokens)
        quoted = {found[1] for found in _QUOTED.finditer(text)}
        for (start, end), words in spans.items():
            operators = _operators().get(lowered[start:end], [])
            found = next((values[form] for form in forms[words] if form in values), [])
            is_short = end - start <= _LONGEST_PERIOD
            literals = list(self._literals.senses(lattice.tokens[start:end])) if is_short else []
            if not (operators or found or literals or words in quoted):
                continue
            is_small = len(words) <= 4 or any(item.tag in _CALCULATING for item in operators)
            needs_case = bool(operators) and is_small and words not in quoted
            senses = [
                *operators,
                *self._named_values(found, words, needs_case, first=not start),
                *literals,
                *([sense("quoted", value=words, cost=LOOSE)] if words in quoted else []),
            ]
            lattice.items.extend(item.but(start=start, end=end) for item in senses)
        lattice.items.extend(list(self._glossed_codes(lattice)))
        return lattice

    def _glossed_codes(self, lattice: Lattice) -> Iterator[Item]:
        """`Peru (PE)` is the code, where the name is a value of the table that the code is for."""
        values = [item for item in lattice.items if item.tag == "value" and item.attribute]
        for code in values:
            assert code.attribute is not None
            token = lattice.tokens[code.start]
            if token.text.isupper() and lattice.text[: token.start].endswith("("):
                table = (self._schema.referent(code.attribute) or code.attribute).table
                starts = {i.start for i in values if i.end == code.start and i.owner == table}
                yield from (code.but(start=start) for start in sorted(starts))

    def _named_values(
        self, found: list[Value], words: str, needs_case: bool, first: bool
    ) -> Iterator[Item]:
        """`in` and `average` are English, and not values, unless their case says so."""
        by_column: dict[Attribute, list[str]] = defaultdict(list)
        for value in found:
            attribute = self._schema.attribute(value.table, value.column)
            if words.lower().startswith("the ") and not value.text.lower().startswith("the "):
                continue
            if attribute and (not needs_case or (value.text == words and not first)):
                by_column[attribute].append(value.text)
        for attribute, texts in by_column.items():
            has_siblings = self._schema.is_one_of_several_roles(attribute)
            if self._schema.referent(attribute) in by_column and not has_siblings:
                continue  # the referenced column already gives this sense
            spelled = [text for text in texts if text.casefold() == words.casefold()]
            is_label = attribute in self._schema.identity(attribute.table)
            cost = (0 if is_label else 0.4) - 1.5 * (needs_case and words.isupper())
            for choice in [spelled] if spelled else [[text] for text in texts]:
                for column in (attribute, *self._in_roles(attribute)):
                    yield sense("value", attribute=column, value=tuple(choice), cost=cost)

    def _in_roles(self, label: Attribute) -> Iterator[Attribute]:
        """A row's name may also say whom another row refers to, as its manager or its sender."""
        schema = self._schema
        for column in schema.of(label.table) if label in schema.labels(label.table) else ():
            for reference in (a for a in schema.referrers(column) if is_role(a, schema)):
                yield from (a for a in labels_through(reference, schema) if a.lookup[1] == label)


def _spans(lattice: Lattice, longest: int) -> Iterator[Span]:
    size = len(lattice.tokens)
    return ((a, b) for a in range(size) for b in range(a + 1, min(a + longest, size) + 1))


def _names(span: Sequence[Token], vocabulary: Vocabulary) -> Iterator[Item]:
    *leading, last = words = tuple(token.word for token in span)
    if not all(word[0].isalnum() for word in words):
        return
    tags = {item.tag for item in _operators().get(words, [])} - {"unit"}
    is_operator = bool(tags)
    form = "plural" if singular(last) != last else ""
    stem = "".join(map(spelling, leading))
    exact = vocabulary.senses.get(stem + spelling(last), [])
    # `total` is an operator before it is the end of some column's name.
    kept = (
        item for item in exact if item.value == "event" or not (is_operator and item.cost >= LOOSE)
    )
    yield from (item.but(form=item.form or form) for item in kept)
    if len(leading) == 1 and last in ENGLISH.particles:
        # `signed up` can mean `signup_date`.
        for verb in (leading[0], *(other for other, _ in other_forms(leading[0]))):
            found = vocabulary.senses.get(spelling(verb) + last, [])
            yield from (item.but(form="verb") for item in found if item.value == "event")
    # `ordered` and `placed` are English, and may still be the verbs of tables.
    for other, is_verb in other_forms(last) if tags <= {"link", "sorted"} else ():
        for item in vocabulary.senses.get(stem + spelling(other), []):
            # `rating` is no form of `rate` where a column is called so.
            is_taken = any(known.tag == "attribute" and not known.cost for known in exact)
            is_column = (item.tag == "attribute" or item.word) and not is_taken
            is_name = item.tag == "table" or item.value == "event" or (not tags and is_column)
            if is_name and item not in exact:
                yield item.but(
                    form="verb" if is_verb else form,
                    cost=item.cost + LOOSE * (not is_verb or bool(exact) or "sorted" in tags),
                )


def _without_stray_columns(names: Sequence[Item]) -> list[Item]:
    """A table's name is not also the end of a column's, in a table that goes unmentioned."""
    tables = [name for name in names if name.tag == "table"]
    named, spans = {t.table for t in tables}, {(t.start, t.end) for t in tables if not t.cost}
    return [
        name
        for name in names
        if (name.start, name.end) not in spans
        or not name.attribute
        or name.owner in named
        or name.cost < 0
    ]


def _with_namesakes(names: Sequence[Item]) -> list[Item]:
    """In the singular, `price` is the figure before it is a row of the table `prices`."""
    figures = {
        (name.start, name.end, name.owner)
        for name in names
        if name.tag == "attribute" and name.attribute and name.attribute.is_measurable
        if not (name.cost or name.form)
    }
    return [
        name.but(cost=name.cost + 2 * LOOSE)
        if name.tag == "table" and (name.start, name.end, name.table) in figures
        else name
        for name in names
    ]


def _as_link(verb: Item, items: Sequence[Item]) -> Item:
    """A verb from a column's description is a link, but only just before that column."""
    is_before = verb.tag == "governing" and any(
        item.attribute == verb.attribute and 0 <= item.start - verb.end <= 1 for item in items
    )
    return Item("link", verb.start, verb.end, "has") if is_before else verb


@cache
def _operators() -> dict[tuple[str, ...], list[Item]]:
    senses: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for tag, meanings in ENGLISH.words.items():
        for meaning, listing in meanings.items():
            for phrase in phrases(listing):
                words = tuple(token.word for token in tokenize(phrase))
                senses[words].append(sense(tag, value=meaning))
    return dict(senses)
