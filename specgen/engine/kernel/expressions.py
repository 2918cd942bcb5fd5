"""Expressions over a table's columns, typed and turned into SQL."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from typing import Any

from sqlglot import exp

from specgen.diagnostics import Diagnostic, Note, PlanError, suggest
from specgen.engine.kernel import filters, mixing
from specgen.engine.kernel.axes import in_group
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import EXTREMES, FUNCTIONS, TALLIES, Function, sql
from specgen.engine.kernel.own_order import comparable, label_at, shared_order
from specgen.engine.kernel.relation import (
    Relation,
    Sources,
    Sql,
    Unknown,
    as_list,
    column,
    ordered,
    shown,
)
from specgen.engine.kernel.typed_sql import Carried, Typed, common_type, literal
from specgen.spec.terms import Compound
from specgen.spec.value_types import NUMERIC
from specgen.text.english import listed
from specgen.text.periods import span

_MOMENT = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_BY_NAME = {name: [f for f in FUNCTIONS if f.name == name] for name in (f.name for f in FUNCTIONS)}


@dataclass(frozen=True)
class Scope:
    """The table that an expression is about, and whether it speaks of its rows or of its groups."""

    context: Context
    table: Relation
    groups: Sequence[str] | None = None
    origins: dict[str, tuple[str, str]] | None = None
    """In the condition of a join, each column's own name and its side."""

    def value(self, term: Any) -> Typed:
        if (day := self.relative_day(term)) is not None:
            self.context.note(
                Note.of("relative-date", "{term} is {day}.", term=shown(term), day=day)
            )
            return literal(day)
        match term:
            case "count" if self.groups is not None:
                return self._apply(Compound("count", ()))
            case str() if term not in self.table.names and len(term) == 10 and (days := span(term)):
                return literal(days[0])
            case str() if term not in self.table.names and _MOMENT.fullmatch(term):
                return literal(datetime.fromisoformat(term))
            case str(name) | Compound("col", (name,)):
                return self._column(name)
            case Compound("text", (text,)):
                return literal(text if isinstance(text, Unknown) else str(text))
            case Compound("per_row", (inner,)):
                return replace(self.value(inner), sources=self.table.grains[0])
            case Compound("across", (inner, name)):
                return mixing.across(self.context, self.value(inner), name)
            case Compound("if", (condition, then, otherwise)):
                test, *branches = self.condition(condition), self.value(then), self.value(otherwise)
                chosen = sql(
                    "CASE WHEN $a THEN $b ELSE $c END", test.sql, *(b.sql for b in branches)
                )
                sources = _sources(branches) or test.sources
                axes = mixing.kept_by_function("if", branches)
                gives, order = common_type(branches, term), shared_order(branches)
                return Typed(chosen, gives, sources, axes=axes, order=order)
            case Compound("where", (aggregate, condition)):
                return self._apply(_as_call(aggregate), only=condition)
            case Compound("over", (function, partition, *order_and_width)) if self.groups is None:
                return self._window(_as_call(function), partition, *order_and_width)
            case Compound():
                return self._apply(term)
            case list():
                return self.condition(term)
        return literal(term)

    def condition(self, term: Any) -> Typed:
        return filters.condition(self, term)

    def sort_keys(self, keys: Any) -> list[tuple[Typed, bool]]:
        """Each key's value, and whether it descends."""
        values = [
            (self.value(key.args[0]), key.name == "desc")
            if isinstance(key, Compound) and key.name in ("asc", "desc") and len(key.args) == 1
            else (self.value(key), False)
            for key in as_list(keys, "the order")
        ]
        return [(value.for_ordering(value.order), descends) for value, descends in values]

    def relative_day(self, term: Any) -> date | None:
        """The date of `today` or `today - 7`."""
        match term:
            case "today" if term not in self.table.names:
                return self.context.today
            case Compound("+" | "-" as sign, (start, int(days))) if day := self.relative_day(start):
                return day + timedelta(days=days if sign == "+" else -days)
        return None

    def _column(self, name: Any) -> Typed:
        field = self.table.field(name)
        if self.groups is not None and name not in self.groups:
            hint = f"Group by it, or use an aggregate such as sum({name}) or max({name})."
            raise PlanError("grain", f"{name} has many values in each group.", hint=hint)
        reference = column(*self.origins[name]) if self.origins else column(name)
        held = (column(axis.carrier) for axis in field.axes)
        carried = held if self.groups is None else map(in_group, held)
        axes = (*zip(field.axes, carried, strict=True),)
        return Typed(reference, field.type, field.sources, field, axes, order=field.order)

    def _apply(self, term: Compound, only: Any = None, window: list[Typed] | None = None) -> Typed:
        """`window` is the partition, for a function inside `over`."""
        in_window = window is not None
        if term.name not in _BY_NAME:
            hint = suggest(term.name, [*_BY_NAME, "if", "where", "over", "text", "across"])
            raise PlanError("unknown-function", f"there is no function {term.name}.", hint=hint)
        kind = _BY_NAME[term.name][0].kind
        _require_place(term, kind, in_window, self.groups is not None, only is not None)
        inner = self if kind == "row" else replace(self, groups=None)
        arguments = [inner.value(argument) for argument in term.args]
        function = _overload(term, arguments)
        typed = [a for a, types in zip(arguments, function.takes, strict=True) if types]
        if kind == "row" and any(argument.type == "any" for argument in typed):
            return literal(None)  # only a null has no type, and SQL could not choose for it either
        if function.counts_each_row and self.table.repeats(arguments[0].sources):
            raise _repeated(term, self.table, arguments[0].sources)
        order = shared_order(arguments) if function.gives == "same" else None
        if term.name in EXTREMES:
            arguments = comparable(arguments, term)
        applied = sql(function.sql, *(argument.sql for argument in arguments))
        test = None if only is None else inner.condition(only).sql
        gives = common_type(arguments, term) if function.gives == "same" else function.gives
        if kind == "aggregate" and arguments and arguments[0].axes:
            groups = [*map(inner._column, self.groups or ())] if window is None else window
            axes = inner._axes_of_aggregate(term, arguments[0], groups, test)
        else:
            axes = mixing.kept_by_function(term.name, arguments)
        applied = _filtered(applied, test)
        return Typed(
            label_at(applied, order) if term.name in EXTREMES and not in_window else applied,
            gives,
            _sources(arguments),
            axes=axes if gives in NUMERIC else (),
            period=term.name.removesuffix("_start") if term.name.endswith("_start") else "",
            is_tally=kind == "aggregate" and term.name in TALLIES,
            order=order,
        )

    def _axes_of_aggregate(
        self, term: Compound, value: Typed, groups: list[Typed], only: Sql | None
    ) -> Carried:
        """Refuse an aggregate that mixes dates or units. Each group then has one of each."""
        value = replace(value, axes=mixing.kept_by_aggregate(term.name, value))
        if term.name == "sum" and not (value.field and value.field.stored_as):
            adds = sql("$a <> 0", value.sql)  # `if(Filter, amount, 0)` leaves the other rows out
            only = adds if only is None else sql("($a AND $b)", adds, only)
        mixing.require_unmixed(self.context, self.table, shown(term), value, groups, only)
        return tuple((axis, _filtered(in_group(held), only)) for axis, held in value.axes)

    def ranking_problem(self, keys: Any, groups: list[Typed]) -> Diagnostic | None:
        """Why rows cannot be ranked by these keys within these groups, if they mix units."""
        values = [value for value, _ in self.sort_keys(keys)]
        for place, value in enumerate(values):
            comparable([value], keys[place])
            if units := mixing.kept_by_aggregate("max", value):
                what, tied = f"Ranking by {shown(keys[place])}", [*groups, *values[:place]]
                ranked = replace(value, axes=units)
                if problem := mixing.mixing(self.context, self.table, what, ranked, tied):
                    return problem
        return None

    def _window(
        self, function: Compound, partition: Any, order: Any = None, width: Any = None
    ) -> Typed:
        only = None
        if function.name == "where" and len(function.args) == 2:
            function, only = _as_call(function.args[0]), function.args[1]
        groups = [self.value(part) for part in as_list(partition, "the partition")]
        applied = self._apply(function, only, window=groups)
        window = exp.Window(this=applied.sql, partition_by=[group.sql for group in groups])
        if order:
            if problem := self.ranking_problem(order, groups):
                raise PlanError.of(problem)
            keys = [ordered(key.sql, descending) for key, descending in self.sort_keys(order)]
            window.set("order", exp.Order(expressions=keys))
        elif _BY_NAME[function.name][0].kind == "window":
            raise PlanError(
                "type", f"{function.name} needs an order, as the third argument of over."
            )
        if width is not None:
            start = exp.Literal.number(whole_number(width, "the width of a window", least=1) - 1)
            frame = exp.WindowSpec(
                kind="ROWS", start=start, start_side="PRECEDING", end="CURRENT ROW"
            )
            window.set("spec", frame)
        axes = tuple(
            (axis, _over(window, function.name, carried)) for axis, carried in applied.axes
        )
        value = label_at(window, applied.order) if function.name in EXTREMES else window
        return Typed(value, applied.type, self.table.grains[0], axes=axes, order=applied.order)


