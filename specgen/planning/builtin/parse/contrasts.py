"""`Compare A and B`: the values that a condition lists become the groups."""

from collections.abc import Sequence
from dataclasses import replace

from specgen.planning.builtin.semantics.dates import records_events
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.periods import unit_of_period
from specgen.planning.builtin.semantics.query import Attribute, Test, Unreadable
from specgen.planning.builtin.semantics.schema import Schema

_PARTS = {"day": "date", "year": "year"}


def with_contrast(items: Sequence[Item], schema: Schema) -> list[Item]:
    rest = [item for item in items if item.tag not in ("contrast", "between")]
    if not any(item.tag == "contrast" for item in items):
        return list(items)
    conditions = [item for item in rest if item.tag == "condition"]
    lists = [(i, t) for i in conditions for t in i.value.tests if t.operator == "in"]
    if not lists and any(item.tag == "group" for item in rest):
        return rest
    # Events, such as orders, are compared by their number. Shops could be by anything.
    has_figure = any(
        i.tag in ("measure", "attribute") or (i.table and records_events(i.table, schema))
        for i in rest
    )
    if len(lists) != 1 or not has_figure:
        raise Unreadable("Say which figure to compare, and for which values or periods.")
    ((item, test),) = lists
    either = item.but(value=replace(item.value, joined_by_and=False))
    group = Item("group", item.start, item.end, "by", attribute=_grouping(test))
    return [*(either if other is item else other for other in rest), group]


def _grouping(test: Test) -> Attribute:
    date = replace(test.attribute, part="")
    if not date.is_dated or test.attribute.part == "day_name":
        return test.attribute
    unit, *others = {test.attribute.part or unit_of_period(value) for value in test.value}
    if others or not unit:
        raise Unreadable("It compares periods that are not whole periods of one length.")
    return replace(date, part=_PARTS.get(unit, f"{unit}_start"))
