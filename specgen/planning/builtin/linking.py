"""Linking: every sense that each stretch of a question could have."""

import heapq
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from specgen.data.values import Value, ValueIndex
from specgen.planning.builtin.lexicon import ENGLISH, phrases
from specgen.planning.builtin.meanings import Attribute, Item, days_ago
from specgen.planning.builtin.schema import Schema
from specgen.planning.builtin.vocabulary import LOOSE, Vocabulary, sense, spelling
from specgen.planning.tokens import Token, tokenize
from specgen.spec.english import singular, stems

_LONGEST_PHRASE = 24
_MOST_PATHS = 600
_QUOTED = re.compile(r"""(?<!\w)['"\u2018\u201c]([^'"\u2019\u201d]+)['"\u2019\u201d](?!\w)""")


@dataclass(frozen=True)
class Lattice:
    text: str
    tokens: list[Token]
    items: list[Item]

    def words(self, start: int, end: int) -> str:
        return self.text[self.tokens[start].start : self.tokens[end - 1].end]

    def unknown_spans(self) -> list[tuple[int, int]]:
        """The runs of words that have no sense at all."""
        known = {index for item in self.items for index in range(item.start, item.end)}
        flags = "".join("." if index in known else "?" for index in range(len(self.tokens)))
        return [found.span() for found in re.finditer(r"\?+", flags)]

    def paths(self) -> list[tuple[Item, ...]]:
        """The cheapest ways to give every word exactly one sense."""
        best: dict[int, list[tuple[float, tuple[Item, ...]]]] = defaultdict(list, {0: [(0, ())]})
        named = {item.table for item in self.items if item.tag == "table"}
        for start in range(len(self.tokens)):
            kept = heapq.nsmallest(_MOST_PATHS, best.pop(start, []), key=lambda entry: entry[0])
            for item in (item for item in self.items if item.start == start):
                # Looking ahead to the tables that may be named keeps the likely paths in the beam.
                step = link_cost(item) + bool(item.attribute and item.attribute.table not in named)
                best[item.end] += [(cost + step, (*path, item)) for cost, path in kept]
        ends = heapq.nsmallest(_MOST_PATHS, best[len(self.tokens)], key=lambda entry: entry[0])
        return [path for _, path in ends]


def link_cost(item: Item) -> float:
    """Each content phrase costs 1, so that longer phrases win. Ignoring a word costs as much as
    reading it, so that a word that could matter is never ignored in silence."""
    return item.cost + 1