def _over(window: exp.Window, function: str, carried: Sql) -> Sql:
    """The date or unit of a window's value. That of `lag` or `lead` is another row's."""
    own = sql(f"{function}($a)", carried) if _BY_NAME[function][0].kind == "window" else carried
    return exp.Window(**{**window.args, "this": own})


def _filtered(aggregate: Sql, only: Sql | None) -> Sql:
    if only is None:
        return aggregate
    return exp.Filter(this=aggregate, expression=exp.Where(this=only))


def whole_number(term: Any, what: str, least: int = 0) -> int:
    if isinstance(term, Unknown):
        return least
    if isinstance(term, bool) or not isinstance(term, int) or term < least:
        raise PlanError("type", f"{what} should be a whole number from {least}, not {shown(term)}.")
    return term


def _as_call(term: Any) -> Compound:
    return term if isinstance(term, Compound) else Compound(str(term), ())


def _sources(parts: Sequence[Typed]) -> Sources:
    return frozenset().union(*(part.sources for part in parts))


def _require_place(term: Compound, kind: str, in_window: bool, in_group: bool, only: bool) -> None:
    if kind != "aggregate" and (only or (in_window and kind == "row")):
        raise PlanError("type", f"{shown(term)} is not an aggregate, such as count or sum(Column).")
    if not in_window and (kind == "window" or (kind == "aggregate" and not in_group)):
        hint = "Use it in summarize, or as over(Function, Partition, Order) in derive."
        raise PlanError("grain", f"{shown(term)} is not a value of one row.", hint=hint)


def _overload(term: Compound, arguments: Sequence[Typed]) -> Function:
    overloads = _BY_NAME[term.name]
    for function in overloads:
        if len(function.takes) == len(arguments) and all(
            not types or argument.type in (*types, "any")
            for types, argument in zip(function.takes, arguments, strict=True)
        ):
            return function
    given = ", ".join(argument.type for argument in arguments)
    forms = [", ".join("/".join(types) or "any" for types in f.takes) for f in overloads]
    hint = f"It takes {listed([f'({form})' for form in forms], 'or')}."
    raise PlanError("type", f"{shown(term)} gives {term.name} the types ({given}).", hint=hint)


def _repeated(term: Compound, table: Relation, sources: Sources) -> PlanError:
    owners = sorted({f.table for f in table.fields if f.sources and f.sources <= sources} - {""})
    return PlanError(
        "grain",
        f"{shown(term)} is at the grain of {listed(owners) or 'another table'}, and a join can"
        " repeat those rows, so some would count more than once.",
        hint="Summarize before the join, or use semi_join. If each joined row should count,"
        f" write {term.name}(per_row({shown(term.args[0])})).",
    )
