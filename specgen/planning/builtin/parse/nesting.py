"""A described thing stands wherever a named one can: `shops in [the largest city]`."""

from collections.abc import Iterator, Sequence

from specgen.planning.builtin.parse.contrasts import with_contrast
from specgen.planning.builtin.parse.dating import dated
from specgen.planning.builtin.parse.phrases import phrases_of
from specgen.planning.builtin.parse.queries import queries
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.parse.snapshots import at_one_date
from specgen.planning.builtin.parse.units import in_one_unit
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Query, Unreadable
from specgen.planning.builtin.semantics.schema import Schema

_RANKS = ("extreme", "superlative", "most", "top")
_NOUNS = ("table", "attribute", "labels", "measure")
_VERBS = ("is", "has")
_DEEPEST = 4


def nested_queries(
    path: Sequence[Item], schema: Schema, is_yes_or_no: bool = False, depth: int = 0
) -> list[Query]:
    """The plain readings if there are any, and else those with the longest inner description."""
    try:
        return list(_plain_queries(path, schema, is_yes_or_no))
    except Unreadable:
        items = [item for item in path if item.tag != "silent"]
        for start, end in _descriptions(items, schema) if depth < _DEEPEST else ():
            try:
                return [
                    query
                    for value in _described(items[start:end], schema, depth + 1)
                    for query in nested_queries(
                        [*items[:start], value, *items[end:]], schema, is_yes_or_no, _DEEPEST
                    )
                ]
            except Unreadable:
                continue
        raise


def _plain_queries(path: Sequence[Item], schema: Schema, is_yes_or_no: bool) -> Iterator[Query]:
    """The passes from a path to its queries, in order. Each may give rival readings."""
    for phrases in phrases_of(path, schema):
        for items, remarks in dated(phrases, path, schema):
            for query in queries(Sentence(with_contrast(items, schema), schema), is_yes_or_no):
                for current in at_one_date(query.but(remarks=remarks), items, schema):
                    yield in_one_unit(current, items, schema)


def _descriptions(items: Sequence[Item], schema: Schema) -> Iterator[tuple[int, int]]:
    """Where a noun phrase may start and end, after the noun that the question is about."""
    for start in range(1, len(items)):
        before, first = items[start - 1], items[start]
        follows_a_noun = any(item.tag in _NOUNS for item in items[:start])
        is_an_object = before.tag in ("link", "by", "table") or _is_role(before, schema)
        is_top = first.tag == "number" and any(
            i.tag in _RANKS for i in items[start + 1 : start + 2]
        )
        opens = (
            is_top
            or first.tag in _RANKS
            or (
                first.tag in ("table", "value") and (before.tag != "table" or before.form == "verb")
            )
        )
        if follows_a_noun and is_an_object and opens:
            end = _end(items, start, schema)
            if end > start + 1 and not _may_rank_either(items, start, end):
                yield start, end


def _end(items: Sequence[Item], start: int, schema: Schema) -> int:
    """A description runs up to a verb that no `that` or `which` of its own has announced."""
    end, is_announced = len(items), False
    for index, item in enumerate(items[start:], start):
        is_verb = item.tag == "link" and item.value in _VERBS
        if item.tag in ("each", "sort") or (is_verb and not is_announced):
            end = index
            break
        is_announced = item.value == "relative" or (is_announced and not is_verb)
    has_clause = any(item.value == "relative" for item in items[start:end])
    while items[end - 1].tag == "link" or (_is_role(items[end - 1], schema) and not has_clause):
        end -= 1
    return end


def _is_role(item: Item, schema: Schema) -> bool:
    return item.tag == "attribute" and bool(item.attribute and schema.referent(item.attribute))


def _may_rank_either(items: Sequence[Item], start: int, end: int) -> bool:
    """In `the shop in the city with the most orders`, either noun may be the ranked one."""
    noun, link = items[max(start - 2, 0)], items[start - 1]
    return (
        (noun.tag, noun.form, link.tag, items[start].tag) == ("table", "", "link", "table")
        and link.value in ("in", "of", "from", "", "event")
        and any(item.tag in _RANKS for item in items[start:end])
        and not any(item.tag in _RANKS for item in items[:start])
    )


def _described(items: Sequence[Item], schema: Schema, depth: int) -> Iterator[Item]:
    """A noun phrase as a value of the column that identifies its rows."""
    table = next((item.table for item in items if item.tag == "table"), "")
    identity = schema.identity(table) if table else []
    if not identity:
        raise Unreadable("It describes nothing that can be named.")
    column = schema.key(table) or identity[0]
    for query in nested_queries(items, schema, depth=depth):
        is_chosen = query.top or query.conditions or query.having or query.unrelated
        if not is_chosen or query.per or not set(identity) <= set(query.shown):
            raise Unreadable("It does not choose among rows.")
        # Without a key, a row is known only by all that it holds.
        is_one_row = schema.key(table) or query.measures or not query.top
        others = [] if is_one_row else [a for a in schema.of(table) if not schema.is_nullable(a)]
        kept = query.shown if query.measures else ()
        rows = query.but(shown=tuple(dict.fromkeys([column, *others, *kept])), then="")
        yield Item("value", items[0].start, items[-1].end, rows, attribute=column)
