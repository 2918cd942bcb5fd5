"""From a question to its readings, each with its plan and how likely it is."""

from collections.abc import Callable, Collection, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import partial
from typing import Self

from specgen.data.value_index import ValueIndex
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.costs import path_cost
from specgen.planning.builtin.link.lattice import Lattice, Path, Span
from specgen.planning.builtin.link.linker import Linker
from specgen.planning.builtin.link.vocabulary import Vocabulary
from specgen.planning.builtin.parse.attachment import (
    require_named_roles,
    require_one_role,
    require_own_scales,
    require_owners,
)
from specgen.planning.builtin.parse.later_sentences import amended, by_parts
from specgen.planning.builtin.parse.nesting import nested_queries
from specgen.planning.builtin.parse.phrases import phrases_of
from specgen.planning.builtin.parse.sentence import Sentence
from specgen.planning.builtin.semantics.items import Leftover
from specgen.planning.builtin.semantics.query import Query, Unreadable
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.builtin.write.plan_writer import PlanWriter
from specgen.spec.components import Component
from specgen.spec.plan import Plan
from specgen.spec.questions import Word

_RIVAL_MARGIN = 0.75
"""Readings whose costs are this close are rivals, and must agree."""
_BEAM_WIDTH = 2.5
"""Paths that cost this much more than the cheapest are not parsed."""
_JOIN_COST = 0.3


@dataclass(frozen=True)
class Reading:
    cost: float
    plan: Plan
    path: Path
    query: Query


class Reader:
    """Reads questions against one set of components and words."""

    def __init__(self, schema: Schema, values: ValueIndex) -> None:
        self.schema, self.values, self.vocabulary = schema, values, Vocabulary(schema)
        self._linker = Linker(schema, values)
        self._words: Sequence[Word] = ()

    def knowing(self, words: Sequence[Word]) -> Self:
        wider = copy(self)
        wider.vocabulary, wider._words = self.vocabulary.knowing(words), (*self._words, *words)
        return wider

    def with_values(self, values: ValueIndex) -> Self:
        """A reader that knows only these values, and remembers no question of this one's."""
        other = copy(self)
        other.values, other._linker = values, self._linker.with_values(values)
        return other

    def with_component(self, component: Component) -> "Reader":
        schema = Schema([*self.schema.components, component])
        return Reader(schema, self.values).knowing(self._words)

    def only_reading(self, text: str) -> Reading | None:
        """The reading of a question that has exactly one."""
        lattice = self.link(text)
        try:
            readings = [] if lattice.unknown_spans() else self.readings(lattice)
        except Unreadable:
            return None
        return readings[0] if len(readings) == 1 else None

    def link(self, text: str) -> Lattice:
        return self._linker.link(text, self.vocabulary)

    def readings(self, lattice: Lattice) -> list[Reading]:
        """The likeliest reading, and then its rivals. Raises Unreadable if there is none."""
        if not lattice.sentences:
            raise Unreadable("It has no words.")
        question, *later = lattice.sentences
        readings = self._likeliest(lattice, question, (), partial(self._asked, lattice))
        for sentence in later:
            known = {a.table for r in readings for a in r.query.shown} or {
                readings[0].query.subject
            }
            readings = self._likeliest(lattice, sentence, known, partial(self._amended, readings))
        if lattice.may_match_parts:
            readings += [self._written(r.cost, r.path, by_parts(r.query)) for r in readings]
        return readings

    def _likeliest(
        self,
        lattice: Lattice,
        sentence: Span,
        known: Collection[str],
        read: Callable[[Path], Iterator[tuple[Path, Query]]],
    ) -> list[Reading]:
        costed = [(path_cost(path, self.schema, known), path) for path in lattice.paths(sentence)]
        costed.sort(key=lambda entry: entry[0])
        found: dict[Plan, Reading] = {}
        problems: list[Unreadable] = []
        limit = costed[0][0] + _BEAM_WIDTH if costed else 0
        for cost, path in costed:
            if cost > limit:
                break
            try:
                for reading in [self._written(cost, *meaning) for meaning in read(path)]:
                    found.setdefault(reading.plan, reading)
                    limit = min(r.cost for r in found.values()) + _RIVAL_MARGIN
            except Unreadable as problem:
                # A path that parsed and was refused narrows the beam, lest an unlikely one win.
                is_refusal = not isinstance(problem, Leftover) and not found
                # Its reason is also more useful than that of a path that did not parse.
                is_first = is_refusal and all(isinstance(p, Leftover) for p in problems)
                is_likely = cost <= costed[0][0] + _RIVAL_MARGIN
                problems.insert(0 if is_first and is_likely else len(problems), problem)
                limit = min(limit, cost + 2 * _RIVAL_MARGIN) if is_refusal else limit
        if not found:
            # A leftover `who` is the least useful reason, since every `who` is tried both ways.
            problems.sort(key=lambda p: isinstance(p, Leftover) and p.item.value == "who")
            raise problems[0] if problems else Unreadable("Its words overlap, and do not add up.")
        return sorted((r for r in found.values() if r.cost <= limit), key=lambda r: r.cost)

    def _asked(self, lattice: Lattice, path: Path) -> Iterator[tuple[Path, Query]]:
        is_yes_or_no = lattice.tokens[0].word in ENGLISH.yes_or_no and path[0].end == 1
        if is_yes_or_no and (every := [item for item in path if item.tag == "all"]):
            raise Leftover(every[0])
        require_own_scales(path)
        require_named_roles(path, self.schema)
        require_owners(path, self.schema)
        require_one_role(path, self.schema)
        return ((path, query) for query in nested_queries(path, self.schema, is_yes_or_no))

    def _amended(self, readings: Sequence[Reading], path: Path) -> Iterator[tuple[Path, Query]]:
        """Apply a later sentence to each reading, and drop the readings that it does not fit."""
        phrases, *rivals = phrases_of(path, self.schema)
        if rivals:
            raise Unreadable("A later sentence can be read in more than one way.")
        sentence = Sentence(phrases, self.schema)
        problems = []
        for reading in readings:
            try:
                yield (*reading.path, *path), amended(reading.query, sentence)
            except Unreadable as problem:
                problems.append(problem)
        if len(problems) == len(readings):
            raise problems[0]

    def plan_of(self, query: Query) -> Plan:
        return self._written(0, (), query).plan

    def _written(self, cost: float, path: Path, query: Query) -> Reading:
        writer = PlanWriter(query, self.schema)
        plan = writer.plan()
        return Reading(cost + _JOIN_COST * min(writer.goals.joins, 2), plan, path, query)
