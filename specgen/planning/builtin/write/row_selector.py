"""The goals that select a query's rows. Each table is filtered, and then joined if it is needed."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from specgen.planning.builtin.semantics.query import (
    Attribute,
    Condition,
    Measure,
    Test,
    Unreadable,
)
from specgen.planning.builtin.semantics.schema import Hop, Schema
from specgen.planning.builtin.write.expressions import (
    aggregate,
    expression,
    filter_of,
    measure_name,
    named,
)
from specgen.planning.builtin.write.goals import Goals, Rows
from specgen.planning.builtin.write.join_tree import (
    Node,
    conditions_on,
    controllers_of,
    whole,
)
from specgen.spec.terms import Term, call
from specgen.text.english import singular
from specgen.text.names import unused


class RowSelector:
    def __init__(self, schema: Schema, goals: Goals, among: Callable[[Rows, Test], Rows]) -> None:
        """`among` writes a test whose value is another query."""
        self._schema, self._goals, self._among = schema, goals, among

    def rows_of(self, node: Node, once_each: bool = False) -> Rows:
        names: dict[Attribute | Measure, str] = {a: a.name for a in self._schema.of(node.table)}
        rows = Rows(self._goals.table(node.table), names)
        if once_each:
            rows = self._goals.step("distinct", rows, "Pairs")
        rows, conditions = self.at_latest(rows, node)
        tested = [test.attribute for condition in conditions for test in condition.tests]
        for attribute in dict.fromkeys(a for a in (*tested, *node.gives) if a.lookup):
            rows = self._looked_up(rows, attribute) if attribute.table == node.table else rows
        stored = [c for c in conditions if c.table == node.table]
        stored = [c for c in stored if not (controllers_of(c) or _divides(c))]
        rows = self.filtered(rows, [c for c in stored if c.is_plain], node.table)
        for condition in (c for c in stored if not c.is_plain):
            rows = self._among(rows, condition.tests[0])
        for child in node.children.values():
            rows = self._joined(rows, child)
        controllers = [a.controller for a in reversed(node.gives) if a.controller]
        controllers += [name for c in node.conditions for name in controllers_of(c)]
        for name in dict.fromkeys(controllers):
            others = [self._goals.table(p.table) for p in self._schema.controllers[name].inputs[1:]]
            added = {a: a.name for a in self._schema.attributes if a.controller == name}
            rows = self._goals.step(name, rows, f"with {name}" if added else name, *others)
            rows = replace(rows, names=rows.names | added)
        return self.filtered(
            rows, [c for c in conditions if c.tests and c not in stored], node.table
        )

    def at_latest(self, rows: Rows, node: Node) -> tuple[Rows, list[Condition]]:
        """A snapshot's date is chosen before any other condition. Returns those that are left."""
        latest = [t for c in node.conditions for t in c.tests if t.operator == "latest"]
        if not latest:
            return rows, node.conditions
        date, parts = latest[0].attribute, latest[0].value
        dated = conditions_on(whole(date), node.conditions)
        if date.part:
            # `since March` is within the latest year, whether or not that has reached March.
            dated = [c for c in dated if c.tests[0].operator in ("=", "in", "latest")]
        rows = self.filtered(rows, [c for c in dated if c.is_plain], node.table)
        periods = [unused(part.part, rows.names.values()) for part in parts]
        if parts:
            derived = [
                named(n, expression(rows.names, p)) for n, p in zip(periods, parts, strict=True)
            ]
            rows = self._goals.step("derive", rows, "Dated", derived)
        keys = [call("desc", expression(rows.names, date))]
        rows = self._goals.step("top", rows, "Latest", 1, keys, *[periods] * bool(parts))
        return rows, [condition for condition in node.conditions if condition not in dated]

    def _looked_up(self, rows: Rows, attribute: Attribute) -> Rows:
        """Add the label of the row that a column refers to."""
        reference, label = attribute.lookup
        key = self._schema.referent(reference)
        assert key is not None
        name = unused(attribute.name, rows.names.values())
        columns = [named(reference.name, key.name), named(name, label.name)]
        labels = self._goals.step(
            "project", Rows(self._goals.table(label.table), {}), f"{name}s", columns
        )
        joined = self._goals.step("left_join", rows, "Named", labels.variable, [reference.name])
        return replace(joined, names=rows.names | {attribute: name})

    def _joined(self, rows: Rows, child: Node) -> Rows:
        below, hop = child.below(), child.hop
        given = list(dict.fromkeys(a for node in below for a in node.gives))
        restricts = any(node.conditions or node.is_required or node.is_negated for node in below)
        if hop is None or not (given or restricts):
            return rows
        self._goals.joins += 1
        other = self.rows_of(child)
        keys: list[Term] = [own if own == to else call("=", own, to) for own, to in hop.pairs]
        if child.is_negated and given:
            raise Unreadable(f"It shows rows of {child.table} that it also rules out.")
        if child.is_negated or not (given and hop.to_one):
            kind = "anti_join" if child.is_negated else "semi_join"
            return self._goals.step(kind, rows, "Matching", other.variable, keys)
        taken = set(rows.names.values())
        if (set(other.names.values()) - {*keys}) & taken:
            keys, other = self._renamed(other, given, hop, taken)
        kind = "left_join" if hop.optional and hop.forward and not restricts else "join"
        return replace(
            self._goals.step(kind, rows, "Joined", other.variable, keys),
            names=other.names | rows.names,
        )

    def _renamed(
        self, rows: Rows, given: list[Attribute], hop: Hop, taken: set[str]
    ) -> tuple[list[Term], Rows]:
        """Keep only the key and the needed columns, under names that the other side lacks."""
        names: dict[Attribute | Measure, str] = {}
        for own, to in hop.pairs:
            key = self._schema.attribute(hop.target, to)
            assert key is not None
            names[key] = own
        for attribute in [a for a in given if a not in names and a in rows.names]:
            name = rows.names[attribute]
            prefixed = f"{singular(attribute.table)}_{name}" if name in taken else name
            names[attribute] = unused(prefixed, {*taken, *names.values()})
        columns = [named(new, rows.names[attribute]) for attribute, new in names.items()]
        return [own for own, _ in hop.pairs], replace(
            self._goals.step("project", rows, f"{hop.target} columns", columns), names=names
        )

    def filtered(self, rows: Rows, conditions: Sequence[Condition], table: str) -> Rows:
        if not conditions:
            return rows
        values = [test.value for condition in conditions for test in condition.tests]
        for average in (value for value in values if isinstance(value, Measure)):
            name = unused(measure_name(average), rows.names.values())
            overall = named(name, call("over", aggregate(rows.names, average), []))
            rows = self._goals.step("derive", rows, "Compared", [overall])
            rows = replace(rows, names=rows.names | {average: name})
        return self._goals.step(
            "filter", rows, f"chosen {table}", filter_of(rows.names, conditions)
        )


def _divides(condition: Condition) -> bool:
    return any(test.attribute.quotient for test in condition.tests)
