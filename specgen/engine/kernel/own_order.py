"""Text that is not ordered as text: an enum, by its labels' places, or a type that has no order."""

from collections.abc import Sequence
from typing import Any

from sqlglot import exp

from specgen.diagnostics import PlanError
from specgen.engine.kernel.relation import Field, Order, Sql, shown
from specgen.engine.kernel.typed_sql import Typed


def shared_order(parts: Sequence[Typed | Field]) -> Order:
    """The order of a value that may be any of these. Mixed with other text, an enum has none."""
    order = next((part.order for part in parts if part.order is not None), None)
    if order is None:
        return None

    def fits(part: Typed | Field) -> bool:
        is_label = isinstance(part, Typed) and part.sql.is_string and part.sql.name in order
        return part.order == order or part.type == "any" or is_label

    return order if all(map(fits, parts)) else ()


def comparable(parts: Sequence[Typed], term: Any) -> list[Typed]:
    """Values that compare with each other as these should. Refuses those that have no order."""
    order = shared_order(parts)
    if order == ():
        is_mixed = any(part.order for part in parts)
        reason = (
            "an enum is ordered only against its own labels"
            if is_mixed
            else "its values have no order as text"
        )
        hint = (
            "Test for equality instead. To order a source's column as text all the same,"
            " give it `type: text` in domain.yaml."
        )
        raise PlanError("no-order", f"{shown(term)} cannot be ordered: {reason}.", hint=hint)
    return [part.for_ordering(order) for part in parts]


def label_at(place: Sql, order: Order) -> Sql:
    """Undoes `comparable`, for the least or the greatest of an enum's values."""
    if not order:
        return place
    labels = [
        exp.If(this=exp.Literal.number(n), true=exp.Literal.string(label))
        for n, label in enumerate(order)
    ]
    return exp.Case(this=place, ifs=labels)
