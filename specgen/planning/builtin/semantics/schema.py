"""A spec as the built-in planner sees it: attributes, controllers by role, and join paths."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise

import networkx as nx

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.names import plain_names
from specgen.planning.builtin.semantics.query import Attribute, Unreadable
from specgen.project.table_settings import setting
from specgen.spec.components import Component, Controller, Model
from specgen.spec.value_types import NUMERIC
from specgen.text.english import listed, stems

_LONGEST_PATH = 4


@dataclass(frozen=True)
class Hop:
    source: str
    column: str
    target: str
    target_column: str
    to_one: bool
    forward: bool
    """It follows a reference, and does not go against one."""
    optional: bool
    further: tuple[tuple[str, str], ...] = ()
    """The other pairs of columns, in a join by several."""

    @property
    def pairs(self) -> tuple[tuple[str, str], ...]:
        return ((self.column, self.target_column), *self.further)

    @property
    def is_role(self) -> bool:
        """Its column is named for the part that the other row plays, and not for its table."""
        column, key = (self.column, self.target_column)[:: 1 if self.forward else -1]
        table = self.target if self.forward else self.source
        return column != key and stems(column) not in (stems(table), stems(f"{table} {key}"))


class Schema:
    def __init__(self, components: list[Component]) -> None:
        self.components = components
        self.models = {c.table: c for c in components if isinstance(c, Model)}
        self.controllers = {c.name: c for c in components if isinstance(c, Controller)}
        self.plain = plain_names(self.models)
        self._paths: dict[tuple[str, str], list[tuple[Hop, ...]]] = {}
        # Cached, since every path through the lattice needs them.
        self.of, self.labels = cache(self._of), cache(self._labels)
        self.referent, self.referrers = cache(self._referent), cache(self._referrers)
        self._to_one = cache(self._paths_to_one)

    def role(self, controller: Controller) -> str:
        """`attribute`, `segment` or `measure`, where its interface makes it one of those."""
        if not controller.words or not controller.inputs:
            return ""
        first, *others = controller.inputs
        added = len(controller.output.columns)
        if first.table not in self.models:
            return ""
        if controller.output.extends and all(p.table in self.models for p in others):
            return {0: "segment", 1: "attribute"}.get(added, "")
        has_figure = added == 1 or any(column.words for column in controller.output.columns)
        is_measure = [p.type for p in others] == ["columns"] and has_figure
        return "measure" if is_measure and not controller.output.extends else ""

    @cached_property
    def attributes(self) -> list[Attribute]:
        stored = [attribute for model in self.models.values() for attribute in _attributes(model)]
        computed = [
            Attribute(
                c.inputs[0].table,
                column.name,
                column.type,
                c.name,
                unit=ENGLISH.meaning("unit", c.unit),
            )
            for c in self.controllers.values()
            if self.role(c) == "attribute"
            for column in c.output.columns
        ]
        return [*stored, *computed]

    def _of(self, table: str) -> list[Attribute]:
        return [a for a in self.attributes if a.table == table and not a.controller]

    def attribute(self, table: str, name: str) -> Attribute | None:
        return next((a for a in self.of(table) if a.name == name), None)

    def key(self, table: str) -> Attribute | None:
        key = self.models[table].known_key
        return self.attribute(table, key[0]) if len(key) == 1 else None

    def is_unique(self, attribute: Attribute) -> bool:
        column = self.models[attribute.table].column(attribute.name)
        return bool(column and column.unique and not attribute.part) or attribute == self.key(
            attribute.table
        )

    def is_nullable(self, attribute: Attribute) -> bool:
        stored = attribute.lookup[0] if attribute.lookup else attribute
        column = self.models[attribute.table].column(stored.name)
        return bool(column and column.nullable)

    def categories(self, attribute: Attribute) -> list[str]:
        column = self.models[attribute.table].column(attribute.name)
        return column.values if column else []

    def _referent(self, attribute: Attribute) -> Attribute | None:
        """The column of another table that this one refers to."""
        joins = (j for j in self.models[attribute.table].all_joins if j.column == attribute.name)
        return next((self.attribute(j.table, j.to) for j in joins if j.table in self.models), None)

    def _referrers(self, attribute: Attribute) -> list[Attribute]:
        return [a for a in self.attributes if self.referent(a) == attribute]

    def is_one_of_several_roles(self, attribute: Attribute) -> bool:
        """Whether another column refers to the same table, as with `sender` and `receiver`."""
        target = self.referent(attribute)
        siblings = (
            [a for a in self.referrers(target) if a.table == attribute.table] if target else []
        )
        return len(siblings) > 1

    def may_span_rows(self, table: str) -> bool:
        """With no key and a name that repeats, one thing may be spread over several rows."""
        is_keyless = not self.key(table) and "position" not in self.models[table].key
        return is_keyless and bool(self.labels(table)) and not self.is_named_once(table)

    def is_link(self, table: str) -> bool:
        """Whether its rows are pairs of references, and nothing more."""
        return len(self.of(table)) == 2 and all(map(self.referent, self.of(table)))

    def is_named_once(self, table: str) -> bool:
        return any(map(self.is_unique, self.labels(table)))

    def _labels(self, table: str) -> list[Attribute]:
        """The columns that people call a row by."""
        if stated := self.models[table].label:
            return [a for name in stated if (a := self.attribute(table, name))]
        key = self.key(table)
        own = {*stems(f"{self.plain[table]} {key.plain if key else ''}"), "full", "first", "last"}
        named = [
            a
            for a in self.of(table)
            if a.type == "text" and stems(a.plain)[-1] in ENGLISH.columns["label"]
            if set(stems(a.plain)[:-1]) <= own
        ]
        return named or [
            a
            for a in self.of(table)
            if stems(a.plain) == stems(self.plain[table]) and a.type == "text"
        ]

    def identity(self, table: str) -> list[Attribute]:
        """The columns that tell a table's rows apart, labels first."""
        labels, key = self.labels(table), self.key(table)
        return labels if key is None or self.is_named_once(table) else [*labels, key]

    def family_name(self, table: str) -> list[Attribute]:
        """A row of `products` with no name of its own goes by that of its `product_lines` row."""
        kinds = [
            j.table for j in self.models[table].all_joins if stems(j.table)[:-1] == stems(table)
        ]
        return (
            []
            if self.labels(table) or len(kinds) != 1 or kinds[0] not in self.models
            else self.labels(kinds[0])
        )

    def quantity(self, table: str) -> Attribute | None:
        found = [
            a
            for a in self.of(table)
            if a.is_numeric and ENGLISH.says(stems(a.plain)[-1], "quantity")
        ]
        return found[0] if len(found) == 1 else None

    def finest(self, tables: Sequence[str]) -> str:
        """The table among these whose rows lead to one row of each of the others."""
        for table in tables:
            if all(self.reaches(table, other) for other in tables):
                return table
        raise Unreadable(f"No one row holds the columns of {' and '.join(dict.fromkeys(tables))}.")

    def needs(self, controller: str) -> list[Attribute]:
        """The columns that a controller reads, each from the nearest table that has it."""
        parameter = self.controllers[controller].inputs[0]
        return [self.nearest(parameter.table, column.name) for column in parameter.columns]

    def nearest(self, table: str, name: str) -> Attribute:
        found = [
            (len(paths[0]), attribute)
            for attribute in self.attributes
            if attribute.name == name and (paths := self._to_one(table, attribute.table))
        ]
        nearest = [attribute for hops, attribute in found if hops == min(h for h, _ in found)]
        if len(nearest) != 1:
            amount = "more than one" if nearest else "no"
            raise Unreadable(f"{table} and the tables it refers to have {amount} column {name}.")
        return nearest[0]

    def reaches(self, source: str, target: str) -> bool:
        """Whether each row of `source` leads to at most one row of `target`."""
        return bool(self._to_one(source, target))

    def path(self, source: str, target: str, through: Collection[str] = ()) -> tuple[Hop, ...]:
        """The one shortest way to join two tables.

        Rows that merely refer to the same row are not related, so a path may turn from a
        reference to a referrer only at a table in `through`, which the question names.
        """
        references = [p for p in self._to_one(source, target) if all(hop.forward for hop in p)]
        paths = references or [
            path
            for path in self._all_paths(source, target)
            if all(b.forward or not a.forward or a.target in through for a, b in pairwise(path))
        ]
        if not paths:
            hint = self._how_to_join(source, target)
            raise Unreadable(f"No join is known between {source} and {target}. {hint}")
        # Of equally short paths, one that the question spells out wins, and then one that
        # follows `customer_id` and not a role such as `referrer`.
        lengths = [
            (len(p), sum(hop.target not in through for hop in p[:-1]), sum(h.is_role for h in p))
            for p in paths
        ]
        if lengths.count(min(lengths)) > 1:
            routes = [_route(p) for p, n in zip(paths, lengths, strict=True) if n == min(lengths)]
            raise Unreadable(
                f"{source} and {target} can be joined in more than one way:"
                f" {listed(routes, 'or')}. Name the one that is meant."
            )
        return paths[lengths.index(min(lengths))]

    def _how_to_join(self, *tables: str) -> str:
        for table, model in self.models.items():
            for doubt in (r for r in model.references if not r.is_trusted):
                if {table, doubt.table} == {*tables}:
                    stated = (
                        f"columns: {{{doubt.by[0]}: {{references: {doubt.table}.{doubt.to[0]}}}}}"
                        if doubt.join
                        else f"joins: {{{doubt.table}: [{', '.join(doubt.by)}]}}"
                    )
                    return f"{table}.{doubt.statement()} If it does, set {setting(table, stated)}."
        return "If there is one, add it to the model's `joins` in review."

    def _paths_to_one(self, source: str, target: str) -> list[tuple[Hop, ...]]:
        return [
            path
            for path in self._all_paths(source, target)
            if all(hop.to_one for hop in path)
            if all(b.forward or not a.forward for a, b in pairwise(path))
        ]

    def _all_paths(self, source: str, target: str) -> list[tuple[Hop, ...]]:
        if (source, target) not in self._paths:
            found = nx.all_simple_edge_paths(self._graph, source, target, _LONGEST_PATH)
            paths = [tuple(edge[2] for edge in path) for path in found]
            self._paths[source, target] = sorted(paths, key=len)
        return self._paths[source, target]

    @cached_property
    def _graph(self) -> nx.MultiDiGraph:
        graph = nx.MultiDiGraph()
        graph.add_nodes_from(self.models)
        for hop in self._hops():
            graph.add_edge(hop.source, hop.target, key=hop)
        # A join by several columns is a last resort: beside another way it would rival that one.
        for there, back in self._compound_hops():
            if not nx.has_path(graph, there.source, there.target):
                graph.add_edges_from((hop.source, hop.target, hop, {}) for hop in (there, back))
        return graph

    def _compound_hops(self) -> Iterator[tuple[Hop, Hop]]:
        for table, model in self.models.items():
            for r in model.references:
                if r.is_trusted and not r.join and r.table in self.models:
                    (column, to), *rest = zip(r.by, r.to, strict=True)
                    back = tuple((theirs, own) for own, theirs in rest)
                    yield (
                        Hop(table, column, r.table, to, True, True, r.optional, tuple(rest)),
                        Hop(r.table, to, table, column, False, False, True, back),
                    )

    def _hops(self) -> Iterator[Hop]:
        for table, model in self.models.items():
            for join in model.all_joins:
                if join.table in self.models and (column := self.attribute(table, join.column)):
                    yield Hop(table, join.column, join.table, join.to, True, True, join.optional)
                    yield Hop(
                        join.table, join.to, table, join.column, self.is_unique(column), False, True
                    )


