"""A table that has not been fetched: a query, and what is known about its rows."""

import itertools
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Literal, Self, TypeAlias

from sqlglot import exp

from specgen.diagnostics import Diagnostic, Note, PlanError, suggest
from specgen.spec.columns import Column
from specgen.spec.shapes import Slot
from specgen.spec.terms import Compound, Var, map_leaves, write
from specgen.spec.value_types import ValueType

FieldType: TypeAlias = ValueType | Literal["any", "records"]
Sql: TypeAlias = exp.Expr
Sources: TypeAlias = frozenset[int]
Order: TypeAlias = tuple[str, ...] | None
"""As `Column.order`."""

_source_numbers = itertools.count()


class Unknown:
    """To the checker, a value that will be there when the plan runs."""


UNKNOWN = Unknown()


def new_source() -> Sources:
    return frozenset([next(_source_numbers)])


@dataclass(frozen=True)
class Axis:
    """What rows must agree on before their values are combined: a snapshot's date, or a unit."""

    kind: Literal["date", "unit"]
    table: str
    column: str
    via: str = ""
    """The key of `table` that the carrier holds, where the unit is in another table."""
    by_day: bool = False
    measure: str = ""
    """The stored column that it belongs to."""
    carrier: str = ""
    """The hidden column that has each row's date or unit."""
    is_fixed: bool = False
    """A filter has left only one."""


Listed: TypeAlias = Mapping[tuple[str, str], Sequence[Any]]
"""The cells of a fetched result that has all of its groups, by their table and stored column."""


@dataclass(frozen=True, eq=False)
class Omission:
    """What a step may have left out. It takes a query, so it is counted only for rows in use."""

    count: Callable[[Listed], Note | None]
    groups_of: str = ""
    """The table whose rows have no group, if that is what is left out."""


@dataclass(frozen=True)
class Field:
    name: str
    type: FieldType
    table: str = ""
    sources: Sources = frozenset()
    """The tables, as they were before any join, that its value is computed from."""
    nullable: bool = True
    values: tuple[str, ...] = ()
    stored_as: str = ""
    """Its name in `table`, for as long as its values are that column's own."""
    nested: tuple[Slot, ...] = ()
    """For the type `records`: their columns. A cell holds the records as JSON text."""
    axes: tuple[Axis, ...] = ()
    carries: str = ""
    """The carrier whose value this column determines."""
    equals: tuple[Sources, ...] = ()
    """The sources of the columns that a join has matched it with."""
    is_rate: bool = False
    """It was looked up by a unit, so that multiplying by it converts an amount."""
    period: str = ""
    """`week`, `month` or `quarter`, if its dates are the first days of those."""
    is_tally: bool = False
    """It is a count or a sum, which a group with no rows would have had as 0."""
    order: Order = None

    @property
    def stored_type(self) -> ValueType:
        """The type that its cells have outside the kernel."""
        return "text" if self.type in ("any", "records") else self.type


@dataclass(frozen=True)
class Ordering:
    """A hidden column that carries the order of rows, since a subquery need not keep it."""

    column: str
    descending: bool
    problem: Diagnostic | None = None
    """Why the first rows in this order would mean nothing."""


