"""Joins by one column. Names, values and rival tables are weighed, and doubt gives no join."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from specgen.data.bands import banded
from specgen.data.joins.naming import (
    Likeness,
    Named,
    can_be_referred_to,
    likeness,
    named_columns,
)
from specgen.data.joins.overlap import Overlap, is_distinctive, measure, screen
from specgen.data.meanings.references import kind_column
from specgen.data.sql import Connection, one_row, quoted
from specgen.spec.components import Model
from specgen.spec.meanings import Reference
from specgen.text.english import listed

# The better the names agree, the more orphans a reference may have.
_LEAST_SHARE = {Likeness.NAMED: 0.5, Likeness.SHARED: 0.8, Likeness.HINTED: 0.8, Likeness.NONE: 0.9}
_SURE_SHARE = 0.8
_MOST_RIVALS = 6
_CLEAR_LEAD = 0.25
_NAMES = {
    Likeness.NAMED: "Its name points to that table.",
    Likeness.SHARED: "Its name or description points to that key.",
    Likeness.HINTED: "Its name only hints at that table.",
    Likeness.NONE: "Its name does not point to that table.",
}
_ONLY_SAMPLED = "A remote table is only sampled, so the values prove nothing."


@dataclass(frozen=True)
class _Candidate:
    source: Named
    target: Named
    likeness: Likeness
    overlap: Overlap
    is_distinctive: bool

    @property
    def is_plausible(self) -> bool:
        overlap = self.overlap
        if overlap.share < _LEAST_SHARE[self.likeness]:
            return False
        if self.likeness:
            return True
        if self.is_distinctive:
            return overlap.found >= 3
        # Any small number is among 1, 2, 3..., but only a reference uses about all of them.
        return overlap.found >= 5 and overlap.coverage >= 0.8

    @property
    def is_sure(self) -> bool:
        overlap, is_marked = self.overlap, self.source.has_ending
        if self.likeness >= Likeness.SHARED:
            return overlap.share >= _SURE_SHARE
        if self.likeness:
            return self.is_distinctive or (is_marked and overlap.coverage >= 0.6)
        is_repeated = not self.source.column.unique
        return self.is_distinctive and is_repeated and overlap.found >= (5 if is_marked else 20)

    @property
    def fit(self) -> float:
        return self.overlap.share * self.overlap.coverage


class JoinFinder:
    def __init__(
        self, connection: Connection, models: Sequence[Model], rows: Mapping[str, int]
    ) -> None:
        self._connection, self._rows = connection, rows
        self._columns = [named for model in models for named in named_columns(model)]
        self._targets = [named for named in self._columns if can_be_referred_to(named)]
        self._distinctive = {str(key) for key in self._targets if is_distinctive(connection, key)}

    def references(self, settled: Collection[str]) -> Iterator[tuple[str, Reference]]:
        """Each with its table. `settled` has each `table.column` that needs none."""
        sources = [source for source in self._columns if str(source) not in settled]
        passed = screen(self._connection, sources, self._targets)
        for table, group in groupby(sources, key=lambda source: source.model.table):
            options = [(s, found) for s in group if (found := self._options(s, passed))]
            names = [source.column.name for source, _ in options]
            with banded(self._connection, quoted(table), names) as bands:
                for source, targets in options:
                    if reference := self._best(source, targets, bands[source.column.name]):
                        yield table, reference

    def _options(
        self, source: Named, passed: Collection[tuple[str, str]]
    ) -> list[tuple[Likeness, Named]]:
        """The keys that it may refer to. If it is named for a table, it refers to no other."""
        alike = [
            (likeness(source, target), target)
            for target in self._targets
            if target is not source and target.column.type == source.column.type
        ]
        if best := max((like for like, _ in alike if like >= Likeness.SHARED), default=None):
            alike = [(like, target) for like, target in alike if like == best]
            # `order_line_id` is named for order_lines more than for lines.
            longest = max(len(target.entity) for _, target in alike)
            alike = [o for o in alike if best < Likeness.NAMED or len(o[1].entity) == longest]
        return [
            (like, target)
            for like, target in alike
            if like or (str(source), str(target)) in passed
            if self._may_refer(source, target, like)
        ]

    def _may_refer(self, source: Named, target: Named, like: Likeness) -> bool:
        if source.model.is_remote or target.model.is_remote:
            return like >= Likeness.SHARED and not _is_own_key(source)
        is_joined = any(join.table == target.model.table for join in source.model.joins)
        if is_joined and [target.column.name] != target.model.known_key:
            return False  # it copies a column of the row that is already referred to
        is_distinctive = str(target) in self._distinctive
        if any(j.table == source.model.table for j in target.model.joins) and source.column.unique:
            return like == Likeness.NAMED and not _is_own_key(source)
        if _is_own_key(source):
            # Two tables that each number their rows have the same keys by chance.
            return is_distinctive and source.has_ending and source.model is not target.model
        if like:
            return True
        if not target.has_ending and target.column.type == "integer":
            return False
        is_text = source.column.type == "text"
        if source.column.unique or source.model is target.model:
            return is_distinctive and source.has_ending
        return (source.has_ending and bool(source.subject)) or (is_distinctive and is_text)

    def _best(
        self, source: Named, options: list[tuple[Likeness, Named]], band: str
    ) -> Reference | None:
        if remote := [t for _, t in options if t.model.is_remote or source.model.is_remote]:
            evidence = f"{_NAMES[options[0][0]]} {_ONLY_SAMPLED}"
            return _reference(source, remote[0], evidence) if len(options) == 1 else None
        for like in sorted({like for like, _ in options}, reverse=True):
            targets = [target for own, target in options if own == like]
            if len(targets) > _MOST_RIVALS and like < Likeness.SHARED:
                targets = self._nearest_in_size(source, targets, band)
            measured = (self._candidate(source, target, like, band) for target in targets)
            if fitting := [c for c in measured if c.is_plausible and _points_up(c)]:
                return _chosen(fitting)
        return None

    def _nearest_in_size(self, source: Named, targets: list[Named], band: str) -> list[Named]:
        """Those whose keys it could use up most nearly, so that few need to be measured."""
        query = f"SELECT count(DISTINCT {quoted(source.column.name)}) FROM {band}"
        (values,) = one_row(self._connection, query)
        return sorted(targets, key=lambda t: abs(self._rows[t.model.table] - values))[:_MOST_RIVALS]

    def _candidate(self, source: Named, target: Named, like: Likeness, band: str) -> _Candidate:
        columns, to = [source.column.name], [target.column.name]
        overlap = measure(self._connection, band, columns, target.model.table, to)
        return _Candidate(source, target, like, overlap, str(target) in self._distinctive)


def _is_own_key(source: Named) -> bool:
    return source.column.unique and source.names_own_table


def _points_up(candidate: _Candidate) -> bool:
    """Between two keys, a subtype refers to the table that has more, and never the other way."""
    source, overlap = candidate.source, candidate.overlap
    if not source.column.unique or candidate.likeness == Likeness.NAMED:
        return True
    is_key = [source.column.name] == source.model.known_key
    return not is_key or (overlap.share == 1 and overlap.keys > overlap.values)


def _chosen(fitting: list[_Candidate]) -> Reference | None:
    first = fitting[0]
    if first.likeness >= Likeness.SHARED or first.is_distinctive:
        # Tables that share a key are a table and its subtypes, and the table has the most rows.
        best, *rivals = sorted(fitting, key=lambda c: (-c.overlap.share, -c.overlap.keys))
        rivals = [r for r in rivals if r.target.subject != best.target.subject or not r.likeness]
        rivals = [r for r in rivals if r.overlap.share == best.overlap.share]
        rivals = [r for r in rivals if r.target.names_own_table]
        if rivals:
            return None
    else:
        best, *rivals = sorted(fitting, key=lambda c: -c.fit)
        if rivals and best.fit - rivals[0].fit < _CLEAR_LEAD:
            return None
    source, overlap = best.source, best.overlap
    evidence = [overlap.in_words(str(source), str(best.target)), _NAMES[best.likeness]]
    if not best.is_distinctive and best.likeness < Likeness.SHARED:
        evidence.append("Such short keys can match by chance.")
    if rivals:
        evidence.append(f"They also fit {listed([str(r.target) for r in rivals])}, but less well.")
    kind = best.likeness < Likeness.SHARED and kind_column(source.model, source.column)
    if kind:
        evidence.append(f"{kind.name} may say that some rows refer to another table.")
    is_scoped = bool(best.target.model.scope)
    return _reference(source, best.target, " ".join(evidence)).but(
        weak=bool(rivals or kind) or not best.is_sure,
        optional=source.column.nullable or overlap.share < 1 or is_scoped,
    )


def _reference(source: Named, target: Named, evidence: str) -> Reference:
    by, to = [source.column.name], [target.column.name]
    return Reference(by=by, table=target.model.table, to=to, evidence=evidence, weak=True)
