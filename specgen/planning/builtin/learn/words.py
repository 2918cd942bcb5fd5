"""Learning a domain's words from the seeds whose answers are known.

Where one phrase keeps a seed from being read, each thing that it could name is tried in its place.
A meaning is kept if it leads to known answers that are unlikely to be chance, and seldom to others.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from specgen.engine.outcome import Outcome
from specgen.planning.bench import Bench
from specgen.planning.builtin.learn.thresholds import thresholds
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.terms import compound_term
from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.reader import Reader, Reading
from specgen.planning.builtin.semantics.items import Leftover
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.judging import mismatch
from specgen.spec.answers import as_rows
from specgen.spec.plan import Plan
from specgen.spec.questions import Question, Word
from specgen.spec.spec import Spec

_ROUNDS = 4
"""A word that is learned may leave another seed with only one unknown word."""
_MOST_PHRASES = 60
_MOST_EXPLORED = 5
_MOST_COMPARED = 12
_MOST_CHECKED = 40
"""These three count seeds for each phrase, so that more seeds of the same words cost little."""
_RIGHT_FOR_EACH_WRONG = 5
_LONGEST_PHRASE = 4
_MOST_RIVALS = 4
_CITED = 3


def learned_words(spec: Spec, reader: Reader, bench: Bench) -> list[Word]:
    """`reader` knows the names and the glossary, and nothing that was learned before."""
    # Short seeds isolate a word best. Sorting also makes the order of the file irrelevant.
    seeds = [seed for seed in spec.seeds if seed.answer is not None]
    seeds.sort(key=lambda seed: (len(seed.text), seed.text))
    learner, unread = _Learner(spec, seeds, reader, bench), seeds
    for _ in range(_ROUNDS):
        obstacles = {seed.id: _obstacle(seed.text, learner.reader) for seed in unread}
        unread = [seed for seed in unread if obstacles[seed.id] is not None]
        blocked: dict[str, list[tuple[_Obstacle, Question]]] = defaultdict(list)
        for seed in unread:
            if (obstacle := obstacles[seed.id]) and obstacle.phrase:
                blocked[spelling(obstacle.phrase)].append((obstacle, seed))
        known = len(learner.words)
        # The commonest first: a rarer word may be only another form of it.
        for key in sorted(blocked, key=lambda key: (-len(blocked[key]), key))[:_MOST_PHRASES]:
            learner.study(*zip(*blocked[key][:_MOST_CHECKED], strict=True))
        if len(learner.words) == known:
            break
    return sorted(learner.words, key=lambda word: (word.phrase, word.table, word.column))


@dataclass(frozen=True)
class _Obstacle:
    phrase: str = ""
    """Empty unless one short phrase is all that stands in the way."""
    noun: str = ""
    """The table's name that follows it."""
    is_counted: bool = False


def _obstacle(text: str, reader: Reader) -> _Obstacle | None:
    lattice = reader.link(text)
    spans = lattice.unknown_spans()
    try:
        if not spans and reader.readings(lattice):
            return None
    except Leftover as leftover:
        # Known words may need another sense: `largest` by what, or two columns' names as one term.
        item = leftover.item
        is_alone = item.tag in ("superlative", "link")
        spans = [(item.start, item.end)] if is_alone else compound_term(item, lattice)
    except Unreadable:
        pass
    start, end = spans[0] if len(spans) == 1 else (0, 0)
    words = [token.word for token in lattice.tokens]
    content = [word for word in words[start:end] if word not in ENGLISH.function_words]
    if len(content) > _LONGEST_PHRASE or not "".join(words[start:end]).isalpha():
        return _Obstacle()
    has_noun = any(item.start == end and item.tag == "table" for item in lattice.items)
    is_counted = any(item.end == start and item.tag == "count" for item in lattice.items)
    return _Obstacle(" ".join(words[start:end]), words[end] if has_noun else "", is_counted)


