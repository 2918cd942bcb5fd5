"""Recall: a question that equals an approved one but for its values reuses that plan."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from specgen.planning.bench import Bench, Planned, objection, tool_failure
from specgen.planning.recall.slots import Slot, Template, is_meant, readings, template_of
from specgen.planning.tokens import Token, tokenize
from specgen.search import Log, guess_and_check, in_order
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.names import wording

_MOST_TRIES = 5


@dataclass
class _Known:
    question: Question
    template: Template | None = None

    @cached_property
    def wording(self) -> str:
        return wording(self.question.text)

    @cached_property
    def fixed_words(self) -> frozenset[str]:
        """Words that cannot be values. Looking for them spares most questions a template."""
        plan = " ".join(self.question.plan).lower()
        return frozenset(
            token.word
            for token in tokenize(self.question.text)
            if token.word not in plan and not readings(token) and token.word.isascii()
        )


class Recall:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._known: dict[tuple[str, ...], _Known] = {}
        self._latest: tuple[Sequence[Question], list[_Known]] | None = None

    def plan(
        self, spec: Spec, text: str, answer: Any = None, among: Sequence[Question] | None = None
    ) -> Planned | None:
        """`among` are the questions to recall: by default, those with an approved plan."""

        def check(goals: list[str], log: Log) -> Planned | None:
            outcome = self._bench.run(spec, goals)
            if problem := objection(spec, text, answer, outcome):
                log.note(problem)
                return tool_failure("recall", outcome, problem)
            return Planned("recall", outcome)

        guesses = in_order(self._guesses(spec, text, self._trusted(spec, among)))
        return next(guess_and_check(guesses, check, Log(), _MOST_TRIES), None)

    def _trusted(self, spec: Spec, among: Sequence[Question] | None) -> list[_Known]:
        questions = spec.questions if among is None else among
        if self._latest is None or self._latest[0] is not questions:
            known = [
                self._known.setdefault((q.text, *q.plan), _Known(q))
                for q in questions
                if q.has_sound_plan and (among or q.is_approved)
            ]
            self._latest = questions, known
        return self._latest[1]

    def _guesses(self, spec: Spec, text: str, trusted: list[_Known]) -> Iterator[list[str]]:
        asked = wording(text)
        yield from (known.question.plan for known in trusted if known.wording == asked)
        tokens = tokenize(text)
        words = {token.word for token in tokens}
        for known in (known for known in trusted if known.fixed_words <= words):
            known.template = known.template or template_of(known.question, spec, self._bench)
            for values in self._fillings(spec, known.template.parts, tokens, text):
                yield known.template.filled(values)

    def _fillings(
        self, spec: Spec, parts: Sequence[str | Slot], tokens: Sequence[Token], text: str
    ) -> Iterator[list[tuple[Any, ...]]]:
        """Each way to match the tokens with a template, as the values of its slots."""
        if not parts or not tokens:
            yield from [] if parts or tokens else [[]]
            return
        part, rest = parts[0], parts[1:]
        if isinstance(part, str):
            if tokens[0].word == part:
                yield from self._fillings(spec, rest, tokens[1:], text)
            return
        for length in range(1, len(tokens) + 1 if part.kind == "value" else 2):
            for later in self._fillings(spec, rest, tokens[length:], text):
                if part.kind == "value":
                    values = self._value(spec, part, text[tokens[0].start : tokens[length - 1].end])
                else:
                    values = part.read(tokens[0])
                if values:
                    yield [values, *later]

    def _value(self, spec: Spec, slot: Slot, phrase: str) -> tuple[str, ...]:
        """The one value that a phrase spells, if each of the slot's columns can have it."""
        found = self._bench.values.find([phrase]).get(phrase, [])
        held = {(f"{v.table}.{v.column}", v.text) for v in found if is_meant(phrase, v.text)}
        held |= {(place, phrase) for place in slot.columns if phrase in spec.codes.get(place, [])}
        texts = tuple({text for place, text in held if place in slot.columns})
        is_sure = len(texts) == 1 and all((place, texts[0]) in held for place in slot.columns)
        return texts if is_sure else ()
