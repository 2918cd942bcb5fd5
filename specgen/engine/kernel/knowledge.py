"""The kernel's tables that are not data: passages of docs/, remembered facts, and a calendar."""

from typing import Any

from specgen.diagnostics import PlanError, suggest
from specgen.engine.kernel import tables
from specgen.engine.kernel.context import Context
from specgen.engine.kernel.expressions import whole_number
from specgen.engine.kernel.functions import sql
from specgen.engine.kernel.predicate import Predicate
from specgen.engine.kernel.relation import (
    Field,
    Relation,
    Unknown,
    column,
    named,
    new_source,
    shown,
)
from specgen.spec.columns import Column
from specgen.spec.terms import call
from specgen.spec.value_types import DATED

_UNITS = {
    "day": "1 DAY",
    "week": "7 DAY",
    "month": "1 MONTH",
    "quarter": "3 MONTH",
    "year": "12 MONTH",
}


def search_docs(context: Context, query: Any, number: Any) -> Relation:
    if not isinstance(query, str | Unknown):
        raise PlanError("type", f"search_docs takes words in quotes, not {shown(query)}.")
    found = context.passages(str(query), whole_number(number, "the number of passages"))
    rows = [(rank, p.file, p.heading, p.text) for rank, p in enumerate(found, 1)]
    columns = [Column(name="rank", type="integer"), *_texts("file", "heading", "text")]
    ranked = tables.order(context, context.store("docs", columns, rows), ["rank"])
    return tables.project(context, ranked, ["file", "heading", "text"])


def known_facts(context: Context) -> Relation:
    return context.store("facts", _texts("subject", "relation", "object"), context.facts())


def calendar(context: Context, table: Relation, name: Any, unit: Any) -> Relation:
    """The first day of every period from a column's earliest to its latest, even the empty ones."""
    if table.field(name).type not in DATED:
        raise PlanError("type", f"calendar needs a column of dates, and {name} is not one.")
    if not isinstance(unit, str) or unit not in _UNITS:
        raise PlanError("type", f"{shown(unit)} is not a period.", hint=suggest(unit, _UNITS))
    ends = [call("=", end, call(end, call("col", name))) for end in ("min", "max")]
    starts = sql(
        f"UNNEST(GENERATE_SERIES(CAST(DATE_TRUNC('{unit}', $a) AS TIMESTAMP),"
        f" CAST($b AS TIMESTAMP), INTERVAL {_UNITS[unit]}))",
        column("min"),
        column("max"),
    )
    span = tables.summarize(context, table, [], ends)
    moments = span.but(query=span.select([named(starts, unit)]))
    query = moments.select([named(sql("CAST($a AS DATE)", column(unit)), unit)])
    source = new_source()
    field = Field(unit, "date", "calendar", source, nullable=False)
    return tables.order(context, Relation(query, (field,), (frozenset([unit]),), (source,)), [unit])


def _texts(*names: str) -> list[Column]:
    return [Column(name=name, type="text") for name in names]


PREDICATES = (
    Predicate(
        "calendar", calendar, "List every {2} from the first {1} in {0} to the last", terms=2
    ),
    Predicate(
        "search_docs",
        search_docs,
        "Find the {1} passages of the documents nearest to {0}",
        tables=0,
        terms=2,
    ),
    Predicate("known_facts", known_facts, "Read the remembered facts", tables=0),
)