@dataclass
class _Learner:
    spec: Spec
    seeds: Sequence[Question]
    reader: Reader
    bench: Bench
    words: list[Word] = field(default_factory=list)
    _outcomes: dict[Plan, Outcome] = field(default_factory=dict)
    _studied: set[tuple[str, ...]] = field(default_factory=set)

    def study(self, obstacles: Sequence[_Obstacle], blocked: Sequence[Question]) -> None:
        """Learn one phrase: that it only joins other words, or else what it names."""
        phrase = min(obstacle.phrase for obstacle in obstacles)
        lesson = tuple(seed.id for seed in blocked)
        if lesson in self._studied or _obstacle(blocked[0].text, self.reader) != obstacles[0]:
            return
        self._studied.add(lesson)
        # The seeds that were read before must not go wrong now.
        others = [s for s in self.seeds if phrase in s.text.lower() and s.id not in lesson]
        checked = [*blocked, *others[:_MOST_CHECKED]]
        nouns = {obstacle.noun for obstacle in obstacles}
        joining = [f"{phrase} {noun}" for noun in nouns if noun and len(nouns) == 1] + [phrase]
        found: list[Word] = []
        for words in () if ENGLISH.meaning("superlative", phrase) else joining:
            found = found or self._confirmed([Word(phrase=words)], checked)
        if not found:
            # A seed that comes out right with the phrase ignored says nothing of what it names.
            ignoring = self.reader.knowing([Word(phrase=phrase)])
            telling = [seed for seed in checked if not self._verdict(ignoring, seed)[1]]
            is_counted = any(obstacle.is_counted for obstacle in obstacles)
            unexplained = [seed for seed in telling if seed.id in lesson]
            graded = list(thresholds(phrase, unexplained, self.reader, self._rows))
            proposed = self._proposed(phrase, unexplained, is_counted, graded)
            found = self._confirmed(proposed, telling)
        self.words += found
        self.reader = self.reader.knowing(found)

    def _proposed(
        self, phrase: str, seeds: Sequence[Question], is_counted: bool, graded: Sequence[Word]
    ) -> list[Word]:
        """For each seed that is not yet explained, the meaning that then explains the most."""
        words: list[Word] = []

        def support(*more: Word) -> int:
            reader = self.reader.knowing([*words, *more])
            return sum(self._is_right(reader, seed) for seed in seeds[:_MOST_COMPARED])

        explored = 0
        for seed in filter(_is_informative, seeds):
            if explored == _MOST_EXPLORED or self._is_right(self.reader.knowing(words), seed):
                continue
            explored += 1
            fitting = [
                word
                for word in (*_candidates(phrase, seed.text, self.reader, is_counted), *graded)
                if self._is_right(self.reader.knowing([*words, word]), seed)
            ]
            best = max(fitting, key=support, default=None)
            words += [best] if best and support(best) >= support() else []
        return words

    def _confirmed(self, words: list[Word], seeds: Sequence[Question]) -> list[Word]:
        """The meanings that still give the known answers when all are used together."""
        words = [word for word in words if not self.spec.rejection(word.content_hash)]
        reader = self.reader.knowing(words)
        verdicts = [(seed, *self._verdict(reader, seed)) for seed in seeds] if words else []
        kept = []
        for word in words:
            uses = [(s, ok) for s, r, ok in verdicts if r and word in [i.word for i in r.path]]
            right = [seed for seed, is_right in uses if is_right and _is_informative(seed)]
            wrong = sum(not is_right for _, is_right in uses)
            if _is_beyond_chance(word, right) and len(right) >= _RIGHT_FOR_EACH_WRONG * wrong:
                kept.append((word, [seed.id for seed in right[:_CITED]]))
        if len(kept) < len(words):
            return self._confirmed([word for word, _ in kept], seeds)
        return [word.but(seeds=cited) for word, cited in kept]

    def _is_right(self, reader: Reader, seed: Question) -> bool:
        return self._verdict(reader, seed)[1]

    def _verdict(self, reader: Reader, seed: Question) -> tuple[Reading | None, bool]:
        """The reading that would be given, if its rivals agree, and whether it is right."""
        lattice = reader.link(seed.text)
        try:
            readings = [] if lattice.unknown_spans() else reader.readings(lattice)
        except Unreadable:
            return None, False
        ran = [
            (r, outcome) for r in readings[:_MOST_RIVALS] if (outcome := self._run(r.plan)).result
        ]
        verdicts = {not mismatch(seed.answer, outcome) for _, outcome in ran}
        return (ran[0][0], verdicts.pop()) if len(verdicts) == 1 else (None, False)

    def _rows(self, plan: Plan) -> list[list[Any]]:
        """Gives no rows of a hidden column, since a fitted threshold is stored in the spec."""
        outcome = self._run(plan)
        result = None if outcome.is_private else outcome.result
        return result.rows if result and result.row_count == len(result.rows) else []

    def _run(self, plan: Plan) -> Outcome:
        if plan not in self._outcomes:
            self._outcomes[plan] = self.bench.run(self.spec, plan)
        return self._outcomes[plan]


def _candidates(phrase: str, text: str, reader: Reader, is_counted: bool) -> Iterator[Word]:
    """Each table near the question's own, and then each of their columns."""
    schema = reader.schema
    named = {item.owner for item in reader.link(text).items if item.owner}
    joined = [(table, j.table) for table, model in schema.models.items() for j in model.joins]
    near = sorted(named.union(*(pair for pair in joined if named & set(pair))) & set(schema.models))
    columns = [attribute for table in near for attribute in schema.of(table)]
    if ranks := bool(ENGLISH.meaning("superlative", phrase)):
        columns = [a for a in columns if a.is_measurable and a.table in named]
    else:
        yield from (Word(phrase=phrase, table=table) for table in near if schema.identity(table))
    for column in columns:
        counts = is_counted and column.is_measurable
        yield Word(
            phrase=phrase, table=column.table, column=column.name, counts=counts, ranks=ranks
        )


def _is_beyond_chance(word: Word, right: Sequence[Question]) -> bool:
    """Ignoring a word takes two different answers. A meaning takes two seeds, or one answer that
    could hardly be hit by luck: several rows, or a number of several digits. A threshold is
    fitted to the answers, and so takes three."""
    if not word.table:
        return len({str(seed.answer) for seed in right}) > 1
    if word.above is not None:
        return len({str(seed.answer) for seed in right}) > 2
    if len(right) != 1:
        return bool(right)
    rows = as_rows(right[0].answer)
    digits = str(rows[0][0]).replace(".", "").strip("0")
    return len(set(map(str, rows))) > 2 or (isinstance(rows[0][0], int | float) and len(digits) > 3)


def _is_informative(seed: Question) -> bool:
    """An empty answer, a zero or a yes confirms nothing, since many wrong plans give it."""
    cells = [cell for row in as_rows(seed.answer) for cell in row]
    return any(cell and str(cell).lower() not in ("true", "yes", "false", "no") for cell in cells)
