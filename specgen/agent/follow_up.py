"""Rewording a question that refers to the last one or to a remembered fact, with no model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import TYPE_CHECKING

from specgen.engine.caller import Fact
from specgen.planning.request import Turn
from specgen.planning.tokens import Token, spoken_period, tokenize
from specgen.text.names import spoken

if TYPE_CHECKING:
    from specgen.data.value_index import ValueIndex

_OPENING = re.compile(
    r"\s*(?:(?:and|now|what about|how about|(?:the )?same|only|just)\b[ ,]*)+", re.I
)
_PREPOSITIONS = ("for", "in", "on", "at", "during", "from", "with", "without", "over", "under")
_COMPARING = ("over", "under", "above", "below", "than", "least", "most", "$", "€", "£", ">", "<")
_ENDS_A_GROUPING = (
    *_PREPOSITIONS,
    *("above", "below", "before", "after", "since", "until", "between", "last", "this"),
    *("where", "whose", "that", "which", "not", "excluding", "sorted", "ordered"),
)
_GROUPING = re.compile(
    rf"\b(?:by|per|for each) (?:(?!(?:{'|'.join(_ENDS_A_GROUPING)})\b)\w+ ?)+", re.I
)
_NEGATING = {"not", "n't", "non", "never", "excluding", "except", "without", "outside", "other"}
# These words stand before a value and say how it applies, so a follow-up's own replace them all.
_QUALIFYING = {
    *_NEGATING,
    *("in", "on", "at", "during", "for", "from", "before", "after", "since", "until", "till"),
    *("up", "to", "through", "over", "under", "above", "below", "more", "less", "fewer", "than"),
    *("least", "most", "exactly", "$", "€", "£", ">", "<", "-"),
}
_NEUTRAL = {"in", "on", "at", "during", "for", "from"}
_LONGEST_VALUE = 8


@dataclass(frozen=True)
class _Slot:
    """A part of a question that a follow-up can replace."""

    start: int
    end: int
    kinds: frozenset[object]
    """What it can be: a time, a number, or a value of some columns."""
    token: Token
    qualifier: tuple[Token, ...] = ()
    """The words just before it that say how it applies, such as "before" or "not"."""

    @property
    def qualified_start(self) -> int:
        return self.qualifier[0].start if self.qualifier else self.start

    @property
    def qualifying_words(self) -> set[str]:
        return {token.word for token in self.qualifier}


def rewordings(question: str, last: str, values: "ValueIndex") -> list[str]:
    """The whole questions that a follow-up may stand for. Empty if it is not a follow-up."""
    opening = _OPENING.match(question)
    said = question[opening.end() if opening else 0 :].strip().rstrip("?.! ")
    said = re.sub(r"\s+instead$", "", said)
    tokens = tokenize(said)
    if not tokens:
        return []
    stem = last.rstrip("?.! ")
    if _GROUPING.match(said) and len(tokens) <= 4:
        groupings = list(_GROUPING.finditer(stem))
        regrouped = [f"{stem[: g.start()]}{said} {stem[g.end() :]}".strip() for g in groupings]
        return [f"{text}?" for text in regrouped or [f"{stem} {said}"]]
    slots = _slots(said, values)
    words = [t.word for t in tokens if not any(s.qualified_start <= t.start < s.end for s in slots)]
    ranking = {"top"} & set(stem.lower().split())
    if not slots or not set(words) <= {*_NEUTRAL, "the", *ranking}:
        return [f"{stem} {said}?"] if opening and tokens[0].word in _PREPOSITIONS else []
    texts = [stem]
    for slot in slots:
        texts = [new for text in texts for new in _with(text, slot, said, values)]
    return [f"{text}?" for text in texts]


def chosen_number(text: str) -> int | None:
    """
    >>> [chosen_number(text) for text in ("2", "(1)", "3.", "2024", "top 2")]
    [2, 1, 3, None, None]
    """
    found = re.fullmatch(r"\s*\(?([0-9]{1,2})[).\s]*", text)
    return int(found[1]) if found else None


def with_facts(question: str, facts: Sequence[Fact]) -> str:
    """
    >>> with_facts("Sales in my home town?", [("me", "home_town", "Lima")])
    'Sales in Lima?'
    """
    mine = [(spoken(relation), value) for subject, relation, value in facts if subject == "me"]
    for relation, value in sorted(mine, key=lambda fact: -len(fact[0])):
        if sum(other == relation for other, _ in mine) == 1:
            question = value.join(re.split(rf"(?i)\bmy {re.escape(relation)}\b", question))
    return question


def _with(text: str, slot: _Slot, said: str, values: "ValueIndex") -> list[str]:
    """The text with the slot in the place of each one like it, or else added at its end."""
    new = said[slot.start : slot.end]
    alike = [old for old in _slots(text, values) if old.kinds & slot.kinds]
    if not alike:
        own = said[slot.qualified_start : slot.start]
        return [f"{text} {own or ('in ' if 'time' in slot.kinds else 'for ')}{new}"]
    return [
        f"{text[:start]}{qualifier}{_completed(new, slot.token, old.token)}{text[old.end :]}"
        for old in alike
        for start, qualifier in _qualifiers(text, old, said, slot)
    ]


def _qualifiers(text: str, old: _Slot, said: str, new: _Slot) -> list[tuple[int, str]]:
    """Each way to qualify the new value: where the old words are cut, and what is put there."""
    kept, own = (old.start, ""), said[new.qualified_start : new.start]
    is_time = "time" in new.kinds
    if new.qualifying_words - _NEUTRAL or (is_time and own and old.qualifier):
        start = old.qualified_start if is_time or "number" in new.kinds else _negation_start(old)
        return [(start, own)]
    if not old.qualifying_words & _NEGATING:
        return [kept]
    # After "not cancelled", "and cancelled?" drops the "not". Another value may or may not keep it.
    neutral = "in " if is_time else "for " if old.qualifying_words - {"not", "non", "never"} else ""
    negation = _negation_start(old)
    if "n't" in old.qualifying_words or old.qualifier[-1].word in _NEUTRAL:
        neutral = text[old.qualifier[-1].start : old.start] * (old.qualifier[-1].word in _NEUTRAL)
    plain = negation, " " * (text[negation - 1 : negation] != " ") + neutral
    is_same = text[old.start : old.end].casefold() == said[new.start : new.end].casefold()
    return [plain] if is_same else [plain, kept]


def _negation_start(slot: _Slot) -> int:
    negations = (token.start for token in slot.qualifier if token.word in _NEGATING)
    return next(negations, slot.start)


def followed(follow_up: str, turns: Sequence[Turn], values: "ValueIndex") -> Turn:
    """The turn that a follow-up refers to, passing over those that were refused on the way.

    A refused question still counts if it is a new one, with a value of the kind that is now given.
    """
    refused = list(takewhile(lambda turn: turn.status in ("gap", "error"), reversed(turns)))
    if len(refused) in (0, len(turns)):
        return turns[-1]
    kinds = {kind for slot in _slots(follow_up, values) for kind in slot.kinds}
    answered = turns[-len(refused) - 1]
    fixed = _fixed_words(answered.question, values)
    for turn in refused:
        is_new = not fixed <= _fixed_words(turn.question, values)
        if is_new and any(slot.kinds & kinds for slot in _slots(turn.question, values)):
            return turn
    return answered


def _fixed_words(question: str, values: "ValueIndex") -> set[str]:
    slots = _slots(question, values)
    tokens = tokenize(question)
    return {t.word for t in tokens if not any(s.qualified_start <= t.start < s.end for s in slots)}


def _completed(text: str, new: Token, old: Token) -> str:
    """After "in February 2025", "March" is in 2025 and "2024" means its February."""
    year = old.period[:4] or (old.text if old.is_year else "")
    if _is_part_of_a_year(new):
        return f"{text} {year}".strip()
    if new.is_year and old.period:
        return spoken_period(new.text + old.period[4:])
    return f"{old.text} {text}" if new.is_year and _is_part_of_a_year(old) else text


def _is_part_of_a_year(token: Token) -> bool:
    return bool(token.month or re.fullmatch(r"q[1-4]", token.word))


def _slots(text: str, values: "ValueIndex") -> list[_Slot]:
    tokens = tokenize(text)
    phrases = {
        (first, last): text[tokens[first].start : tokens[last].end]
        for first in range(len(tokens))
        for last in range(first, min(first + _LONGEST_VALUE, len(tokens)))
    }
    found = values.find(phrases.values())
    slots: list[_Slot] = []
    for (first, last), phrase in sorted(
        phrases.items(), key=lambda item: (item[0][0], -item[0][1])
    ):
        token = tokens[first]
        kinds: set[object] = {
            (value.table, value.column)
            for value in found.get(phrase, [])
            if len(phrase) > 2 or phrase == value.text  # `in` is not the code IN
        }
        is_year = token.is_year and not (first and tokens[first - 1].word in _COMPARING)
        if first == last and (token.period or is_year or _is_part_of_a_year(token)):
            kinds = {"time"}
        elif first == last and (token.number is not None or token.rival_numbers):
            kinds = {"number"}
        if kinds and token.word != "the" and not (slots and slots[-1].end > token.start):
            free = (t for t in reversed(tokens[:first]) if not slots or t.start >= slots[-1].end)
            qualifier = tuple(takewhile(lambda t: t.word in _QUALIFYING, free))[::-1]
            slots.append(_Slot(token.start, tokens[last].end, frozenset(kinds), token, qualifier))
    return slots
