"""Which reading of a disputed term a question means.

A choice travels in the question's text, in brackets at its end. So it needs no conversation.
"""

from collections.abc import Iterator

from specgen.engine.outcome import Outcome
from specgen.spec.disputes import Dispute, Reading
from specgen.spec.spec import Spec
from specgen.text.english import listed, stems


def questions_for(dispute: Dispute, text: str) -> list[str]:
    """The question as it would be asked with each reading."""
    return [f"{text.rstrip('?.! ')}{_choice(dispute, reading)}?" for reading in dispute.readings]


def undecided(spec: Spec, text: str) -> Dispute | None:
    """The first dispute whose term a question uses without saying which reading it means."""
    return next((dispute for dispute, reading in _raised(spec, text) if reading is None), None)


def decided(spec: Spec, text: str) -> list[tuple[Dispute, Reading]]:
    return [(dispute, reading) for dispute, reading in _raised(spec, text) if reading]


def without_choices(spec: Spec, text: str) -> str:
    for dispute in spec.disputes:
        for reading in dispute.readings:
            text = text.replace(_choice(dispute, reading), "")
    return text


def wrong_reading(spec: Spec, text: str, outcome: Outcome) -> str:
    """Why a plan goes against the reading that its question means, or an empty string."""
    for dispute, reading in decided(spec, text):
        if rivals := sorted({*dispute.controllers} & {*outcome.uses} - {*reading.controllers}):
            return (
                f"The question means {dispute.term} as in {listed(reading.controllers)},"
                f" and the plan uses {listed(rivals)}."
            )
    return ""


def _raised(spec: Spec, text: str) -> Iterator[tuple[Dispute, Reading | None]]:
    """The disputes whose terms a question uses, with the reading that it chooses or names."""
    disputes = [dispute for dispute in spec.disputes if not dispute.is_inherited]
    words = stems(without_choices(spec, text)) if disputes else ()
    for dispute in (dispute for dispute in disputes if _says(words, dispute.term)):
        longer = _longer_names(spec, words, dispute.term)
        chosen = [reading for reading in dispute.readings if _choice(dispute, reading) in text]
        named = chosen or [r for r in dispute.readings if longer.keys() & {*r.controllers}]
        # A question that names two readings compares them, and so rules out neither.
        if len(named) == 1:
            yield dispute, named[0]
        elif not named and len({*longer.values()}) < _says(words, dispute.term):
            yield dispute, None


def _longer_names(spec: Spec, words: tuple[str, ...], term: str) -> dict[str, tuple[str, ...]]:
    """The controllers and columns that a question calls by a name that has the term within it."""
    names = [(c.name, name) for c in spec.controllers for name in (c.name, *c.words)]
    names += [(f"{m.table}.{c.name}", c.name) for m in spec.models for c in m.columns]
    return {
        owner: stems(name)
        for owner, name in names
        if {*stems(name)} > {*stems(term)} and _says(words, name)
    }


def _says(words: tuple[str, ...], phrase: str) -> int:
    """How many times."""
    wanted = stems(phrase)
    return sum(words[start : start + len(wanted)] == wanted for start in range(len(words)))


def _choice(dispute: Dispute, reading: Reading) -> str:
    return f" ({dispute.term} as in {listed(reading.controllers)}: {reading.meaning})"
