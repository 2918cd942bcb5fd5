"""Keys that a table was not read with, and joins by several columns."""

from collections.abc import Iterator, Sequence

from specgen.data.joins.naming import named_columns
from specgen.data.joins.overlap import measure
from specgen.data.meanings.evidence import vocabulary
from specgen.data.schema.profiling import is_key
from specgen.data.sql import Connection, quoted
from specgen.spec.components import Model
from specgen.spec.meanings import Key, Reference
from specgen.text.english import listed

_ORDINALS = vocabulary("line seq sequence position version revision")
_LONGEST_KEY = 4
_LEAST_ROWS = 10
_LEAST_SHARE = 0.9


def find_key(connection: Connection, model: Model, rows: int) -> Key | None:
    """An id that is named for the table or comes first, or else the first few ids together."""
    if model.key or model.is_remote:
        return None
    named = [n for n in named_columns(model) if n.column.name != model.scope]
    ids = [n for n in named if n.has_ending and n.column.unique]
    own = [n for n in ids if n.names_own_table] or [n for n in ids if n.is_first]
    if own and rows > 1:
        return Key(names=[own[0].column.name])
    parts = {n.column.name for n in named if n.has_ending or {*n.subject[-1:]} & _ORDINALS}
    leading = [column.name for column in model.columns if column.name != model.scope]
    for size in range(2, min(_LONGEST_KEY, len(leading)) + 1):
        if rows < _LEAST_ROWS or not {*leading[:size]} <= parts:
            break
        if is_key(connection, model.table, leading[:size], model.scope, model.columns):
            return Key(names=leading[:size])
    return None


def compound_references(
    connection: Connection, model: Model, models: Sequence[Model]
) -> Iterator[Reference]:
    """To each table whose key has several columns, if this one has them all by the same names."""
    for other in models:
        key = other.known_key
        if len(key) < 2 or other is model or model.is_remote or other.is_remote:
            continue
        if not all(_type(model, name) == _type(other, name) for name in key):
            continue
        overlap = measure(connection, quoted(model.table), key, other.table, key)
        is_peer = {*key} == {*model.known_key} and overlap.keys <= overlap.values
        if overlap.share >= _LEAST_SHARE and not is_peer:
            evidence = overlap.in_words(f"{listed(key)} together", other.table)
            yield Reference(by=key, table=other.table, to=key, evidence=evidence)


def _type(model: Model, name: str) -> str | None:
    column = model.column(name)
    return column.type if column else None
