"""A key can be read from the column that refers to it, which saves the join."""

from dataclasses import replace

from specgen.planning.builtin.semantics.query import Attribute, Condition, Measure, Query
from specgen.planning.builtin.semantics.schema import Schema


def without_needless_joins(query: Query, schema: Schema) -> Query:
    def nearer(attribute: Attribute) -> Attribute:
        if attribute.table == query.subject or not schema.reaches(query.subject, attribute.table):
            return attribute
        hop = schema.path(query.subject, attribute.table, query.related)[-1]
        column = next((own for own, to in hop.pairs if to == attribute.name), "")
        is_referred_to = hop.forward and not hop.optional and column
        return (is_referred_to and schema.attribute(hop.source, column)) or attribute

    def measure(old: Measure) -> Measure:
        return replace(old, attribute=nearer(old.attribute)) if old.attribute else old

    def condition(old: Condition) -> Condition:
        if len(old.tests) != 1 or old.tests[0].operator == "latest":
            return old
        attribute = nearer(old.tests[0].attribute)
        return replace(
            old, table=attribute.table, tests=(replace(old.tests[0], attribute=attribute),)
        )

    if query.every or query.unrelated or query.divisor:
        return query
    order = query.order
    if order:
        order = measure(order[0]) if isinstance(order[0], Measure) else nearer(order[0]), order[1]
    return query.but(
        conditions=tuple(map(condition, query.conditions)),
        shown=tuple(dict.fromkeys(map(nearer, query.shown))),
        per=tuple(map(nearer, query.per)),
        measures=tuple(map(measure, query.measures)),
        having=tuple((measure(old), *rest) for old, *rest in query.having),
        order=order,
    )
