"""Row scope: of a table that has a scope column, a plan reads only its caller's rows."""

import re
from collections.abc import Mapping
from typing import Any

from sqlglot import exp

from specgen.engine.kernel.relation import Relation, column
from specgen.engine.outcome import no_scope
from specgen.spec.components import Model


def within_scope(table: Relation, model: Model, scope: str | None) -> Relation:
    if scope is None:
        raise no_scope(model)
    value: exp.Expr = exp.Literal.string(scope)
    if table.field(model.scope).type == "integer":
        is_number = re.fullmatch(r"0|-?[1-9][0-9]{0,18}", scope)
        value = exp.Literal.number(scope) if is_number else exp.Null()
    own = table.select_all().where(exp.EQ(this=column(model.scope), expression=value), copy=False)
    # A database may try a plan's own filter first, and its error could quote another scope's cell.
    # It moves nothing past an OFFSET.
    return table.but(query=own.offset(exp.Literal.number(0), copy=False))


def returned_within_scope(returned: Any, model: Model, scope: str | None) -> Any:
    """Filter a tool's rows before they are typed, so that no error quotes another scope's."""
    if not isinstance(returned, list):
        return returned
    return [
        row
        for row in returned
        if not isinstance(row, Mapping) or str(row.get(model.scope, scope)) == scope
    ]
