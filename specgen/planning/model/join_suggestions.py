"""Asking a model, once, for the joins that the names and values alone did not show."""

from collections import defaultdict

from pydantic import BaseModel

from specgen.data.catalog import Catalog
from specgen.data.joins.naming import Named
from specgen.data.joins.suggested import borne_out, keys_of, open_columns
from specgen.data.schema.declarations import Declaration, table_name
from specgen.data.sql import open_sealed
from specgen.planning.bench import Bench
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.log import ModelLog
from specgen.spec.meanings import AnyMeaning

_MOST_COLUMNS_OF_A_TABLE = 40


class SuggestedJoin(BaseModel):
    column: str
    key: str


class Joins(BaseModel):
    joins: list[SuggestedJoin]


def with_suggested_joins(catalog: Catalog, gate: ModelGate, bench: Bench) -> Catalog:
    """The model is shown names, types and descriptions, and no value."""
    stated = {
        table_name(t): Declaration.of("", s).settings for t, s in bench.settings.tables.items()
    }
    left_out = {*bench.settings.privacy.private}
    left_out |= {f"{table}.{name}" for table, own in stated.items() for name in own.unjoined}
    denied = {(table, table_name(other)) for table, own in stated.items() for other in own.joins}
    asked = {table for table, own in stated.items() if own.suggest_joins}
    sources: dict[str, Named] = {}
    for model in (m for m in catalog.models if m.table in asked):
        columns = sorted(open_columns(model), key=lambda named: not named.has_ending)
        sources |= {str(c): c for c in columns[:_MOST_COLUMNS_OF_A_TABLE] if str(c) not in left_out}
    keys = (key for model in catalog.models for key in keys_of(model))
    targets = {str(key): key for key in keys if str(key) not in bench.settings.privacy.private}
    if not (sources and targets):
        return catalog
    system = gate.templates.render("prompts/joins.md")
    user = gate.templates.render("prompts/joins_request.md", columns=sources, keys=targets)
    reply = gate.consult(system, user, Joins, bench.mask(bench.default_caller), ModelLog())
    found: dict[str, list[AnyMeaning]] = defaultdict(list)
    with open_sealed(catalog.database) as connection:
        for join in [] if isinstance(reply, str) else reply.joins:
            source, target = sources.pop(join.column, None), targets.get(join.key)
            if source and target and (source.model.table, target.model.table) not in denied:
                found[source.model.table] += filter(None, [borne_out(connection, source, target)])
    return catalog.but(
        models=[m.but(meanings=[*m.meanings, *found[m.table]]) for m in catalog.models]
    )
