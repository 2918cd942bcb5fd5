"""Amounts whose unit varies by row give a figure for each unit, and are not ranked together."""

from collections.abc import Sequence

from specgen.diagnostics import Note
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.amounts import spelled_in, unit_column
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import (
    Attribute,
    Measure,
    Query,
    Unreadable,
    one_test,
)
from specgen.planning.builtin.semantics.schema import Schema
from specgen.text.english import listed


def in_one_unit(query: Query, items: Sequence[Item], schema: Schema) -> Query:
    limits = [(t.attribute, t.unit) for t in query.tests if t.value not in (0, None)]
    limits += [(a, i.form) for i in items if i.tag == "having" for a in _amounts(i.measure, schema)]
    for amount, unit in limits:
        query = _with_said_unit(query, amount, unit, schema)
    key = query.order[0] if query.order else None
    ranked = [key] if isinstance(key, Attribute) else _amounts(key, schema)
    measured = [amount for measure in query.measures for amount in _amounts(measure, schema)]
    is_combined = query.then not in ("", "distinct", "exists") or query.divisor
    for amount in (*(a for a, _ in limits), *ranked, *(measured if is_combined else ())):
        if (column := _varying_unit(amount, query, schema)) and column not in query.per:
            names = schema.categories(column)[:6]
            units = listed(names, "or")
            raise Unreadable(
                f"{amount.name} is in the {column.name} of each row, and amounts in different"
                f" units cannot be compared. Name one{f': {units}' * bool(units)}.",
                [f"in {name}" for name in names],
            )
    for amount in (*measured, *query.shown):
        if (column := _varying_unit(amount, query, schema)) and column not in query.shown:
            wording = "{amount} is in several units, so each figure is given with its {unit}."
            remark = Note.of("figure-for-each-unit", wording, amount=amount.name, unit=column.name)
            query = query.but(shown=(*query.shown, column), remarks=(*query.remarks, remark))
    return query


def _amounts(measure: Measure | None, schema: Schema) -> list[Attribute]:
    if measure is None or measure.is_count:
        return []
    if measure.is_controller:
        inputs = schema.needs(measure.function)
        return [a for a in inputs if unit_column(a, schema) not in inputs]
    divided = [amount for part in measure.parts for amount in _amounts(part, schema)]
    return [*filter(None, [measure.attribute]), *divided]


def _varying_unit(amount: Attribute, query: Query, schema: Schema) -> Attribute | None:
    """The column of its unit, unless the query's conditions leave only one."""
    column = unit_column(amount, schema)
    tests = (condition.tests[0] for condition in query.conditions if len(condition.tests) == 1)
    fixed = [test.attribute for test in tests if test.operator == "=" and not test.negated]
    return None if column in fixed else column


def _with_said_unit(query: Query, amount: Attribute, unit: str, schema: Schema) -> Query:
    """`over $500` is only about the rows in dollars."""
    if not (unit and (column := unit_column(amount, schema))):
        return query
    if unit not in ENGLISH.currencies:
        raise Unreadable(f"{amount.name} is in several units, and none is converted to {unit}.")
    if not (value := spelled_in(column, unit, schema)):
        raise Unreadable(f"Name the {column.name} as the data spells it.")
    condition = one_test(column, "=", value)
    if condition in query.conditions:
        return query
    wording = "Only the rows whose {column} is {value} were compared, and nothing was converted."
    remark = Note.of("one-unit-only", wording, column=column.name, value=value)
    return query.but(conditions=(*query.conditions, condition), remarks=(*query.remarks, remark))
