"""Testing a join that a model has suggested. Only the rows can bear it out."""

from specgen.data.joins.naming import Named, can_be_referred_to, named_columns
from specgen.data.joins.overlap import is_distinctive, measure
from specgen.data.sql import Connection, quoted
from specgen.spec.components import Model
from specgen.spec.meanings import Reference

_LEAST_SHARE = 0.9
_LEAST_TO_BE_SURE = 5


def open_columns(model: Model) -> list[Named]:
    """Those that could refer to a table, and are not yet thought to."""
    taken = {join.column for join in model.all_joins}
    taken |= {name for reference in model.references for name in reference.by}
    return [named for named in _provable(model) if named.column.name not in taken]


def keys_of(model: Model) -> list[Named]:
    return [named for named in _provable(model) if can_be_referred_to(named)]


def _provable(model: Model) -> list[Named]:
    return named_columns(model) if model.source and not model.is_remote else []


def borne_out(connection: Connection, source: Named, target: Named) -> Reference | None:
    if str(source) == str(target) or source.column.type != target.column.type:
        return None
    by, table, to = [source.column.name], target.model.table, [target.column.name]
    overlap = measure(connection, quoted(source.model.table), by, table, to)
    if overlap.share < _LEAST_SHARE:
        return None
    is_sure = overlap.found >= _LEAST_TO_BE_SURE and is_distinctive(connection, target)
    evidence = f"A model suggested it. {overlap.in_words(str(source), str(target))}"
    return Reference(by=by, table=table, to=to, evidence=evidence, weak=not is_sure)
