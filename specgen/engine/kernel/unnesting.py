"""Giving each item of a list, or each nested record, a row of its own."""

import json
from typing import Any

from sqlglot import exp

from specgen.diagnostics import PlanError
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.functions import ITEM_TYPES, sql
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import (
    Field,
    Relation,
    Sources,
    column,
    named,
    new_source,
)
from specgen.spec.value_types import TYPES
from specgen.text.names import unused


def unnest(context: Context, table: Relation, name: Any) -> Relation:
    """A list's column then holds the item. A record's fields become the columns NAME_FIELD."""
    field, source = table.field(name), new_source()
    if field.type not in ITEM_TYPES and not field.nested:
        raise PlanError("type", f"{name} is {field.type}, not a list.")
    # Where a join or an earlier unnest has repeated the list, its items are repeated too.
    is_repeated = table.repeats(field.sources)
    grains = tuple(grain | source for grain in table.grains) if is_repeated else (source,)
    members = column(name)
    if field.nested:
        types = {s.name: "JSON" if s.children else TYPES[s.type].sql for s in field.nested}
        members = sql("FROM_JSON($a, $b)", members, exp.Literal.string(json.dumps([types])))
    selected = [
        named(sql("UNNEST($a)", members), n) if n == name else column(n) for n in table.names
    ]
    item = Field(field.name, ITEM_TYPES.get(field.type, "any"), field.table, source)
    fields = tuple(item if other is field else other for other in table.fields)
    rows = Relation(
        table.select([*selected, *table.hidden_columns()]), fields, (), grains, table.order
    ).but(lookups=table.lookups, omissions=table.omissions)
    return _with_fields_as_columns(rows, table, field, source) if field.nested else rows


def _with_fields_as_columns(
    rows: Relation, parent: Relation, field: Field, source: Sources
) -> Relation:
    fields, selected, taken = [], [], set(rows.names)
    for other in rows.fields:
        if other.name != field.name:
            fields.append(other)
            selected.append(column(other.name))
            continue
        for slot in field.nested:
            taken.add(name := unused(f"{field.name}_{slot.name}", taken))
            value = sql("STRUCT_EXTRACT($a, $b)", column(field.name), exp.Literal.string(slot.name))
            selected.append(named(sql("CAST($a AS TEXT)", value) if slot.children else value, name))
            kind = "records" if slot.children else slot.type
            fields.append(Field(name, kind, field.table, source, nested=slot.children))
    place = fields[rows.names.index(field.name)].name
    keys = tuple(key | {place} for key in parent.keys if field.name not in key)
    query = rows.select([*selected, *rows.hidden_columns()])
    return rows.but(query=query, fields=tuple(fields), keys=keys)


PREDICATES = (
    Predicate("unnest", unnest, "Give each item of {1} in {0} a row of its own", terms=1),
)
