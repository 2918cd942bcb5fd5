"""Applying a theory of norms to a table, which stays lazy and keeps its grain.

The reasoner sees each different set of facts once, and its verdicts are joined back.
"""

from dataclasses import replace

from sqlglot import exp

from specgen.diagnostics import Note
from specgen.engine.kernel import tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.interfaces import require_columns
from specgen.engine.kernel.relation import Relation, column, named, require_distinct
from specgen.spec.components import Controller
from specgen.spec.terms import call
from specgen.text.english import counted, listed
from specgen.text.names import unused


def with_verdicts(context: Context, tool: Controller, table: Relation) -> Relation:
    assert tool.norm
    added = tool.output.columns[0].name
    require_distinct([*table.names, added])
    given = [fact for fact in tool.norm.facts if fact.name in table.names]
    # A value that is not a quantity may be named by a text or by a number.
    require_columns(table, [fact for fact in given if fact.type != "text"], f"{tool.name} needs")
    names = [fact.name for fact in given]
    # The count makes one situation even of a table that has none of the columns.
    size = call("=", unused("size", [*names, added]), "count")
    situations = tables.summarize(context, table, names, [size])
    verdicts: Relation = context.call_provider(tool, [situations])
    same = [
        exp.NullSafeEQ(this=column(name), expression=column(name, "r"))
        for name in names
        if table.field(name).type != "any"
    ]
    query = table.select_all(named(column(added, "r"), added)).join(
        verdicts.aliased("r"), on=exp.and_(*same) if same else exp.true(), join_type="left"
    )
    sources = frozenset[int]().union(*(table.field(name).sources for name in names))
    field = replace(verdicts.field(added), sources=sources, nullable=True)
    result = table.but(query=query, fields=(*table.fields, field))
    _note_undefined(context, tool, result, [f.name for f in tool.norm.facts if f not in given])
    return result


def _note_undefined(context: Context, tool: Controller, table: Relation, absent: list[str]) -> None:
    undefined = call("where", "count", [tool.output.columns[0].name, None])
    match context.values(tables.summarize(context, table, [], [call("=", "undefined", undefined)])):
        case [count] if count:
            lacking = f" There is no column {listed(absent, 'or')}." * bool(absent)
            wording = "{name} is undefined for {rows}, for want of facts.{lacking}"
            rows = counted(count, "row")
            context.note(
                Note.of("undefined-verdicts", wording, name=tool.name, rows=rows, lacking=lacking)
            )
