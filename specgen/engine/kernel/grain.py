"""Which rows determine which, so that a regrouping does not forget what a join has repeated."""

from collections.abc import Sequence

from specgen.engine.kernel.relation import Field, Relation, Sources


def grains_of_groups(table: Relation, groups: Sequence[Field]) -> list[Sources]:
    """The sources of grouped columns whose rows each fall in only one group."""
    own = dict.fromkeys(field.sources for field in groups if field.sources)
    together: Sources = frozenset().union(*own)
    single = [sources for sources in own if _is_in_one_group(table, sources, groups)]
    return [*single, together] if together else single


def _is_in_one_group(table: Relation, sources: Sources, groups: Sequence[Field]) -> bool:
    if not table.repeats(sources):
        return True
    known = _determined_by(table, sources)
    return all(_is_known(field, known) for field in groups)


def _determined_by(table: Relation, sources: Sources) -> Sources:
    known, before = sources, None
    while known != before:
        before = known
        known = known.union(*(found for given, found in table.lookups if given <= before))
    return known


def _is_known(field: Field, known: Sources) -> bool:
    return field.sources <= known or any(sources <= known for sources in field.equals)


def lookups(
    keys: Sequence[Field], other: Relation, other_keys: Sequence[Field]
) -> list[tuple[Sources, Sources]]:
    """If a join's keys identify a row of the other table, the rows that hold them determine it."""
    if not other.is_identified_by(field.name for field in other_keys):
        return []
    found: Sources = frozenset().union(*other.grains, *(field.sources for field in other.fields))
    given = [frozenset[int]().union(*(field.sources for field in keys))]
    given += keys[0].equals if len(keys) == 1 else []
    return [(sources, found) for sources in given]