def _route(path: Sequence[Hop]) -> str:
    columns = (
        f"{hop.source}.{hop.column}" if hop.forward else f"{hop.target}.{hop.target_column}"
        for hop in path
    )
    return f"by {' then '.join(columns)}"


def _attributes(model: Model) -> Iterator[Attribute]:
    plain = plain_names([column.name for column in model.columns])
    for column in model.columns:
        words = [
            *reversed(column.name.split("_")[1:]),
            *re.findall(r"\w+ per \w+|\w+", column.description.lower())[1:],
        ]
        units = (ENGLISH.meaning("unit", word) for word in words if len(word) > 1)
        # `from 1 to 5 stars` gives a unit of the domain's own.
        own = re.findall(r"\d to \d+ ([a-z]{3,}s)\b", column.description)
        unit = next(filter(None, [*units, *own]), "") if column.type in NUMERIC else ""
        is_balance = bool(model.snapshot and column.name in model.snapshot.balances)
        values = tuple(sorted(column.values, key=str.lower))
        is_yes_or_no = [value.lower() for value in values] in (["n", "y"], ["no", "yes"])
        yield Attribute(
            model.table,
            column.name,
            column.type,
            unit=unit,
            alias=plain[column.name],
            is_balance=is_balance,
            no_and_yes=values if is_yes_or_no else (),
        )
