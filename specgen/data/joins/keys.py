"""Keys that a table was not read with, and joins by several columns."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from specgen.data.joins.naming import named_columns
from specgen.data.joins.overlap import Overlap, measure
from specgen.data.meanings.evidence import vocabulary
from specgen.data.schema.profiling import is_key
from specgen.data.sql import Connection, quoted
from specgen.spec.components import Model
from specgen.spec.meanings import Key, Reference
from specgen.text.english import listed

_ORDINALS = vocabulary("line seq sequence version revision")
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
    parts -= {column.name for column in model.columns if column.unique}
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
    found: dict[tuple[str, ...], list[tuple[Overlap, Model]]] = defaultdict(list)
    for other in (m for m in models if _may_refer(model, m)):
        key = other.known_key
        overlap = measure(connection, quoted(model.table), key, other.table, key)
        if overlap.share >= _LEAST_SHARE:
            found[tuple(key)].append((overlap, other))
    for names, fitting in found.items():
        overlap, other = max(fitting, key=lambda pair: (pair[0].found, pair[0].keys))
        # Two tables with one key may be a table and its subtype, or each number their own rows.
        is_peer = {*names} == {*model.known_key}
        if not is_peer or overlap.keys > overlap.values:
            yield Reference(
                by=[*names],
                table=other.table,
                to=[*names],
                evidence=overlap.in_words(f"{listed(names)} together", other.table),
                weak=is_peer or len(fitting) > 1,
            )


def _may_refer(model: Model, other: Model) -> bool:
    key = other.known_key
    if len(key) < 2 or other is model or model.is_remote or other.is_remote:
        return False
    # A nested record's position is its place in its own list, and in no other.
    return "position" not in key and model.types_of(key) == other.types_of(key)
