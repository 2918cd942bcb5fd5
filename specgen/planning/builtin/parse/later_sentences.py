"""Sentences after the question, such as `Return the name and the total. Sort by name.`"""

from dataclasses import replace

from specgen.planning.builtin.parse.queries import sorted_as_asked
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Attribute, Measure, Query, Test, Unreadable

_WANTED = ("attribute", "labels", "table")
_PHRASES = (*_WANTED, "measure", "count", "group", "sorting", "direction")
_GLUE = ("ask", "showing", "sorted", "link", "and")


def amended(query: Query, sentence: Sentence) -> Query:
    """It may add columns and an order, and can never change which rows there are."""
    if not sentence.items:
        return query
    sentence.forbid(*({item.tag for item in sentence.items} - {*_PHRASES, *_GLUE}))
    if query.then not in ("", "distinct") or sentence.items[0].tag not in (*_GLUE, "sorting"):
        raise Leftover(sentence.items[0])
    for group in sentence.all("group"):
        if not set(sentence.columns([group])) <= set(query.shown):
            raise Leftover(group)
    wanted = sentence.columns(_nouns(sentence))
    involved = {query.subject, *query.related, *(a.table for a in (*query.shown, *wanted))}
    for table in (item for item in sentence.all("table") if item.table not in involved):
        raise Leftover(table)
    measures = [_measure(query, item, sentence) for item in sentence.all("measure", "count")]
    if query.measures:
        # `the amount`, after `top 5 by amount`, is the total that was ranked by.
        wanted = tuple(a for a in wanted if a not in [m.attribute for m in query.measures])
        _require_one_for_each_group(query, wanted, sentence)
    is_whole_list = not query.measures and (len(wanted) > 1 or (wanted and len(query.shown) > 3))
    query = query.but(
        shown=tuple(dict.fromkeys([*(query.per if is_whole_list else query.shown), *wanted])),
        measures=tuple(dict.fromkeys([*query.measures, *measures])),
    )
    return sorted_as_asked(sentence, query)


def by_parts(query: Query) -> Query:
    """`Use wildcards` may mean that a value is only a part of what is to be found."""

    def widened(test: Test) -> list[Test]:
        if isinstance(test.value, Query):
            return [replace(test, value=by_parts(test.value))]
        values = {"=": [test.value], "in": () if test.negated else test.value}.get(test.operator)
        if test.attribute.type != "text" or not values or None in values:
            return [test]
        return [replace(test, operator="contains", value=value) for value in values]

    conditions = (
        replace(condition, tests=tuple(wide for test in condition.tests for wide in widened(test)))
        for condition in query.conditions
    )
    return query.but(conditions=tuple(conditions))


def _nouns(sentence: Sentence) -> list[Item]:
    """In `the name of the shop`, the shop only says whose name."""
    scopes = [
        b for a, b in zip(sentence.items, sentence.items[1:], strict=False) if a.tag == "link"
    ]
    return [
        item
        for item in sentence.all(*_WANTED)
        if item.form != "verb" and not (item.tag == "table" and item in scopes)
    ]


def _measure(query: Query, item: Item, sentence: Sentence) -> Measure:
    measure = item.measure or next((m for m in query.measures if m.is_count), None)
    if measure is None or not query.measures:
        raise Leftover(item)
    if measure.table != query.subject and measure.function == "count":
        key = sentence.schema.key(measure.table)
        different = Measure(measure.table, "count_distinct", key)
        if key and (measure.distinct or different in query.measures):
            return different
    if measure not in query.measures and (measure.table != query.subject or query.every):
        raise Unreadable("Its measures are over different tables.")
    return measure


def _require_one_for_each_group(
    query: Query, wanted: tuple[Attribute, ...], sentence: Sentence
) -> None:
    schema = sentence.schema
    keyed = [attribute.table for attribute in query.shown if schema.is_unique(attribute)]
    for attribute in (a for a in wanted if a not in query.shown):
        if not any(schema.reaches(table, attribute.table) for table in keyed):
            raise Unreadable(f"A group may have more than one {attribute.name}.")
