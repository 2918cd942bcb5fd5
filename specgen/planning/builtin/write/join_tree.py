"""The tables that a query touches, as a tree of joins from its subject."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from specgen.planning.builtin.semantics.query import Attribute, Condition, Query, Unreadable
from specgen.planning.builtin.semantics.schema import Hop, Schema


@dataclass
class Node:
    """A table, with what is asked of its rows."""

    table: str
    hop: Hop | None = None
    children: dict[str, "Node"] = field(default_factory=dict)
    conditions: list[Condition] = field(default_factory=list)
    gives: list[Attribute] = field(default_factory=list)
    """Its attributes that a later step reads."""
    is_required: bool = False
    is_negated: bool = False

    def below(self) -> list["Node"]:
        return [self, *(node for child in self.children.values() for node in child.below())]


class JoinTree:
    def __init__(self, query: Query, schema: Schema) -> None:
        self._query, self._schema = query, schema
        tests = [test for condition in query.conditions for test in condition.tests]
        tables = (a.table for a in (*query.shown, *(test.attribute for test in tests)))
        self._named = {query.subject, *query.related, *query.unrelated, *tables}
        self.root = Node(query.subject)
        self._grow()

    def _grow(self) -> None:
        query = self._query
        key = query.order[0] if query.order else None
        for attribute in (*query.shown, *(a for m in query.measures for a in m.reads), key):
            if isinstance(attribute, Attribute):
                self._need(attribute, self.root)
        for measure in (m for m in query.measures if m.is_controller):
            self._need_inputs(measure.function, self.root)
        for table in query.unrelated:
            path = self._branch(table)
            path[0].is_negated = path[-1].is_required = True
        for table in query.related:
            path = self._branch(table) if table != query.subject else []
            # Every order has a customer, so `orders of customers` asks nothing of them.
            if any(node.hop and node.hop.optional for node in path):
                path[-1].is_required = True
        for condition in query.conditions:
            self._place(condition)

    def _place(self, condition: Condition) -> None:
        path = self._branch(condition.table) if condition.table != self.root.table else []
        node = path[-1] if path else self.root
        is_to_many = any(step.hop and not step.hop.to_one for step in path)
        if is_to_many and (condition.joined_by_and or any(t.denies for t in condition.tests)):
            raise Unreadable(f"It may mean some or all of the related rows of {condition.table}.")
        if any(t.negated for t in condition.tests) and self._schema.may_span_rows(node.table):
            raise Unreadable(f"It may mean some or all of the rows of {node.table} with one name.")
        equal = [
            t.attribute
            for c in (*node.conditions, condition)
            for t in c.tests[:1]
            if t.operator in ("=", "in", "among") and not t.negated
        ]
        if len(set(equal)) < len(equal):
            raise Unreadable(f"It gives {equal[-1].name} two values.")
        is_optional = not self._query.every and any(s.hop and s.hop.optional for s in path)
        if is_optional and condition.is_plain and any(t.negated for t in condition.tests):
            # Tested after a left join, the rows that refer to nothing are counted in a finding.
            node = self.root
            for test in condition.tests:
                self._need(test.attribute, node)
        for attribute in (a for test in condition.tests for a in test.attribute.quotient):
            self._need(attribute, node)
        node.conditions.append(condition)
        for controller in controllers_of(condition):
            self._need_inputs(controller, node)

    def _branch(self, table: str, start: Node | None = None) -> list[Node]:
        node, nodes = start or self.root, []
        for hop in self._schema.path(node.table, table, self._named):
            node = node.children.setdefault(hop.target, Node(hop.target, hop))
            nodes.append(node)
        if not nodes:
            raise Unreadable(f"It relates {table} to itself.")
        return nodes

    def _need(self, attribute: Attribute, start: Node) -> None:
        if attribute.quotient:
            for divided in attribute.quotient:
                self._need(divided, start)
            return
        path = self._branch(attribute.table, start) if attribute.table != start.table else [start]
        if path[0] is not start and not all(node.hop and node.hop.to_one for node in path):
            raise Unreadable(f"A row of {start.table} has more than one {attribute.name}.")
        path[-1].gives.append(whole(attribute))
        if attribute.controller:
            self._need_inputs(attribute.controller, path[-1])

    def _need_inputs(self, controller: str, node: Node) -> None:
        for attribute in self._schema.needs(controller):
            if attribute.controller != controller:
                self._need(attribute, node)


def whole(attribute: Attribute) -> Attribute:
    return replace(attribute, part="", conversion=None)


def controllers_of(condition: Condition) -> list[str]:
    return list(
        filter(None, [condition.controller, *(t.attribute.controller for t in condition.tests)])
    )


def conditions_on(column: Attribute, conditions: Sequence[Condition]) -> list[Condition]:
    return [c for c in conditions if {whole(test.attribute) for test in c.tests} == {column}]
