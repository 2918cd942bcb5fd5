"""The built-in planner: enumerate the readings that account for every word, and check them."""

from collections.abc import Mapping
from dataclasses import replace

from specgen.engine.outcome import Outcome
from specgen.planning.bench import Bench
from specgen.planning.builtin.clarification import contrasted
from specgen.planning.builtin.findings import empty_periods, findings
from specgen.planning.builtin.gaps import obstacle, unknown_words
from specgen.planning.builtin.learn.words import learned_words
from specgen.planning.builtin.link.lattice import Lattice
from specgen.planning.builtin.link.terms import is_term, stands_for_a_number
from specgen.planning.builtin.reader import Reader, Reading
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.builtin.suggest.nearest_questions import nearest_questions
from specgen.planning.judging import objection, tool_failure
from specgen.planning.nearest_operations import operations_gap
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.planning.skeletons import free_name, skeleton
from specgen.project.settings import GlossaryEntry
from specgen.search import Log, guess_and_check, in_order
from specgen.spec.plan import Plan
from specgen.spec.questions import Word
from specgen.spec.spec import Spec
from specgen.text.english import listed

_MOST_READINGS = 12
_LONGEST_QUESTION = 100


class BuiltinPlanner:
    def __init__(self, bench: Bench, glossary: Mapping[str, GlossaryEntry]) -> None:
        self._bench = bench
        self._synonyms = [
            Word(phrase=phrase, table=entry.table, column=entry.column)
            for term, entry in glossary.items()
            for phrase in (term, *entry.words)
            if entry.is_synonym
        ]
        self._latest: tuple[object, Reader] | None = None

    def reader(self, spec: Spec) -> Reader:
        """The reader of a build, which remembers the questions that it has linked."""
        ground = spec.components, spec.words
        if (latest := self._latest) is None or latest[0] != ground:
            reader = Reader(Schema(spec.components), self._bench.values)
            latest = self._latest = ground, reader.knowing([*self._synonyms, *spec.words])
        return latest[1]

    def _reader_for(self, request: Request) -> Reader:
        """An asker's has their scope's values, and ends with their request."""
        reader = self.reader(request.spec)
        values = self._bench.values_for(request.caller)
        is_shared = request.is_for_a_build and values is reader.values
        return reader if is_shared else reader.with_values(values)

    def learn(self, spec: Spec) -> list[Word]:
        """The words that the seeds' known answers teach, whatever was learned before."""
        if all(seed.answer is None for seed in spec.seeds):
            return []
        return learned_words(spec, self.reader(spec.but(words=[])), self._bench)

    def plan(self, request: Request) -> Planned:
        spec, text = request.spec, request.text
        if not 0 < len(text.split()) <= _LONGEST_QUESTION:
            return _gap(f"The built-in planner reads questions of 1 to {_LONGEST_QUESTION} words.")
        reader = self._reader_for(request)
        lattice = reader.link(text)
        if lattice.unknown_spans():
            if for_a_service := self._for_a_service(request, lattice, reader):
                return for_a_service
            proposed = self._with_skeleton(request, lattice) if request.is_for_a_build else None
            if proposed:
                return proposed
            return self._unread(request, lattice, unknown_words(lattice, reader, spec.rejections))
        try:
            readings = reader.readings(lattice)
        except Unreadable as problem:
            return self._unread(request, lattice, [obstacle(problem, lattice, reader)], problem)
        return self._choose(request, lattice, readings)

    def _choose(self, request: Request, lattice: Lattice, rivals: list[Reading]) -> Planned:
        def check(reading: Reading, log: Log) -> tuple[Reading, Outcome] | None:
            outcome = self._run(request, reading.plan)
            if problem := objection(request, outcome, for_model=False):
                log.note(problem)
                failures.append(tool_failure("builtin", outcome, problem))
                return None
            return reading, outcome

        log = Log()
        failures: list[Planned | None] = []
        passed = list(guess_and_check(in_order(rivals), check, log, _MOST_READINGS))
        if failure := next(filter(None, failures), None):
            return failure
        if not passed:
            return _gap(*log.entries[:1])
        meanings: dict[str, tuple[Reading, Outcome]] = {}
        for reading, outcome in passed:
            outcome.findings += findings(lattice, reading, outcome)
            meanings.setdefault(_result_of(outcome), (reading, outcome))
        is_settled = request.answer is not None and passed[0][1].result is not None
        if not is_settled and (len(meanings) > 1 or len(rivals) > _MOST_READINGS):
            outcomes = [outcome for _, outcome in meanings.values()]
            ways = contrasted([(r.query, o.steps) for r, o in meanings.values()])
            return Planned(
                "builtin",
                gaps=["The question can be read in more than one way."],
                readings=ways,
                choices=dict(zip(ways, outcomes, strict=True)),
            )
        reading, outcome = passed[0]
        reader = self.reader(request.spec)
        outcome.findings += empty_periods(
            reading.query, outcome, lambda query: self._run(request, reader.plan_of(query))
        )
        return Planned("builtin", outcome)

    def _run(self, request: Request, plan: Plan) -> Outcome:
        return self._bench.run(request.spec, plan, caller=request.caller)

    def _unread(
        self,
        request: Request,
        lattice: Lattice,
        reasons: list[str],
        problem: Unreadable | None = None,
    ) -> Planned:
        """A gap. An asker is also given the nearest questions that can be answered."""
        spec = request.spec
        if request.is_for_a_build or not lattice.tokens:
            return _gap(*reasons)

        def runs(reading: Reading) -> bool:
            # A suggestion is not worth a query at a remote source.
            return spec.has_remote_tables or self._run(request, reading.plan).result is not None

        # Another's question may name a value that this asker should not see.
        is_private = spec.scopes or self._bench.settings.privacy.hide_values
        approved = [] if is_private else [q.text for q in spec.questions if q.is_approved]
        reader = self._reader_for(request)
        if nearest := nearest_questions(lattice, problem, reader, approved, runs):
            offered = listed([f'"{question}"' for question in nearest], "or")
            reasons = [*reasons[:-1], f"{reasons[-1]} You could ask: {offered}"]
        return _gap(*reasons)

    def _for_a_service(self, request: Request, lattice: Lattice, reader: Reader) -> Planned | None:
        """Where an operation is near the unknown words, name it, and advise no skeleton."""
        spans = lattice.unknown_spans()
        words = " ".join(lattice.words(*span) for span in spans)
        if not (gap := operations_gap(self._bench, request, words)):
            return None
        if not request.spec.models or any(stands_for_a_number(lattice, span) for span in spans):
            return _gap(gap)
        return _gap(gap, *unknown_words(lattice, reader, request.spec.rejections))

    def _with_skeleton(self, request: Request, lattice: Lattice) -> Planned | None:
        """Where one unknown term stands where a number would, propose a tool to compute it."""
        span, *others = lattice.unknown_spans()
        if others or not (stands_for_a_number(lattice, span) and is_term(lattice, span)):
            return None
        spec, term = request.spec, lattice.words(*span).lower()
        name = free_name(term, spec, self._bench.engine.reserved_names)
        named = {item.table for item in lattice.items if item.tag == "table"}
        options = []
        for model in (m for m in spec.models if m.table in named or len(spec.models) == 1):
            proposal = skeleton(name, term, GlossaryEntry(table=model.table, type="number"), spec)
            if not spec.rejection(proposal.content_hash):
                extended = spec.with_components(proposal)
                planned = self.plan(replace(request, spec=extended, is_for_a_build=False))
                options += (
                    [Planned("builtin", planned.outcome, [proposal])] if planned.outcome else []
                )
        return min(
            options, key=lambda o: len(o.outcome.plan.lines) if o.outcome else 0, default=None
        )


def _gap(*reasons: str) -> Planned:
    return Planned("builtin", gaps=list(reasons))


def _result_of(outcome: Outcome) -> str:
    """A reading's rows, for comparison. One that waits for a skeleton has only its plan."""
    result = outcome.result
    return str((sorted(map(str, result.rows)), result.row_count) if result else outcome.plan.lines)
