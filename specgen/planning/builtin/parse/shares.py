"""One figure divided by a count: `budget per employee`, `the percentage of shops with a fault`."""

from collections.abc import Sequence

from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Attribute, Measure, Query, Unreadable


def divided(sentence: Sentence, groups: Sequence[Item], amount: Attribute) -> list[Query]:
    """A column's total for each of the many rows that share it. Empty if `per` only groups."""
    schema = sentence.schema
    units = [g for g in groups if g.value == "per" and g.table and not g.attribute]
    units = [unit for unit in units if not schema.reaches(amount.table, unit.table)]
    if not (units and amount.is_measurable):
        return []
    unit, others = units[0], [group for group in groups if group is not units[0]]
    homes = {item.home for item in (*others, *sentence.all("condition", "table", "without"))}
    if not all(schema.reaches(t, home) for t in (amount.table, unit.table) for home in homes):
        raise Unreadable(f"It is not clear which rows of {unit.table} share the {amount.name}.")
    shown = sentence.columns(others)
    count = sentence.query(unit.table, shown=shown, measures=(Measure(unit.table, "count"),))
    total = Measure(amount.table, "sum", amount)
    return [sentence.query(amount.table, shown=shown, measures=(total,), divisor=count)]


def share_of_rows(sentence: Sentence) -> Query:
    """What follows the verb picks the part, by related rows. What precedes it gives the whole."""
    ratio = sentence.all("ratio")[0]
    sentence.forbid(*({i.tag for i in sentence.items} - {"ask", "ratio", *_DESCRIBING}))
    items = sorted((i for i in sentence.items if i.start > ratio.start), key=lambda i: i.start)
    verbs = [n for n, i in enumerate(items) if i.value in ("is", "has") or i.form == "verb"]
    whole = Sentence(items[: verbs[0]] if verbs else [], sentence.schema)
    part = Sentence(items, sentence.schema)
    if len(whole.nouns) != 1 or any(item.value == "relative" for item in whole.items):
        raise Leftover(ratio)
    table = whole.nouns[0].table
    said = [item.home for item in items[verbs[0] :] if item.home]
    if not said or any(sentence.schema.reaches(table, home) for home in said):
        raise Leftover(ratio)
    part.require_one_plain_question()
    count = (Measure(table, "count"),)
    return part.query(
        table,
        measures=count,
        divisor=whole.query(table, measures=count),
        is_percentage=ratio.value == "percentage",
    )


_DESCRIBING = ("table", "link", "condition", "without")
