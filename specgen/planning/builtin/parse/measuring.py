"""Questions that ask for a count, a total or an average, overall or for each group."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from specgen.planning.builtin.parse.grain import at_sound_grain
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.parse.shares import divided
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import EXTREMES, Measure, Query, Unreadable


def measured(sentence: Sentence) -> Iterator[Query]:
    sentence.forbid("limit")
    havings, nested = sentence.all("having"), sentence.single("nested")
    measures = [item.measure for item in sentence.all("measure", "nested") if item.measure]
    if (extreme := sentence.single("extreme")) and extreme.attribute:
        if extreme.form == "verb" and (sentence.nouns or (measures and extreme.attribute.is_dated)):
            raise Leftover(extreme)  # `the cheapest of the lamps` is a lamp, and not a price
        measures.append(Measure(extreme.owner, EXTREMES[extreme.value], extreme.attribute))
    groups = [*sentence.asked, *sentence.all("group", "key")]
    if any(group.measure for group in groups):
        raise Unreadable("Say how many rows to rank, as in `top 5 ... by ...`.")
    if sentence.asked and not sentence.all("having", "and"):
        raise Leftover(sentence.asked[0])
    given = [t.attribute for t in sentence.tests if t.operator == "=" and not t.negated]
    for item in (item for item in sentence.asked if item.attribute in given):
        raise Leftover(item)
    then = nested.value if nested else ""
    amount = measures[0].attribute if len(measures) == 1 and not (nested or havings) else None
    if amount and measures[0].function == "sum" and (shares := divided(sentence, groups, amount)):
        yield from shares
        return
    if havings and not groups:
        # `how many customers have more than 5 orders` counts the groups.
        if len(measures) != 1 or not measures[0].is_count:
            raise Leftover(havings[0])
        counted = measures.pop()
        groups, then = (
            [Item("group", 0, 0, table=counted.table, attribute=counted.attribute)],
            "count",
        )
    if nested and (len(measures) > 1 or len(groups) != 1 or havings):
        raise Leftover(nested)
    measures = list(dict.fromkeys([*measures, *(item.measure for item in havings if item.measure)]))
    having = tuple((item.measure, *item.value) for item in havings)
    yield from grouped(sentence, groups, measures, having=having, then=then)
    if len(measures) == len(groups) == 1 and not (having or then):
        yield from _as_average_of_totals(sentence, groups[0], measures[0])


def _as_average_of_totals(sentence: Sentence, group: Item, measure: Measure) -> Iterator[Query]:
    """`average amount per day` may be the average of each day's total."""
    amount, by = measure.attribute, group.attribute
    is_unit = group.table != measure.table if by is None else by.is_dated or by.part
    if (
        measure.function in ("avg", "min", "max")
        and amount
        and amount.is_tally
        and is_unit
        and group.value == "per"
    ):
        total = Measure(measure.table, "sum", amount)
        yield from grouped(sentence, [group], [total], then=measure.function)


def grouped(
    sentence: Sentence, groups: Sequence[Item], measures: Sequence[Measure], **parts: object
) -> Iterator[Query]:
    subject = measures[0].table
    if any(measure.table != subject for measure in measures):
        raise Unreadable("Its measures are over different tables.")
    for counted in (m.attribute for m in measures if m.function == "count_distinct"):
        rows = (g.owner for g in groups if sentence.names_one_row(g))
        if counted and any(sentence.schema.reaches(table, counted.table) for table in rows):
            raise Unreadable(f"Each has one value of {counted.name}, so there is none to count.")
    if measures[0].function == "avg":
        # `average price per lamp`, of lamps, is the average over them.
        groups = [g for g in groups if g.attribute or (g.table, g.value) != (subject, "per")]
    query = sentence.query(
        subject, shown=sentence.columns(groups), measures=tuple(measures), **parts
    )
    entity = groups[0].table if len(groups) == 1 and not groups[0].attribute else ""
    is_each = bool(entity) and groups[0].tag == "group" and not groups[0].value
    yield from at_sound_grain(query, sentence, entity, is_each)
    units = [group for group in groups if group.table and group.value == "per"]
    if len(units) == len(measures) == 1 and not any(parts.values()):
        yield from _as_average_for_each(query, sentence, units[0], groups)


def _as_average_for_each(
    query: Query, sentence: Sentence, unit: Item, groups: Sequence[Item]
) -> Iterator[Query]:
    """`revenue per sale` and `orders per customer in each city` may be one figure for all."""
    measure, schema = query.measures[0], sentence.schema
    others = [group for group in groups if group is not unit]
    shown = sentence.columns(others)
    is_within = others and all(schema.reaches(unit.table, group.owner) for group in others)
    if measure.function == "sum" and unit.table == query.subject:
        yield query.but(shown=shown, measures=(replace(measure, function="avg"),))
    elif measure.function in ("sum", "count") and is_within:
        own = tuple(c for c in query.conditions if schema.reaches(unit.table, c.table))
        count = Query(unit.table, own, shown=shown, measures=(Measure(unit.table, "count"),))
        yield query.but(shown=shown, divisor=count)