class Linker:
    def __init__(self, schema: Schema, vocabulary: Vocabulary, values: ValueIndex) -> None:
        self._schema, self._vocabulary, self._values = schema, vocabulary, values

    def link(self, text: str) -> Lattice:
        lattice = Lattice(text, tokenize(text), [])
        tokens = lattice.tokens
        spans = {
            (start, end): lattice.words(start, end)
            for start in range(len(tokens))
            for end in range(start + 1, min(start + _LONGEST_PHRASE, len(tokens)) + 1)
        }
        values = self._values.find(form for words in spans.values() for form in _value_forms(words))
        quoted = {found[1] for found in _QUOTED.finditer(text)}
        for (start, end), words in spans.items():
            span = tokens[start:end]
            operators = _operators().get(tuple(token.word for token in span), [])
            found = next((values[form] for form in _value_forms(words) if form in values), [])
            senses = [
                *operators,
                *self._names(span, is_operator=any(o.tag != "unit" for o in operators)),
                *self._named_values(
                    found,
                    words,
                    needs_case=bool(operators) and words not in quoted,
                    first=not start,
                ),
                *(self._literals(span[0]) if len(span) == 1 else []),
                *([sense("quoted", value=words, cost=LOOSE)] if words in quoted else []),
            ]
            lattice.items.extend(item.but(start=start, end=end) for item in senses)
        return lattice

    def _names(self, span: Sequence[Token], is_operator: bool) -> Iterator[Item]:
        if not all(token.word[0].isalnum() for token in span):
            return
        *leading, last = (token.word for token in span)
        form = "plural" if singular(last) != last else ""
        exact = self._vocabulary.senses.get(spelling(" ".join([*leading, last])), [])
        # `total` is an operator before it is the end of some column's name.
        kept = (item for item in exact if not (is_operator and item.cost >= LOOSE))
        yield from (item.but(form=item.form or form) for item in kept)
        if is_operator:
            return
        for other, is_verb in _other_forms(last):
            for item in self._vocabulary.senses.get(spelling(" ".join([*leading, other])), []):
                if item.tag in ("table", "attribute") and item not in exact:
                    yield item.but(
                        form="verb" if is_verb else form,
                        cost=item.cost + LOOSE * (not is_verb or bool(exact)),
                    )

    def _named_values(
        self, found: list[Value], words: str, needs_case: bool, first: bool
    ) -> Iterator[Item]:
        """`in` and `A` are English, and not the codes IN and A, unless their case says so."""
        by_column: dict[Attribute, list[str]] = defaultdict(list)
        for value in found:
            attribute = self._schema.attribute(value.table, value.column)
            if words.lower().startswith("the ") and not value.text.lower().startswith("the "):
                continue
            is_function_word = needs_case and len(words) <= 4
            if attribute and (not is_function_word or (value.text == words and not first)):
                by_column[attribute].append(value.text)
        for attribute, texts in by_column.items():
            spelled = [text for text in texts if text.casefold() == words.casefold()]
            is_label = attribute in self._schema.identity(attribute.table)
            cost = (0 if is_label else 0.4) - 1.5 * (needs_case and words.isupper())
            for choice in [spelled] if spelled else [[text] for text in texts]:
                yield sense("value", attribute=attribute, value=tuple(choice), cost=cost)

    def _literals(self, token: Token) -> Iterator[Item]:
        number = (
            ENGLISH.numbers.index(token.word) if token.word in ENGLISH.numbers else token.number
        )
        if number is not None:
            yield sense("number", value=number)
        is_year = (
            token.text.isdigit() and token.text[:2] in ("18", "19", "20") and len(token.text) == 4
        )
        weekday = singular(token.word).capitalize()
        assumed = dict(self._vocabulary.moments())
        for attribute in (a for a in self._schema.attributes if a.is_dated):
            cost = assumed.get(attribute, LOOSE)
            period = sense("period", cost=cost, form="" if attribute in assumed else "aside")
            if token.period or is_year:
                yield period.but(attribute=attribute, value=token.period or token.text)
            elif token.word in ENGLISH.days_ago:
                yield period.but(attribute=attribute, value=days_ago(ENGLISH.days_ago[token.word]))
            elif token.word in ENGLISH.recent:
                yield period.but(attribute=attribute, tag="recent")
            elif token.month:
                yield period.but(attribute=replace(attribute, part="month"), value=token.month)
            elif weekday in ENGLISH.weekdays and attribute in assumed:
                yield sense(
                    "value",
                    attribute=replace(attribute, part="day_name"),
                    value=(weekday,),
                    cost=cost + LOOSE,
                )
        for attribute in (a for a in self._schema.attributes if a.type == "integer"):
            if (
                is_year
                and "year" in stems(attribute.name)
                and not attribute.name.endswith("of_year")
            ):
                yield sense("period", attribute=attribute, value=token.number)
            elif token.month and attribute.name == "month":
                yield sense("period", attribute=attribute, value=token.month)


def _value_forms(words: str) -> list[str]:
    if not (words[0].isalnum() and (words[-1].isalnum() or words[-1] in "+#")):
        return []
    return list(dict.fromkeys([words, singular(words.lower())])) if len(words) > 3 else [words]


def _other_forms(word: str) -> Iterator[tuple[str, bool]]:
    """What else a word may be called in a name, and whether it is here a verb."""
    if other := ENGLISH.synonyms.get(singular(word)):
        yield other, word in ENGLISH.trades
    if found := re.fullmatch(r"(\w{3,}?)(\w)?(?(2)\2)(ed|ing)", word):
        root = found[1] + (found[2] or "")
        forms = {root, f"{root}e", f"{root}ing", word.removesuffix(found[3])} - {word}
        yield from ((form, True) for form in sorted(forms))


@cache
def _operators() -> dict[tuple[str, ...], list[Item]]:
    senses: dict[tuple[str, ...], list[Item]] = defaultdict(list)
    for tag, meanings in ENGLISH.words.items():
        for meaning, listing in meanings.items():
            for phrase in phrases(listing):
                words = tuple(token.word for token in tokenize(phrase))
                senses[words].append(sense(tag, value=meaning))
    return dict(senses)
