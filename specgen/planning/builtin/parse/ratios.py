"""The rules for ratios and shares. Each is read only where its denominator is beyond doubt."""

from collections.abc import Sequence
from dataclasses import replace

from specgen.planning.builtin.parse.rewriting import Match
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure

_TO = ("to", "versus")


def of_columns(match: Match) -> list[Item] | None:
    """`the ratio of price to weight` is a value of each row."""
    top, bottom = (item.attribute for item in match.all("attribute"))
    assert top is not None and bottom is not None
    is_plain = match.one("ratio").value == "ratio" and match.links() & set(_TO)
    if not (is_plain and top.is_measurable and bottom.is_measurable) or top == bottom:
        return None
    if not match.schema.reaches(top.table, bottom.table) or top.controller or bottom.controller:
        return None
    name = f"{top.plain}_to_{bottom.plain}_ratio"
    quotient = Attribute(top.table, name, "number", quotient=(top, bottom))
    return match.becomes("attribute", attribute=quotient)


def of_rows(match: Match) -> list[Item] | None:
    """`the ratio of A to B`, `the share of A out of B`, `what percentage of B are A`."""
    kind, *items = match.items
    cuts = [n for n, item in enumerate(items) if item.tag == "outof" or item.value in _TO]
    if len(cuts) > 1:
        return None
    if cuts:
        first, second = items[: cuts[0]], items[cuts[0] + 1 :]
        split = _two_sides(first, second, is_part=items[cuts[0]].tag == "outof")
    else:
        first = second = items
        split = _one_side(items)
    top = _measured(first)
    bottom = _measured(second) or (top if not any(i.table or i.measure for i in second) else None)
    if split is None or top is None or bottom is None:
        return None
    if top.table != bottom.table:
        is_bare = kind.value == "ratio" and not _conditions(items) and items[cuts[0]].tag == "link"
        return match.becomes("quotient", value=(top, bottom)) if is_bare else None
    above, below, scope = split
    parts = replace(top, where=_meant(above)), replace(bottom, where=_meant(below))
    if parts[0] == parts[1] or not all(
        c.is_plain and not c.compares_with_average and match.schema.reaches(top.table, c.table)
        for c in _meant([*above, *below])
    ):
        return None
    return [*match.becomes("measure", measure=Measure(top.table, kind.value, parts=parts)), *scope]


_Split = tuple[list[Item], list[Item], list[Item]]
"""The conditions of the numerator, those of the denominator, and those of both."""


def _two_sides(first: Sequence[Item], second: Sequence[Item], is_part: bool) -> _Split | None:
    above, below = _conditions(first), _conditions(second)
    if is_part or not below:
        return above, [], below
    # `open to closed tickets in May` contrasts one column, and what follows holds for both.
    contrasted = [_columns(item) for item in above]
    own, scope = below[: len(above)], below[len(above) :]
    noun = next((item for item in second if item.table or item.measure), second[0])
    is_parallel = [_columns(item) for item in own] == contrasted
    is_trailing = all(i.start > noun.start and _columns(i) not in contrasted for i in scope)
    return (above, own, scope) if above and is_parallel and is_trailing else None


def _one_side(items: Sequence[Item]) -> _Split | None:
    """The part is the only condition, or the only one after the verb."""
    conditions = _conditions(items)
    verbs = [item.start for item in items if item.tag == "link" and item.value in ("is", "has")]
    part = [item for item in conditions if not verbs or item.start > verbs[0]]
    # The whole of `were paid in March` may be all the rows, or only those of March.
    is_event = any(a.is_dated for item in part if not item.is_implied for a in _columns(item))
    if len(part) != 1 or is_event:
        return None
    return part, [], [condition for condition in conditions if condition not in part]


def _measured(items: Sequence[Item]) -> Measure | None:
    found = [item for item in items if item.tag in ("measure", "table")]
    if len(found) != 1 or found[0].form == "verb":
        return None
    measure = found[0].measure or Measure(found[0].table, "count")
    return None if measure.is_controller else measure


def _conditions(items: Sequence[Item]) -> list[Item]:
    return [item for item in items if item.tag == "condition"]


def _meant(items: Sequence[Item]) -> tuple[Condition, ...]:
    return tuple(item.value for item in items)


def _columns(condition: Item) -> set[Attribute]:
    return {test.attribute for test in condition.value.tests}
