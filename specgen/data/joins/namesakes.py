"""Numbers that start again in each group, as `room_no` does in each building of `rooms`.

Another table's `room_no` is that number, and not the id of a room, though its values fit both.
"""

from collections.abc import Iterator, Sequence

from specgen.data.joins.naming import named_columns
from specgen.data.joins.overlap import measure
from specgen.data.schema.profiling import is_key
from specgen.data.sql import Connection, quoted
from specgen.spec.columns import Join
from specgen.spec.components import Model
from specgen.spec.meanings import Reference
from specgen.text.english import listed

_LEAST_SHARE = 0.9
_MOST_GROUPINGS = 8


def is_misdirected(model: Model, join: Join, other: Model) -> bool:
    """Whether the join leads to a key, though its column is the other table's repeating number."""
    return not join.column.endswith(f"_{join.to}") and join.column in _namesakes(model, other)


def references_within_groups(
    connection: Connection, model: Model, models: Sequence[Model]
) -> Iterator[Reference]:
    """By such a number and its group, if just one column that both tables have can be the group."""
    for other in (m for m in models if len(m.known_key) < 2):
        if model.is_remote or other.is_remote:
            continue
        for number in _namesakes(model, other)[:1]:
            groups = [name for name in _repeating_in_both(model, other) if name != number]
            keys = [
                [group, number]
                for group in groups[:_MOST_GROUPINGS]
                if is_key(connection, other.table, [group, number], other.scope, other.columns)
            ]
            if len(keys) != 1:
                continue
            overlap = measure(connection, quoted(model.table), keys[0], other.table, keys[0])
            if overlap.share >= _LEAST_SHARE:
                evidence = overlap.in_words(f"{listed(keys[0])} together", other.table)
                yield Reference(by=keys[0], table=other.table, to=keys[0], evidence=evidence)


def _namesakes(model: Model, other: Model) -> list[str]:
    shared = _repeating_in_both(model, other) if model.table != other.table else []
    return [
        named.column.name
        for named in (named_columns(other) if shared else [])
        if named.column.name in shared and named.subject and named.has_ending
        if named.names_own_table
    ]


def _repeating_in_both(model: Model, other: Model) -> list[str]:
    """The other table's columns that repeat there, and that this one has too."""
    own = {(column.name, column.type) for column in model.columns}
    return [c.name for c in other.columns if not c.unique and (c.name, c.type) in own]
