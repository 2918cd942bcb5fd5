"""The kernel's joins, and the grain that each leaves."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from sqlglot import exp

from specgen.engine.kernel import axes, grain, omissions
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.expressions import Scope
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import (
    Field,
    Omission,
    Relation,
    Sources,
    Sql,
    as_list,
    column,
    named,
    new_source,
    require_distinct,
)
from specgen.engine.kernel.typed_sql import common_type
from specgen.spec.english.phrases import describe_key
from specgen.spec.terms import Compound, write
from specgen.text.english import listed
from specgen.text.names import unused


def join(context: Context, left: Relation, right: Relation, keys: Any) -> Relation:
    return _Pair(context, left, right, keys).joined(keep_unmatched=False)


def left_join(context: Context, left: Relation, right: Relation, keys: Any) -> Relation:
    return _Pair(context, left, right, keys).joined(keep_unmatched=True)


def semi_join(context: Context, left: Relation, right: Relation, keys: Any) -> Relation:
    pair = _Pair(context, left, right, keys)
    kept = left.where(pair.has_match())
    if not right.is_negated:
        return kept
    # "Not in the north" would seem to cover the rows that are nowhere, too.
    return kept.but(is_negated=True, omissions=(*left.omissions, *pair.unmatched(of_left=True)))


def anti_join(context: Context, left: Relation, right: Relation, keys: Any) -> Relation:
    return left.where(exp.Not(this=_Pair(context, left, right, keys).has_match()))


class _Pair:
    """Two tables and what matches their rows: shared names, `Left = Right` pairs, and filters."""

    def __init__(self, context: Context, left: Relation, right: Relation, keys: Any) -> None:
        items = as_list(keys, "the keys")
        self.context, self.given_right = context, right
        fields, self.carriers = axes.apart_from(left, right)
        self.left, self.right = left, _as_other_rows(right.but(fields=fields))
        self.pairs = [self._pair(item) for item in items if not isinstance(item, list)]
        self.left_names, self.right_names = self._names()
        self.fields = (
            *(_renamed(f, self.left_names) for f in left.fields),
            *(_renamed(f, self.right_names) for f in self._added_fields()),
        )
        self.origins = {
            **{new: (old, "r") for old, new in self.right_names.items()},
            **{new: (old, "t") for old, new in self.left_names.items()},
        }
        scope = Scope(context, left.but(fields=self.fields), origins=self.origins)
        tests = [exp.EQ(this=column(a), expression=column(b, "r")) for a, b in self.pairs]
        conditions = [scope.condition(item).sql for item in items if isinstance(item, list)]
        self.condition = exp.and_(*tests, *conditions, copy=False) if items else exp.true()

    def has_match(self) -> Sql:
        matches = exp.Select(expressions=[exp.Literal.number(1)])
        matches = matches.from_(self.right.aliased("r"), copy=False)
        return exp.Exists(this=matches.where(self.condition, copy=False))

    def unmatched(self, of_left: bool) -> list[Omission]:
        """One side's rows whose reference to the other side names no row at all."""
        rows, other = (self.left, self.given_right)[:: 1 if of_left else -1]
        return [
            omission
            for own, key in (pair[:: 1 if of_left else -1] for pair in self.pairs)
            for omission in omissions.unmatched_rows(
                self.context, rows, rows.field(own), other.field(key)
            )
        ]

    def joined(self, keep_unmatched: bool) -> Relation:
        left, right = self.left, self.right
        require_distinct([field.name for field in self.fields])
        names = [field.name for field in self.fields]
        is_renamed = names[: len(left.fields)] != left.names
        selected = [
            named(column(*self.origins[n]), n)
            for n in names[0 if is_renamed else len(left.fields) :]
        ]
        selected += self.carriers
        query = (
            left.select([*selected, *left.hidden_columns()])
            if is_renamed
            else left.select_all(*selected)
        )
        side = "LEFT" if keep_unmatched else None
        query.append("joins", exp.Join(this=right.aliased("r"), on=self.condition, side=side))

        left_keys = [frozenset(self.left_names[name] for name in key) for key in left.keys]
        right_keys = [frozenset(self.right_names[name] for name in key) for key in right.keys]
        keys = [a | b for a in left_keys[:2] for b in right_keys[:2]]
        grains = [left.grains[0] | right.grains[0]]
        if right.is_identified_by(name for _, name in self.pairs):
            keys, grains = [*left_keys, *keys], [*left.grains, *grains]
        if left.is_identified_by(name for name, _ in self.pairs):
            # Unmatched rows all have null for the right table's key.
            keys, grains = (
                [*([] if keep_unmatched else right_keys), *keys],
                [*right.grains, *grains],
            )
        fields = tuple(
            replace(field, nullable=True) if keep_unmatched and index >= len(left.fields) else field
            for index, field in enumerate(self._matched_fields())
        )
        dropped = [
            *self.unmatched(of_left=False),
            *([] if keep_unmatched else self.unmatched(True)),
        ]
        return Relation(
            query,
            fields,
            tuple(keys),
            tuple(grains),
            left.order,
            lookups=(*left.lookups, *right.lookups, *self._lookups()),
            omissions=(*left.omissions, *self._still_omitted(keep_unmatched), *dropped),
            is_negated=left.is_negated or right.is_negated,
        )

    def _still_omitted(self, keep_unmatched: bool) -> list[Omission]:
        """A left join from a table gives back those of its rows that had no group."""
        restored = {key.table for key in self._keys()[0] if keep_unmatched} - {""}
        return [own for own in self.right.omissions if own.groups_of not in restored]

    def _keys(self) -> tuple[list[Field], list[Field]]:
        return [self.left.field(a) for a, _ in self.pairs], [
            self.right.field(b) for _, b in self.pairs
        ]

    def _lookups(self) -> list[tuple[Sources, Sources]]:
        own, other = self._keys()
        return [*grain.lookups(own, self.right, other), *grain.lookups(other, self.left, own)]

    def _matched_fields(self) -> list[Field]:
        """Each key knows the sources of its match, and a number found by a unit is a rate."""
        own, other = self._keys()
        matches = {self.left_names[a.name]: b for a, b in zip(own, other, strict=True)}
        matches |= {
            self.right_names[b.name]: a
            for a, b in zip(own, other, strict=True)
            if self.right_names[b.name] not in matches
        }
        units = {(a.table, a.column) for f in self.fields for a in f.axes if a.kind == "unit"}
        is_by_unit = [any((k.table, k.stored_as) in units for k in keys) for keys in (other, own)]
        fields = []
        for index, field in enumerate(self.fields):
            if match := matches.get(field.name):
                equals = (*field.equals, match.sources, *match.equals)
                field = replace(field, equals=equals, carries=field.carries or match.carries)
            elif is_by_unit[index >= len(self.left.fields)]:
                field = replace(field, is_rate=True)
            fields.append(field)
        return fields

    def _pair(self, key: Any) -> tuple[str, str]:
        is_pair = isinstance(key, Compound) and key.name == "=" and len(key.args) == 2
        a, b = key.args if is_pair else (key, key)
        fields = [self.left.field(a), self.right.field(b)]
        common_type(fields, key)
        return fields[0].name, fields[1].name

    def _added_fields(self) -> list[Field]:
        return [f for f in self.right.fields if (f.name, f.name) not in self.pairs]

    def _names(self) -> tuple[dict[str, str], dict[str, str]]:
        """A name that both tables have would mean either, so each takes its table's as a prefix."""
        added = {field.name: field for field in self._added_fields()}
        left = {name: name for name in self.left.names}
        right = {name: name for name in self.right.names}
        for field in (f for f in self.left.fields if f.name in added):
            tables = field.table, added[field.name].table
            prefixes = tables if all(tables) and tables[0] != tables[1] else ("left", "right")
            for names, prefix in zip((left, right), prefixes, strict=True):
                names[field.name] = unused(
                    f"{prefix}_{field.name}", {*left.values(), *right.values()}
                )
        return left, right


