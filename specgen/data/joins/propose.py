"""Giving each model the joins that the evidence suggests, each to be reviewed alone."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from specgen.data.joins.keys import compound_references
from specgen.data.joins.namesakes import is_misdirected, references_within_groups
from specgen.data.joins.single import JoinFinder
from specgen.data.joins.stated import stated_references
from specgen.data.meanings.evidence import Evidence
from specgen.data.meanings.references import implied_join
from specgen.data.schema.declarations import Declaration, table_name
from specgen.data.sql import Connection
from specgen.spec.components import Model
from specgen.spec.meanings import Key, Reference


def with_found_joins(
    connection: Connection,
    models: list[Model],
    rows: Mapping[str, int],
    declared: Mapping[str, Declaration],
) -> list[Model]:
    by_table = {model.table: model for model in models}
    filled = [model for model in models if rows.get(model.table)]
    settled = {
        f"{model.table}.{name}"
        for model in filled
        for name in _settled(
            Evidence(connection, model, by_table, rows[model.table]), declared[model.table]
        )
    }
    found: dict[str, list[Reference]] = defaultdict(list)
    for table, reference in JoinFinder(connection, filled, rows).references(settled):
        join = reference.join
        if join and not is_misdirected(by_table[table], join, by_table[join.table]):
            found[table].append(reference)
    for model in filled:
        found[model.table] += compound_references(connection, model, filled)
        found[model.table] += references_within_groups(connection, model, filled)
    joined = [_with_references(m, found[m.table], declared[m.table], by_table) for m in models]
    keys = {r.table: r.to for model in joined for r in model.references if not r.join}
    return [_with_key(model, keys.get(model.table, [])) for model in joined]


def _with_key(model: Model, names: list[str]) -> Model:
    """The columns that others refer to it by, so that such a join is known to repeat no row."""
    if not names or model.found_keys or {*names} == {*model.key}:
        return model
    return model.but(meanings=[*model.meanings, Key(names=names)])


def _with_references(
    model: Model, found: list[Reference], declared: Declaration, models: Mapping[str, Model]
) -> Model:
    """What the team says of a column, or of the way to a table, replaces any proposal."""
    stated = [*stated_references(model, declared, models)]
    ruled, slots = {*map(table_name, declared.settings.joins)}, {r.slot for r in stated}
    proposed = (
        reference
        for reference in found
        if reference.table not in ruled and reference.slot not in slots
        if not declared.settings.unjoined & {*reference.by}
    )
    return model.but(meanings=[*model.meanings, *stated, *proposed])


def _settled(table: Evidence, declared: Declaration) -> Iterator[str]:
    """The columns that are joined already, that the team has ruled on, or that a role will join."""
    ruled = {name for name, own in declared.settings.columns.items() if own.references != ""}
    taken = ruled | {join.column for join in table.model.joins}
    return (c.name for c in table.model.columns if c.name in taken or implied_join(table, c))
