"""A piece of SQL with its type, which is what expressions and filters are turned into."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, TypeAlias

from sqlglot import exp

from specgen.diagnostics import PlanError
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.relation import (
    Axis,
    Field,
    FieldType,
    Order,
    Sources,
    Sql,
    Unknown,
    in_code_point_order,
    shown,
)
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.english import listed

Carried: TypeAlias = tuple[tuple[Axis, Sql], ...]
"""A value's axes, each with the SQL for its date or unit."""


@dataclass(frozen=True)
class Typed:
    sql: Sql
    type: FieldType
    sources: Sources = frozenset()
    field: Field | None = None
    """The column, where the expression is nothing more."""
    axes: Carried = ()
    period: str = ""
    is_tally: bool = False
    order: Order = None

    def for_ordering(self, order: Order) -> "Typed":
        """A key that sorts as the value should: for an enum, its place among these labels."""
        if self.type != "text":
            return self
        if not order:
            return replace(self, sql=in_code_point_order(self.sql))
        places = [
            exp.If(this=exp.Literal.string(label), true=exp.Literal.number(place))
            for place, label in enumerate(order)
        ]
        return replace(self, sql=exp.Case(this=self.sql, ifs=places))

    def as_field(self, name: str) -> Field:
        if self.field:
            return replace(self.field, name=name)
        field = Field(name, self.type, "", self.sources, order=self.order)
        return replace(field, period=self.period, is_tally=self.is_tally)


def literal(value: Any) -> Typed:
    match value:
        case None | Unknown():
            return Typed(exp.Null(), "any")
        case bool():
            return Typed(exp.Boolean(this=value), "boolean")
        case int() | float():
            kind: FieldType = "integer" if isinstance(value, int) else "number"
            return Typed(exp.Literal.number(value), kind)
        case datetime():
            return Typed(sql("CAST($a AS TIMESTAMP)", exp.Literal.string(str(value))), "timestamp")
        case date():
            return Typed(sql("CAST($a AS DATE)", exp.Literal.string(value.isoformat())), "date")
        case str():
            return Typed(exp.Literal.string(value), "text")
    raise PlanError("type", f"{shown(value)} is not a value.")


def common_type(parts: Sequence[Typed | Field], what: Any) -> FieldType:
    types = {part.type for part in parts} - {"any"}
    if len(types) < 2:
        return types.pop() if types else "any"
    if types == set(NUMERIC):
        return "number"
    if types == set(DATED):
        return "timestamp"
    raise PlanError("type", f"{shown(what)} mixes {listed(sorted(types))}.")
