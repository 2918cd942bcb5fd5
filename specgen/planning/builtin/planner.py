"""The built-in planner: enumerate the readings that account for every word, and check them."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.engine.outcome import Outcome
from specgen.planning.bench import Bench, Planned, objection
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.linking import Lattice, Linker, link_cost
from specgen.planning.builtin.meanings import Attribute, Item, Leftover, Query, Unreadable
from specgen.planning.builtin.phrases import phrases_of
from specgen.planning.builtin.plans import PlanWriter
from specgen.planning.builtin.queries import queries
from specgen.planning.builtin.schema import Schema
from specgen.planning.builtin.sentence import Sentence
from specgen.planning.builtin.vocabulary import LOOSE, Vocabulary
from specgen.planning.glossary import free_name, skeleton
from specgen.search import Log, guess_and_check, in_order
from specgen.spec.english import listed
from specgen.spec.names import spoken
from specgen.spec.settings import GlossaryEntry
from specgen.spec.terms import write
from specgen.spec.types import Component, Spec

_RIVAL_MARGIN = 0.75
"""Readings whose costs are this close are rivals, and must agree."""
_JOIN_COST = 0.3
_MOST_READINGS = 12
_LONGEST_QUESTION = 100
_LONGEST_TERM = 3


@dataclass(frozen=True)
class Reading:
    cost: float
    goals: list[str]
    path: tuple[Item, ...]
    query: Query


class Reader:
    """Reads questions against one set of components."""

    def __init__(
        self, components: list[Component], glossary: Mapping[str, GlossaryEntry], bench: Bench
    ) -> None:
        self.schema, self.values = Schema(components), bench.values
        synonyms = {
            phrase: (entry.table, entry.column)
            for term, entry in glossary.items()
            for phrase in (term, *entry.words)
            if entry.is_synonym
        }
        self.vocabulary = Vocabulary(self.schema, synonyms)
        self.link = Linker(self.schema, self.vocabulary, bench.values).link

    def readings(self, lattice: Lattice, log: Log) -> list[Reading]:
        """Every reading, cheapest first. The log gets what stood in the way of the others."""
        found: dict[tuple[str, ...], Reading] = {}
        paths = sorted(((self._cost(path), path) for path in lattice.paths()), key=lambda p: p[0])
        for cost, path in paths:
            if found and cost > min(r.cost for r in found.values()) + _RIVAL_MARGIN:
                break
            try:
                for reading in list(self._read(lattice, path, cost)):
                    found.setdefault(tuple(reading.goals), reading)
            except Leftover as leftover:
                words = lattice.words(leftover.item.start, leftover.item.end)
                log.note(f'The built-in planner cannot tell how "{words}" fits this question.')
            except Unreadable as problem:
                log.note(str(problem))
        return sorted(found.values(), key=lambda reading: reading.cost)

    def _read(self, lattice: Lattice, path: tuple[Item, ...], cost: float) -> Iterator[Reading]:
        is_yes_or_no = lattice.tokens[0].word in ENGLISH.yes_or_no and path[0].end == 1
        if is_yes_or_no and (every := [item for item in path if item.tag == "all"]):
            raise Leftover(every[0])
        sentence = Sentence(phrases_of(path, self.schema), self.schema)
        for query in queries(sentence, is_yes_or_no):
            writer = PlanWriter(query, self.schema)
            goals = [write(goal) for goal in writer.goals()]
            yield Reading(cost + _JOIN_COST * min(writer.joins, 2), goals, path, query)

    def _cost(self, path: Sequence[Item]) -> float:
        """A column more likely belongs to a table that the question names, above all next to it."""
        named = {item.table for item in path if item.tag == "table"}
        content = [item for item in path if item.tag not in ("silent", "all")]
        cost = sum(map(link_cost, path))
        for index, item in enumerate(content):
            owner = item.owner
            if owner and item.tag != "table":
                before, after = content[index - 1 : index], content[index + 1 : index + 3]
                beside = [*before, *after[: 2 if after and after[0].value == "of" else 1]]
                neighbours = {other.table for other in beside if other.tag == "table"}
                cost += (owner not in named) + 0.8 * bool(neighbours and owner not in neighbours)
        return cost


class BuiltinPlanner:
    def __init__(self, bench: Bench, glossary: Mapping[str, GlossaryEntry]) -> None:
        self._bench, self._glossary = bench, glossary
        self._reader: Reader | None = None

    def reader(self, spec: Spec) -> Reader:
        if self._reader is None or self._reader.schema.components != spec.components:
            self._reader = Reader(spec.components, self._glossary, self._bench)
        return self._reader

    def plan(self, spec: Spec, text: str, answer: Any = None, may_propose: bool = False) -> Planned:
        if not 0 < len(text.split()) <= _LONGEST_QUESTION:
            return _gap(f"The built-in planner reads questions of 1 to {_LONGEST_QUESTION} words.")
        reader, log = self.reader(spec), Log()
        lattice = reader.link(text)
        if unknown := lattice.unknown_spans():
            proposed = self._with_skeleton(spec, lattice, answer) if may_propose else None
            return proposed or _gap(*(_unknown(lattice.words(*span), reader) for span in unknown))
        readings = reader.readings(lattice, log) if lattice.tokens else []
        if not readings:
            return _gap(next(iter(log.entries), "The built-in planner cannot read this question."))
        return self._choose(spec, lattice, answer, readings)

    def _choose(
        self, spec: Spec, lattice: Lattice, answer: Any, readings: list[Reading]
    ) -> Planned:
        def check(reading: Reading, log: Log) -> tuple[Reading, Outcome] | None:
            outcome = self._bench.run(spec, reading.goals)
            if problem := objection(spec, lattice.text, answer, outcome):
                log.note(problem)
                return None
            return reading, outcome

        log = Log()
        rivals = [r for r in readings if r.cost <= readings[0].cost + _RIVAL_MARGIN]
        passed = list(guess_and_check(in_order(rivals), check, log, _MOST_READINGS))
        if not passed:
            return _gap(*log.entries[:1])
        meanings: dict[str, Outcome] = {}
        for _, outcome in passed:
            meanings.setdefault(_result_of(outcome), outcome)
        is_settled = answer is not None and passed[0][1].result is not None
        if not is_settled and (len(meanings) > 1 or len(rivals) > _MOST_READINGS):
            ways = _differences([outcome.steps for outcome in meanings.values()])
            return Planned(
                "builtin", gaps=["The question can be read in more than one way."], readings=ways
            )
        reading, outcome = passed[0]
        outcome.findings += _assumptions(lattice, reading)
        top, result = reading.query.top, outcome.result
        if top and result and result.row_count > top and not reading.query.per:
            outcome.findings.append(f"There are more than {top} rows because some are tied.")
        return Planned("builtin", outcome)

    def _with_skeleton(self, spec: Spec, lattice: Lattice, answer: Any) -> Planned | None:
        """Where one unknown term stands where a number would, propose a tool to compute it."""
        (start, end), *others = lattice.unknown_spans()
        before = {item.tag for item in lattice.items if item.end == start}
        after = {item.tag for item in lattice.items if item.start == end}
        is_measured = before & {"aggregate", "superlative"} or "compare" in after
        term = lattice.words(start, end).lower()
        if (
            others
            or not is_measured
            or end - start > _LONGEST_TERM
            or not term.replace(" ", "").isalpha()
        ):
            return None
        name = free_name(term, spec, self._bench.engine.reserved_names)
        named = {item.table for item in lattice.items if item.tag == "table"}
        options = []
        for model in (m for m in spec.models if m.table in named or len(spec.models) == 1):
            proposal = skeleton(name, term, GlossaryEntry(table=model.table, type="number"), spec)
            if not spec.rejection(proposal.content_hash):
                planned = self.plan(spec.with_components(proposal), lattice.text, answer)
                options += (
                    [Planned("builtin", planned.outcome, [proposal])] if planned.outcome else []
                )
        return min(options, key=lambda o: len(o.outcome.goals) if o.outcome else 0, default=None)


def _gap(*reasons: str) -> Planned:
    return Planned("builtin", gaps=list(reasons))


def _unknown(words: str, reader: Reader) -> str:
    nearest = difflib.get_close_matches(
        words.lower(), sorted(reader.vocabulary.phrases), n=2, cutoff=0.7
    )
    hint = f" The nearest known: {listed(nearest)}." if nearest else ""
    return f'"{words}" is not a table, column, value or glossary term.{hint}'


def _result_of(outcome: Outcome) -> str:
    """What a reading comes to. Two that wait for a skeleton can only be compared as plans."""
    result = outcome.result
    return str((sorted(map(str, result.rows)), result.row_count) if result else outcome.goals)


def _differences(plans: list[list[str]]) -> list[str]:
    """Each plan's steps, less those that all of them share."""
    shared = set.intersection(*map(set, plans))
    return [" ".join([step for step in steps if step not in shared] or steps) for steps in plans]


def _assumptions(lattice: Lattice, reading: Reading) -> list[str]:
    def name(attribute: Attribute) -> str:
        return f"{attribute.table}.{attribute.name}"

    return [
        f'"{words}" was read as {name(item.attribute)}.'
        for item in reading.path
        if item.tag == "attribute"
        and item.attribute
        and item.cost >= LOOSE
        and not item.attribute.part
        if (words := lattice.words(item.start, item.end)).lower() != spoken(item.attribute.name)
    ]
