"""Recall: a question that equals an approved one but for its values reuses that plan."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any

from specgen.caches import LruCache
from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.planning.judging import objection, tool_failure
from specgen.planning.planner import Planned
from specgen.planning.recall.slots import Slot, Template, is_meant, readings, template_of
from specgen.planning.request import Request
from specgen.planning.tokens import Token, tokenize
from specgen.search import Log, guess_and_check, in_order
from specgen.spec.plan import Plan
from specgen.spec.questions import Question
from specgen.spec.symbols import symbols
from specgen.text.names import wording

_MOST_TRIES = 5
_MOST_KNOWN = 4096


@dataclass
class _Known:
    question: Question
    template: Template | None = None

    @cached_property
    def wording(self) -> str:
        return wording(self.question.text)

    @cached_property
    def fixed_words(self) -> frozenset[str]:
        """Words that cannot be values. Unless a question has them all, the plan is not read."""
        in_plan = {symbol.lower() for symbol in symbols(self.question.plan)}
        return frozenset(
            token.word
            for token in tokenize(self.question.text)
            if token.word.isascii() and token.word.isalnum() and not readings(token)
            if not any(token.word in symbol for symbol in in_plan)
        )


@dataclass(frozen=True)
class _Guess:
    plan: Plan
    source: Question = field(compare=False)


class Recall:
    """Threads may share it."""

    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._known = LruCache[tuple[object, ...], _Known](_MOST_KNOWN)
        self._latest: tuple[Sequence[Question], list[_Known]] | None = None

    def plan(self, request: Request) -> Planned | None:
        def check(guess: _Guess, log: Log) -> Planned | None:
            outcome = self._bench.run(request.spec, guess.plan, caller=request.caller)
            if problem := objection(request, outcome, for_model=False):
                log.note(problem)
                # A build goes on to the next planner, which may do without the failed tool.
                return None if request.is_for_a_build else tool_failure("recall", outcome, problem)
            return Planned("recall", outcome, recalled=guess.source)

        guesses = in_order(self._guesses(request))
        return next(guess_and_check(guesses, check, Log(), _MOST_TRIES), None)

    def _recallable(self, request: Request) -> list[_Known]:
        given = request.recallable
        questions = request.spec.questions if given is None else given
        if (latest := self._latest) is None or latest[0] is not questions:
            approved = self._as_known(q for q in questions if given or q.is_approved)
            latest = self._latest = questions, approved
        owner = request.caller.user, request.caller.scope
        return [*latest[1], *self._as_known(request.background.confirmed, owner)]

    def _as_known(self, questions: Iterable[Question], owner: object = None) -> list[_Known]:
        """What one user has confirmed is kept apart, under its `owner`."""
        return [
            self._known.get_or_make((owner, q.text, *q.plan), partial(_Known, q))
            for q in questions
            if q.has_sound_plan
        ]

    def _guesses(self, request: Request) -> Iterator[_Guess]:
        """Plans for the same wording, and then filled templates. Unreadable plans are skipped."""
        recallable, asked = self._recallable(request), wording(request.text)
        for known in (known for known in recallable if known.wording == asked):
            with suppress(PlanError):
                yield _Guess(self._bench.engine.read_plan(known.question.plan), known.question)
        tokens = tokenize(request.text)
        words = {token.word for token in tokens}
        for known in (known for known in recallable if known.fixed_words <= words):
            with suppress(PlanError):
                if known.template is None:
                    known.template = template_of(known.question, request, self._bench)
                for values in self._fillings(request, known.template.parts, tokens):
                    yield _Guess(known.template.filled(values), known.question)

    def _fillings(
        self, request: Request, parts: Sequence[str | Slot], tokens: Sequence[Token]
    ) -> Iterator[list[tuple[Any, ...]]]:
        """Each way to match the tokens with a template, as the values of its slots."""
        if not parts or not tokens:
            yield from [] if parts or tokens else [[]]
            return
        part, rest = parts[0], parts[1:]
        if isinstance(part, str):
            if tokens[0].word == part:
                yield from self._fillings(request, rest, tokens[1:])
            return
        for length in range(1, len(tokens) + 1 if part.is_text else 2):
            for later in self._fillings(request, rest, tokens[length:]):
                values: tuple[Any, ...]
                if part.free_text:
                    text = part.free_text.read(request.text, tokens[:length])
                    values = () if text is None else (text,)
                elif part.kind == "value":
                    phrase = request.text[tokens[0].start : tokens[length - 1].end]
                    values = self._value(request, part, phrase)
                else:
                    values = part.read(tokens[0])
                if values:
                    yield [values, *later]

    def _value(self, request: Request, slot: Slot, phrase: str) -> tuple[str, ...]:
        """The one value that a phrase spells, if each of the slot's columns can have it."""
        codes = request.spec.codes
        found = self._bench.values_for(request.caller).find_in(slot.columns, phrase)
        held = {(f"{v.table}.{v.column}", v.text) for v in found if is_meant(phrase, v.text)}
        held |= {(place, phrase) for place in slot.columns if phrase in codes.get(place, [])}
        texts = tuple({text for place, text in held if place in slot.columns})
        is_sure = len(texts) == 1 and all((place, texts[0]) in held for place in slot.columns)
        return texts if is_sure else ()
