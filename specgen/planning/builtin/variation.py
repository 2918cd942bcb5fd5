"""Expansion with no model: change one slot of a seed at a time, in the seed's own words."""

import itertools
import re
from collections.abc import Iterator

from specgen.data.schema.profiling import is_identifier
from specgen.data.value_index import ValueIndex
from specgen.planning.builtin.link.lattice import Lattice
from specgen.planning.builtin.reader import Reader
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.periods import Period
from specgen.planning.builtin.semantics.query import Attribute, Unreadable
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.tokens import MONTHS, spoken_period
from specgen.text.english import singular
from specgen.text.names import spoken

_PER_SLOT = 8
_COUNTERPARTS = [
    ("total", "average"),
    ("highest", "lowest"),
    ("most", "fewest"),
    ("top", "bottom"),
    ("best", "worst"),
    ("more than", "less than"),
    ("at least", "at most"),
    ("above", "below"),
    ("over", "under"),
    ("after", "before"),
    ("most expensive", "cheapest"),
    ("latest", "earliest"),
    ("longest", "shortest"),
]
_OPPOSITE = {word: other for pair in _COUNTERPARTS for word, other in (pair, pair[::-1])}


def variations(text: str, reader: Reader) -> Iterator[str]:
    """Questions near a seed, one from each slot in turn. The caller keeps those that plan."""
    lattice = reader.link(text)
    try:
        path = reader.readings(lattice)[0].path
    except Unreadable:
        return
    slots = [_additions(text, path, reader.schema, reader.values)]
    slots += [_rewordings(lattice, item, path, reader.schema, reader.values) for item in path]
    for batch in itertools.zip_longest(*slots):
        yield from filter(None, batch)


def _rewordings(
    lattice: Lattice, item: Item, path: tuple[Item, ...], schema: Schema, values: ValueIndex
) -> Iterator[str]:
    words = lattice.words(item.start, item.end)
    start, end = lattice.tokens[item.start].start, lattice.tokens[item.end - 1].end
    options = [
        o for o in _alternatives(item, words, path, schema, values) if o.lower() != words.lower()
    ]
    for option in options[:_PER_SLOT]:
        article = "n" if option[0].lower() in "aeiou" else ""
        before = re.sub(r"\b([Aa])n? $", rf"\g<1>{article} ", lattice.text[:start])
        reworded = before + option + lattice.text[end:]
        yield reworded[0].upper() + reworded[1:]


def _alternatives(
    item: Item, words: str, path: tuple[Item, ...], schema: Schema, values: ValueIndex
) -> list[str]:
    follows = next((other.tag for other in path if other.end == item.start), "")
    next_item = next((other for other in path if other.start == item.end), None)
    attribute = item.attribute
    if item.tag == "value" and attribute and not attribute.part:
        attribute = attribute.lookup[1] if attribute.lookup else attribute
        found = _values(attribute, schema, values)
        return [value.lower() if words.islower() and len(value) > 3 else value for value in found]
    if item.tag == "period" and attribute:
        is_relative = isinstance(item.value, Period) or attribute.part == "quarter"
        return [] if is_relative else _periods(attribute, item.value, schema, values)
    if item.tag == "number" and words[0].isdigit():
        nearby = (item.value * 2, item.value * 1.5, item.value / 2)
        numbers = [round(n) if isinstance(item.value, int) else round(n, 1) for n in nearby]
        return [str(number) for number in dict.fromkeys(numbers) if number > 1]
    if (
        item.tag == "attribute"
        and attribute
        and follows in ("each", "by")
        and not attribute.is_numeric
    ):
        return [_called(other) for other in _categories(attribute.table, schema)]
    if item.tag == "attribute" and attribute and follows in ("aggregate", "superlative"):
        return [_called(a) for a in schema.of(attribute.table) if _is_amount(a)]
    is_operator = item.tag in (
        "aggregate",
        "superlative",
        "most",
        "top",
        "compare",
        "when",
        "extreme",
    )
    opposite = _OPPOSITE.get(words.lower(), "") if is_operator else ""
    if opposite == "bottom" and next_item and next_item.form == "verb":
        return ["lowest"]
    is_senseless = opposite == "total" and not (
        next_item and next_item.attribute and next_item.attribute.is_additive
    )
    return [opposite] if opposite and not is_senseless else []


def _additions(
    text: str, path: tuple[Item, ...], schema: Schema, values: ValueIndex
) -> Iterator[str]:
    """A figure for everything can also be asked for each category, or for one of them."""
    tags = {item.tag for item in path}
    tables = [item.measure.table if item.measure else item.owner for item in path]
    table = next(filter(None, tables), "")
    if not table or not tags & {"count", "aggregate", "measure"}:
        return
    stem = text.rstrip(" ?.")
    mark = text[len(stem) :].strip()
    used = {item.attribute.name for item in path if item.attribute}
    # Once a row is named, its other columns have nothing left to vary.
    named = {
        i.owner for i in path if i.tag == "value" and i.attribute and schema.is_unique(i.attribute)
    }
    categories = [
        a for a in _categories(table, schema) if a.name not in used and a.table not in named
    ]
    dates = [a for a in schema.attributes if a.is_dated and schema.reaches(table, a.table)]
    groupings = [f"for each {_called(a)}" for a in categories] + [
        "in each month",
        "on each day of the week",
    ] * bool(dates)
    filters = [
        f"where the {_called(a)} is {value}"
        for a in categories
        for value in _values(a, schema, values)[:1]
    ]
    if dates and "period" not in tags:
        filters[1:1] = [f"in {period}" for period in _periods(dates[0], "2000-01", schema, values)]
    ungrouped = not tags & {"each", "by", "group", "superlative", "most", "top"}
    for endings in itertools.zip_longest(groupings * ungrouped, filters):
        yield from (f"{stem} {ending}{mark}" for ending in endings if ending)


def _is_amount(attribute: Attribute) -> bool:
    """A year or an hour is a number too, but nobody asks for their total."""
    return attribute.is_measurable and (attribute.type == "number" or attribute.is_additive)


def _categories(table: str, schema: Schema) -> list[Attribute]:
    return [
        attribute
        for attribute in sorted(schema.attributes, key=lambda a: a.table != table)
        if schema.reaches(table, attribute.table) and not is_identifier(attribute.name)
        if (column := schema.models[attribute.table].column(attribute.name))
        and len(column.values) > 1
    ]


def _values(attribute: Attribute, schema: Schema, values: ValueIndex) -> list[str]:
    return _examples(attribute, schema, values, _PER_SLOT + 1) if attribute.type == "text" else []


def _examples(attribute: Attribute, schema: Schema, values: ValueIndex, most: int) -> list[str]:
    """A skeleton's columns, and those that a controller adds, have no values to look up."""
    is_stored = schema.models[attribute.table].source and not attribute.controller
    return values.examples(attribute.table, attribute.name, most) if is_stored else []


def _periods(
    attribute: Attribute, like: str | int, schema: Schema, values: ValueIndex
) -> list[str]:
    """Other periods that the data has, of the same length."""
    found = _examples(attribute, schema, values, 200)
    if attribute.part == "month":
        return list(dict.fromkeys(MONTHS[int(day[5:7]) - 1] for day in sorted(found)))
    if isinstance(like, int):
        return found if like > len(MONTHS) else []
    periods = sorted({day[: len(like)] for day in found}) if "Q" not in like else []
    return [spoken_period(period) for period in periods[:_PER_SLOT]]


def _called(attribute: Attribute) -> str:
    name = spoken(attribute.name)
    return f"{singular(spoken(attribute.table))} {name}" if name in ("name", "type") else name