def _renamed(field: Field, names: dict[str, str]) -> Field:
    return field if names[field.name] == field.name else replace(field, name=names[field.name])


def _as_other_rows(table: Relation) -> Relation:
    """Renumber the sources, so that a table joined to itself has two sides."""
    fresh: dict[int, int] = defaultdict(lambda: min(new_source()))

    def renumbered(sources: Sources) -> Sources:
        return frozenset(fresh[number] for number in sources)

    fields = (
        replace(f, sources=renumbered(f.sources), equals=tuple(map(renumbered, f.equals)))
        for f in table.fields
    )
    return table.but(
        fields=tuple(fields),
        grains=tuple(map(renumbered, table.grains)),
        lookups=tuple((renumbered(given), renumbered(found)) for given, found in table.lookups),
    )


def _join_predicate(function: Callable[..., Relation], wording: str) -> Predicate:
    def in_english(left: Any, right: Any, keys: Any) -> str:
        named_keys = [describe_key(key) for key in keys] if isinstance(keys, list) else []
        on = f" on {listed(named_keys)}" if named_keys else ""
        return wording.format(write(left), write(right), on)

    return Predicate(function.__name__, function, in_english, tables=2, terms=1)


PREDICATES = (
    _join_predicate(join, "Join {0} with {1}{2}"),
    _join_predicate(left_join, "Join {0} with {1}{2}, keeping the rows that have no match"),
    _join_predicate(semi_join, "Keep the rows of {0} that have a match in {1}{2}"),
    _join_predicate(anti_join, "Keep the rows of {0} that have no match in {1}{2}"),
)
