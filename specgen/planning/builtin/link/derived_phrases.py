"""The phrases that English derives from a column: `monthly`, `cheapest`, `hired`, `managed by`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from specgen.planning.builtin.lexicon import ENGLISH, phrases
from specgen.planning.builtin.semantics.amounts import spelled_in, unit_column
from specgen.planning.builtin.semantics.dates import (
    moments,
    records_events,
    snapshot_date,
    validity_dates,
)
from specgen.planning.builtin.semantics.items import LOOSE, Item, sense
from specgen.planning.builtin.semantics.roles import role_name
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import stems

Entries = Iterator[tuple[str, Item]]
_VERB_AND_NOUN_ENDINGS = ("", "e", "ing", "ion", "ation", "al")
_EVENT = 1.3
"""A status of the same name costs less by more than the margin of rivals, and so comes first."""


def derived_phrases(schema: Schema) -> Entries:
    for derive in (_date_parts, _scales, _ages, _events, _roles, _units, _described_verbs):
        yield from derive(schema)


def _date_parts(schema: Schema) -> Entries:
    clocks = [(a, 0.0) for a in schema.attributes if a.type == "time"]
    for attribute, cost in (*moments(schema), *clocks):
        for part, (nouns, adverbs) in ENGLISH.date_parts.items():
            if (attribute.type == "date") if part == "hour" else (attribute.type == "time"):
                continue
            derived = attribute if part == attribute.type else replace(attribute, part=part)
            item = sense("attribute", attribute=derived, cost=cost + LOOSE)
            item = item.but(is_implied=attribute.is_dated)
            yield from ((noun, item) for noun in phrases(nouns))
            yield from ((word, item.but(tag="adverb", value="per")) for word in phrases(adverbs))
    yield from ((word, sense("rate", value=word, cost=LOOSE)) for word in ENGLISH.rates)


def _scales(schema: Schema) -> Entries:
    meanings = [("compare", ">"), ("extreme", "desc"), ("compare", "<"), ("extreme", "asc")]
    for scale in ENGLISH.scales:
        for attribute in schema.attributes:
            if attribute.is_numeric and set(stems(attribute.plain)) & set(scale.columns):
                for words, (tag, value) in zip(scale.words, meanings, strict=False):
                    item = sense(tag, value=value, attribute=attribute, form="verb", cost=-0.1)
                    yield from ((phrase, item) for phrase in phrases(words))
                asked = sense("attribute", attribute=attribute, cost=LOOSE)
                yield from ((phrase, asked) for phrase in phrases(scale.words[-1]))


def _ages(schema: Schema) -> Entries:
    """`latest` and `oldest`. A person's age is not told by when their row was added."""
    years = [(a, 0.4) for a in schema.attributes if a.is_numeric and a.plain == "year"]
    for attribute, cost in (*moments(schema), *years):
        item = sense("extreme", attribute=attribute, form="verb", cost=cost)
        for direction, words in ENGLISH.latest.items():
            yield from ((phrase, item.but(value=direction)) for phrase in phrases(words))
        if attribute.is_dated and not schema.labels(attribute.table):
            yield "oldest", item.but(value="asc", cost=cost + LOOSE)
    for birth in (a for a in schema.attributes if a.is_dated and "birth" in stems(a.plain)):
        item = sense("extreme", attribute=birth, form="verb", cost=LOOSE)
        yield from (("oldest", item.but(value="asc")), ("youngest", item.but(value="desc")))


def _events(schema: Schema) -> Entries:
    """`hired` and `hires` can mean `hire_date`, but `orders` never means `order_date`."""
    tables = [stems(name) for name in schema.plain.values()]
    for date in (a for a in schema.attributes if a.is_dated):
        subject, _, head = date.plain.rpartition("_")
        if subject and head in ENGLISH.columns["moment"] and stems(subject) not in tables:
            item = sense("attribute", attribute=date, value="event", cost=_EVENT)
            yield subject, item.but(form="verb" * ENGLISH.is_participle(subject))
            roots = (subject.removesuffix("ed") + ending for ending in _VERB_AND_NOUN_ENDINGS)
            for root in roots if subject.endswith("ed") else ():
                if stems(root) not in tables:
                    yield root, item.but(cost=_EVENT + LOOSE)
    for table in schema.models:
        ends = zip(validity_dates(table, schema), (ENGLISH.starts, ENGLISH.ends), strict=False)
        for date, verbs in ends:
            item = sense("attribute", attribute=date, value="event", form="verb", cost=_EVENT + 0.8)
            yield from ((verb, item) for verb in verbs)
    for date, cost in moments(schema):
        if date != snapshot_date(date.table, schema):
            is_plain = records_events(date.table, schema)
            yield "new", sense("new", attribute=date, cost=cost + LOOSE + LOOSE * is_plain)


def _roles(schema: Schema) -> Entries:
    """A role's own words, and its verb: a `supervisor` supervises."""
    for reference in (a for a in schema.attributes if schema.referent(a)):
        item = sense("attribute", attribute=reference, value="row", form="verb")
        for role in schema.models[reference.table].roles:
            if role.column == reference.name:
                yield from ((words, item.but(cost=-LOOSE)) for words in role.words)
                yield role.name, item.but(form="")
        target = schema.referent(reference)
        name = role_name(reference)
        is_own_word = target and stems(name) != stems(schema.plain[target.table])
        if is_own_word and (agent := re.fullmatch(r"(\w{3,})[eo]r", name)):
            verbs = (f"{agent[1]}{ending}" for ending in ("", "e", "ed"))
            yield from ((verb, item.but(cost=LOOSE)) for verb in verbs)


def _units(schema: Schema) -> Entries:
    """`dollars` is the value USD, in a column of currencies. The docs may give other units."""
    own = {a.unit for a in schema.attributes} - {"", *ENGLISH.words["unit"]}
    yield from ((unit, sense("unit", value=unit)) for unit in sorted(own))
    columns = dict.fromkeys(unit_column(a, schema) for a in schema.attributes if not a.controller)
    for column in filter(None, columns):
        for unit, words in ENGLISH.words["unit"].items():
            if value := spelled_in(column, unit, schema):
                item = sense("value", attribute=column, value=(value,), cost=0.4)
                yield from ((word, item) for word in phrases(words) if word.isalpha())


def _described_verbs(schema: Schema) -> Entries:
    """With `The crop planted on the farm` in the docs, the verb `plant` leads to that column."""
    for attribute in (a for a in schema.attributes if a.type == "text"):
        column = schema.models[attribute.table].column(attribute.name)
        described = column.description.lower() if column else ""
        found = re.search(r"(\w{3,})ed (?:at|by|in|on) (?:the|this|each) (\w+)", described)
        if found and stems(found[2]) == stems(schema.plain[attribute.table]):
            item = sense("governing", attribute=attribute)
            yield from ((found[1] + ending, item) for ending in ("", "e", "ed", "ing"))