@dataclass(frozen=True, eq=False)
class Relation:
    query: exp.Query | exp.Table
    """It has exactly the columns of `fields`, of their axes and of `order`."""
    fields: tuple[Field, ...]
    keys: tuple[frozenset[str], ...]
    """Sets of columns that are each known to identify a row."""
    grains: tuple[Sources, ...]
    """Sets of sources that each give one row here for one of theirs."""
    order: tuple[Ordering, ...] = ()
    lookups: tuple[tuple[Sources, Sources], ...] = ()
    """Pairs in which a row of the first sources determines a row of each of the second."""
    omissions: tuple[Omission, ...] = ()
    is_whole: bool = False
    """It has every row of a stored table."""
    has_all_groups: bool = False
    """It is a summary, and none of its rows has been dropped since."""
    is_negated: bool = False
    """A negation has chosen its rows."""

    @classmethod
    def of_table(cls, stored_as: str, name: str, columns: Sequence[Column]) -> Self:
        source = new_source()
        fields = tuple(
            Field(c.name, c.type, name, source, c.nullable, tuple(c.values), c.name, order=order)
            for c in columns
            for order in [None if c.order is None else tuple(c.order)]
        )
        query = exp.Table(this=exp.Identifier(this=stored_as, quoted=True))
        keys = tuple(frozenset([c.name]) for c in columns if c.unique)
        return cls(query, fields, keys, (source,))

    @property
    def names(self) -> list[str]:
        return [field.name for field in self.fields]

    def field(self, name: object) -> Field:
        for field in self.fields:
            if field.name == name:
                return field
        hint = suggest(name, self.names)
        raise PlanError("unknown-column", f"there is no column {shown(name)}.", hint=hint)

    def is_identified_by(self, names: Iterable[str]) -> bool:
        given = set(names)
        return any(key <= given for key in self.keys)

    def repeats(self, sources: Sources) -> bool:
        """Whether a join may have copied one value of these sources into several rows."""
        return bool(sources) and not any(grain <= sources for grain in self.grains)

    def aliased(self, alias: str = "t") -> Sql:
        name = exp.TableAlias(this=exp.Identifier(this=alias))
        if isinstance(self.query, exp.Table):
            return exp.Table(this=self.query.this, alias=name)
        return exp.Subquery(this=self.query, alias=name)

    def select(self, expressions: Iterable[Sql]) -> exp.Select:
        return exp.Select(expressions=list(expressions), from_=exp.From(this=self.aliased()))

    def select_all(self, *more: Sql) -> exp.Select:
        """Spelling out a wide table at every step would cost more than a small query does."""
        return self.select([exp.Column(this=exp.Star(), table=exp.Identifier(this="t")), *more])

    def columns(self) -> list[Sql]:
        return [column(name) for name in self.names]

    def order_columns(self) -> list[Sql]:
        return [column(ordering.column) for ordering in self.order]

    @property
    def carriers(self) -> list[str]:
        return [*dict.fromkeys(axis.carrier for field in self.fields for axis in field.axes)]

    @property
    def carrier_names(self) -> list[str]:
        """Its carriers, and those that a column still names though they have been dropped."""
        return [*dict.fromkeys([*self.carriers, *(f.carries for f in self.fields if f.carries)])]

    def hidden_columns(self) -> list[Sql]:
        return [*map(column, self.carriers), *self.order_columns()]

    def order_keys(self) -> list[Sql]:
        return [ordered(column(key.column), key.descending) for key in self.order]

    def where(self, condition: Sql) -> Self:
        return self.with_fewer_rows(self.select_all().where(condition, copy=False))

    def with_fewer_rows(self, query: exp.Query) -> Self:
        return self.but(query=query, is_whole=False, has_all_groups=False)

    def untyped(self, names: set[str]) -> Self:
        """The same rows, with these columns, which hold only nulls, fit for any type."""
        if not names:
            return self
        selected = [
            named(exp.Null(), name) if name in names else column(name) for name in self.names
        ]
        fields = [replace(f, type="any") if f.name in names else f for f in self.fields]
        return self.but(query=self.select(selected), fields=tuple(fields))

    def final_query(self) -> exp.Select:
        query = self.select(self.columns())
        return query.order_by(*self.order_keys(), copy=False) if self.order else query

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


@lru_cache(maxsize=4096)  # nodes may be shared, since sql_text copies the tree
def column(name: str, table: str = "t") -> Sql:
    return exp.Column(this=exp.Identifier(this=name, quoted=True), table=exp.Identifier(this=table))


def named(sql: Sql, name: str) -> Sql:
    return exp.Alias(this=sql, alias=exp.Identifier(this=name, quoted=True))


def ordered(sql: Sql, descending: bool) -> Sql:
    return exp.Ordered(this=sql, desc=descending, nulls_first=False)


def in_code_point_order(text: Sql) -> Sql:
    """Marks a text whose order matters. A source might otherwise sort it as some language does."""
    return exp.Collate(this=text, expression=exp.Identifier(this="C", quoted=True))


def rebuilt(node: Any, replacement: Callable[[Sql], Sql | None]) -> Any:
    """A copy of a SQL tree, with each node that has a replacement swapped for it."""
    if isinstance(node, list):
        return [rebuilt(item, replacement) for item in node]
    if not isinstance(node, exp.Expr):
        return node
    if (other := replacement(node)) is not None:
        return other
    return type(node)(**{key: rebuilt(value, replacement) for key, value in node.args.items()})


def shown(term: Any) -> str:
    """A term for a message, with tables and unknown values as `_`."""
    text = write(map_leaves(term, _printable))
    return text if len(text) <= 120 else f"{text[:117]}..."


def _printable(leaf: Any) -> Any:
    return Var("_") if isinstance(leaf, Relation | Unknown) else leaf


def as_list(term: Any, what: str) -> list[Any]:
    if not isinstance(term, list):
        hint = f"Write [{shown(term)}]." if isinstance(term, str | Compound) else ""
        raise PlanError("type", f"{what} should be a list, not {shown(term)}.", hint=hint)
    return term


def require_distinct(names: Sequence[str]) -> None:
    # SQL does not tell names apart by case.
    (name, count), *_ = Counter(name.lower() for name in names).most_common(1)
    if count > 1:
        hint = "Give one of them another name."
        raise PlanError("twin-column", f"two columns would be named {name}.", hint=hint)
