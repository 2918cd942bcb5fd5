"""Recall: a question that equals an approved one but for its values reuses that plan."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from specgen.planning.bench import Bench, Planned, objection
from specgen.planning.tokens import Token, tokenize
from specgen.search import Log, guess_and_check, in_order
from specgen.spec.names import wording
from specgen.spec.periods import span
from specgen.spec.terms import Term, conjuncts, map_leaves, walk, write
from specgen.spec.types import Question, Spec

_MOST_TRIES = 5


@dataclass(frozen=True)
class _Slot:
    """The place in an approved question where a value of its plan stands."""

    kind: str
    value: Any
    columns: frozenset[tuple[str, str]] = frozenset()


@dataclass(frozen=True)
class _Template:
    question: Question
    goals: list[Term]
    parts: list[str | _Slot]


class Recall:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._templates: dict[str, _Template] = {}

    def plan(self, spec: Spec, text: str, answer: Any = None) -> Planned | None:
        def check(goals: list[str], log: Log) -> Planned | None:
            outcome = self._bench.run(spec, goals)
            if problem := objection(spec, text, answer, outcome):
                log.note(problem)
                return None
            return Planned("recall", outcome)

        guesses = in_order(self._guesses(spec, text))
        return next(guess_and_check(guesses, check, Log(), _MOST_TRIES), None)

    def _guesses(self, spec: Spec, text: str) -> Iterator[list[str]]:
        trusted = [
            q for q in spec.questions if q.is_approved and q.status != "gap" and not q.is_mismatched
        ]
        yield from (q.plan for q in trusted if wording(q.text) == wording(text))
        tokens = tokenize(text)
        for question in trusted:
            if _could_match(question, tokens):
                template = self._template(spec, question)
                for values in self._fillings(template.parts, tokens, text):
                    if goals := _filled(template, values):
                        yield goals

    def _template(self, spec: Spec, question: Question) -> _Template:
        if question.content_hash not in self._templates:
            (plan,) = self._bench.engine.read(", ".join(question.plan) + ".")
            parts = self._parts(spec, question, plan)
            self._templates[question.content_hash] = _Template(question, conjuncts(plan), parts)
        return self._templates[question.content_hash]

    def _parts(self, spec: Spec, question: Question, plan: Term) -> list[str | _Slot]:
        tokens = tokenize(question.text)
        literals = Counter(_key(part) for part in walk(plan) if isinstance(part, str | int | float))
        named = self._named_values(spec, question, tokens, literals)
        spans: list[tuple[list[Token], _Slot | None]] = []
        index = 0
        while index < len(tokens):
            end, slot = named.get(index) or (index + 1, _plain_slot(tokens[index], literals))
            spans.append((tokens[index:end], slot))
            index = end
        slots = Counter(_key(slot.value) for _, slot in spans if slot)
        # A date that the plan worked out from the question's, such as a month's last day, would
        # be left behind if the question's date changed.
        has_derived_date = any(
            kind is str and span(v) and (kind, v) not in slots for kind, v in literals
        )
        parts: list[str | _Slot] = []
        for words, slot in spans:
            # A number that stands twice may be there for two reasons.
            is_sure = slot and slots[_key(slot.value)] == 1
            if slot and slot.kind != "value":
                is_sure = is_sure and literals[_key(slot.value)] == 1 and not has_derived_date
            parts += [slot] if slot and is_sure else [token.word for token in words]
        return parts

    def _named_values(
        self,
        spec: Spec,
        question: Question,
        tokens: list[Token],
        literals: Counter[tuple[type, Any]],
    ) -> dict[int, tuple[int, _Slot]]:
        """For each token that starts a column value of the plan: where it ends, and its slot."""
        clauses = [c.clause for c in spec.controllers if c.name in question.uses]
        names = set(re.findall(r"\w+", " ".join([*question.plan, *clauses])))
        tables = {model.table for model in spec.models if model.name in question.uses}
        columns = {column.name for model in spec.models for column in model.columns}
        phrases = {
            (first, last + 1): question.text[tokens[first].start : tokens[last].end]
            for first in range(len(tokens))
            for last in range(first, len(tokens))
        }
        found = self._bench.values.find(phrases.values())
        slots: dict[int, tuple[int, _Slot]] = {}
        for (first, end), phrase in phrases.items():
            values = [
                v
                for v in found.get(phrase, [])
                if (str, v.text) in literals and v.text not in columns and v.table in tables
                if _is_meant(phrase, v.text)
            ]
            values = [value for value in values if value.column in names] or values
            if len({value.text for value in values}) == 1:
                places = frozenset((value.table, value.column) for value in values)
                slots[first] = end, _Slot("value", values[0].text, places)
        return slots

    def _fillings(
        self, parts: Sequence[str | _Slot], tokens: Sequence[Token], text: str
    ) -> Iterator[list[Any]]:
        """Each way to match the tokens with a template, as the values of its slots."""
        if not parts or not tokens:
            yield from [] if parts or tokens else [[]]
            return
        part, rest = parts[0], parts[1:]
        if isinstance(part, str):
            yield from self._fillings(rest, tokens[1:], text) if tokens[0].word == part else []
            return
        for length in range(1, len(tokens) + 1 if part.kind == "value" else 2):
            for later in self._fillings(rest, tokens[length:], text):
                value = self._slot_value(part, tokens[:length], text)
                if value is not None:
                    yield [value, *later]

    def _slot_value(self, slot: _Slot, tokens: Sequence[Token], text: str) -> Any:
        if slot.kind != "value":
            value = _readings(tokens[0]).get(slot.kind)
            # A plan for one day need not hold for a month.
            return value if slot.kind != "period" or _grain(value) == _grain(slot.value) else None
        phrase = text[tokens[0].start : tokens[-1].end]
        found = [
            v
            for v in self._bench.values.find([phrase]).get(phrase, [])
            if _is_meant(phrase, v.text)
        ]
        texts = {value.text for value in found if (value.table, value.column) in slot.columns}
        fitting = [
            candidate
            for candidate in texts
            if slot.columns <= {(v.table, v.column) for v in found if v.text == candidate}
        ]
        return fitting[0] if len(texts) == len(fitting) == 1 else None


def _is_meant(phrase: str, value: str) -> bool:
    """`in` and `a` are not the codes IN and A."""
    return len(phrase) > 2 or phrase == value


def _could_match(question: Question, tokens: Sequence[Token]) -> bool:
    """A cheap test that spares most questions a template: their other words must all be there."""
    plan = " ".join(question.plan).lower()
    asked = {token.word for token in tokens}
    return all(
        token.word in asked or token.word in plan or _readings(token) or not token.word.isascii()
        for token in tokenize(question.text)
    )


def _readings(token: Token) -> dict[str, Any]:
    is_year = isinstance(token.number, int) and len(token.text) == 4
    readings = {
        "number": token.number,
        "period": token.period or (token.text if is_year else None),
        "month": token.month,
    }
    return {kind: value for kind, value in readings.items() if value is not None}


def _plain_slot(token: Token, literals: Counter[tuple[type, Any]]) -> _Slot | None:
    used = [
        _Slot(kind, value) for kind, value in _readings(token).items() if _key(value) in literals
    ]
    return used[0] if len(used) == 1 else None


def _grain(period: str | None) -> str:
    return re.sub(r"\d", "0", period or "")


def _key(value: Any) -> tuple[type, Any]:
    """Tells 1 from true, and not from 1.0."""
    return (float if type(value) is int else type(value)), value


def _filled(template: _Template, values: list[Any]) -> list[str]:
    slots = [part for part in template.parts if isinstance(part, _Slot)]
    new = {_key(slot.value): value for slot, value in zip(slots, values, strict=True)}
    return [
        write(map_leaves(goal, lambda leaf: new.get(_key(leaf), leaf))) for goal in template.goals
    ]
