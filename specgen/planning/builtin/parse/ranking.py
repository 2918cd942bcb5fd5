"""Questions that ask which comes first: `the cheapest lamp`, `the top 3 regions by sales`."""

from collections.abc import Iterator
from dataclasses import replace

from specgen.planning.builtin.parse.grain import at_sound_grain
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import (
    EXTREMES,
    Measure,
    Query,
    Unreadable,
    one_test,
)

_NESTED = "It is not clear what is ranked, or what is asked of the ranked rows."


def ranking_of(sentence: Sentence) -> Item | None:
    """None where there is no ranking, as in `the highest price`, which only measures."""
    extreme, limit, key = map(sentence.single, ("extreme", "limit", "key"))
    if extreme:
        sentence.forbid("key")
        is_ranked = sentence.asked or sentence.asks_which or limit or extreme.measure
        return extreme if is_ranked or _ranked_noun(sentence, extreme) else None
    if limit and not (key and limit.form):
        raise Unreadable("Say what to rank by, as in `top 5 ... by ...`.")
    return key.but(tag="extreme", value=limit.form, form="") if limit and key else None


def ranked(sentence: Sentence, ranking: Item) -> Iterator[Query]:
    schema, groups, limit = sentence.schema, sentence.all("group"), sentence.single("limit")
    noun = _ranked_noun(sentence, ranking)
    if noun is None and ranking.attribute and not sentence.asked:
        # `who has the highest salary`, and `the 5 highest salaries`, rank the rows that have one.
        noun = Item("table", ranking.end, ranking.end, table=ranking.owner)
    elif noun is None and len(groups) == 1 and not sentence.asked:
        noun, groups = groups[0], []
    if noun is None:
        raise Unreadable("It does not say what to rank.")
    if ranking.word and (noun.attribute or noun.table != ranking.owner):
        raise Leftover(ranking.but(tag="superlative"))  # it was defined for another noun
    key = ranking.attribute
    if key and noun.table not in ("", key.table) and schema.attribute(noun.table, key.name):
        raise Leftover(ranking)  # the noun has a figure of its own by that name
    _require_unnested(sentence, ranking, noun)
    per, shown = sentence.columns(groups), sentence.columns(sentence.asked or [noun])
    rank = {"top": limit.value if limit else 1, "per": per}
    ranks_rows = sentence.names_one_row(noun) or noun.attribute in schema.labels(noun.owner)
    if key and shown == (key,) and not limit:
        measure = Measure(key.table, EXTREMES[ranking.value], key)
        yield from at_sound_grain(
            sentence.query(key.table, shown=per, measures=(measure,)), sentence, ""
        )
    elif key and (ranks_rows or key.is_dated) and schema.reaches(noun.owner, key.table):
        figure = [] if any(attribute.is_measurable for attribute in shown) else [key]
        names = [
            a
            for n in sentence.asked or [noun]
            if n.tag == "table"
            for a in schema.family_name(n.table)
        ]
        shown = tuple(dict.fromkeys([*per, *names, *shown, *figure]))
        yield sentence.query(noun.owner, shown=shown, order=(key, ranking.value), **rank)
    elif (
        any(item.attribute and item.attribute.is_measurable for item in sentence.asked[:1])
        and not noun.attribute
    ):
        raise Unreadable(_NESTED)  # the figure that was asked for would stand beside another
    else:
        shown = tuple(dict.fromkeys([*per, *sentence.columns([noun]), *shown]))
        for measure in [ranking.measure] if ranking.measure else _ways_to_measure(ranking):
            order = measure, ranking.value
            query = sentence.query(
                measure.table, shown=shown, measures=(measure,), order=order, **rank
            )
            if noun.attribute and schema.is_nullable(noun.attribute):
                # The rows that have no value are not one more candidate.
                has_one = one_test(replace(noun.attribute, part=""), "=", None, negated=True)
                is_near = schema.reaches(measure.table, noun.owner)
                query = query.but(conditions=(*query.conditions, *[has_one] * is_near))
            is_row = not (noun.attribute or sentence.name_of_kind(noun))
            yield from at_sound_grain(query, sentence, noun.table * is_row)


def _ranked_noun(sentence: Sentence, ranking: Item) -> Item | None:
    """`the cheapest lamp` ranks the next noun; `the lamp with the lowest price`, the first."""
    following = next((item for item in sentence.items if item.start >= ranking.end), None)
    if ranking.form == "verb" and following in (*sentence.nouns, *sentence.asked):
        return following
    before = [noun for noun in (*sentence.nouns, *sentence.asked) if noun.start < ranking.start]
    return before[0] if before else None


def _require_unnested(sentence: Sentence, ranking: Item, noun: Item) -> None:
    sentence.forbid("nested", "having")
    for sorting in sentence.all("sorting"):
        if (sorting.attribute, sorting.measure) != (ranking.attribute, ranking.measure):
            raise Leftover(sorting)
    first = min(
        [noun, ranking, *sentence.all("limit"), *sentence.asked], key=lambda item: item.start
    )
    # `which of the top 5 ...` asks of the ranked rows, and not of all.
    asks_among = any(
        item.start < first.start and item.value == "of" for item in sentence.all("link")
    )
    # In `the city in the region with the most shops`, either noun may be the ranked one.
    has_rival_noun = len([n for n in sentence.nouns if n.start < ranking.start or n is noun]) > 1
    measures_more = any(item.measure != ranking.measure for item in sentence.all("measure"))
    lists_more = not all(sentence.schema.reaches(noun.owner, a.owner) for a in sentence.asked)
    if asks_among or has_rival_noun or measures_more or lists_more:
        raise Unreadable(_NESTED)


def _ways_to_measure(ranking: Item) -> list[Measure]:
    """`the region with the highest amount` adds up. With `price`, nothing says how."""
    attribute = ranking.attribute
    assert attribute is not None
    functions = [EXTREMES[ranking.value], *["avg", "sum"] * attribute.is_measurable]
    chosen = ["sum"] if attribute.is_additive or ranking.form == "total" else functions
    return [Measure(attribute.table, function, attribute) for function in chosen]
