"""Working out which facts hold on a given day, from a case's events and any changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.logic.cases import Case
from specgen.norms.logic.language import (
    NUMERIC,
    arguments,
    atom_from,
    atom_of,
    is_negative,
    lacks_value,
    match,
    name_of,
    negated,
    show,
)
from specgen.norms.logic.reasoner import Situation
from specgen.norms.logic.theory import TODAY, Theory
from specgen.spec.terms import Term, call


@dataclass(frozen=True)
class Change:
    adds: bool
    literal: Term

    def __str__(self) -> str:
        return show(call("add" if self.adds else "remove", self.literal))


@dataclass(frozen=True)
class Interval:
    """A literal holds from the day of one event up to, but not on, the day of another."""

    literal: Term
    cause: Term
    start: float
    end: float | None = None


@dataclass(frozen=True)
class Moment:
    day: int
    situation: Situation
    intervals: Sequence[Interval]
    """The intervals that include the day."""


def moment(
    theory: Theory, case: Case, changes: Sequence[Change] = (), day: int | None = None
) -> Moment:
    """Events override a case's facts, and changes override both.

    By default the day is the case's own, or else that of the last event.
    """
    events = [fact for fact in case.facts if _is_event(theory, fact)]
    facts = [fact for fact in case.facts if fact not in events]
    events = _changed(theory, events, [c for c in changes if _is_event(theory, c.literal)])
    if day is None:
        day = int(max(map(_day, events), default=0)) if case.today is None else case.today
    current = [
        interval
        for interval in intervals(theory, events)
        if interval.start <= day and (interval.end is None or day < interval.end)
    ]
    later = [Change(True, interval.literal) for interval in current]
    facts = _changed(
        theory, facts, later + [c for c in changes if not _is_event(theory, c.literal)]
    )
    facts += [event for event in events if _day(event) <= day]
    facts += [call(TODAY, day)] if (TODAY, 1) in theory.predicates else []
    situation = Situation(facts, case.entities, case.unknown)
    return Moment(day, situation, [interval for interval in current if interval.literal in facts])


def intervals(theory: Theory, events: Sequence[Term]) -> list[Interval]:
    """The intervals that the events start and end. Events of one day apply in the given order."""
    ended: list[Interval] = []
    running: dict[Term, Interval] = {}
    for event in sorted(events, key=_day):
        for literal in _effects(theory, event):
            before = running.get(atom_of(literal))
            if before and before.literal == literal:
                continue
            if before:
                ended.append(replace(before, end=_day(event)))
            running[atom_of(literal)] = Interval(literal, event, _day(event))
    return [*ended, *running.values()]


def _effects(theory: Theory, event: Term) -> Iterator[Term]:
    for kind in ("terminates", "initiates"):
        for _, (pattern, state) in theory.parts(kind):
            if (bound := match(pattern, event)) is not None:
                atom = atom_from(name_of(state), *(bound.get(a, a) for a in arguments(state)))
                yield atom if kind == "initiates" else negated(atom)


def _changed(theory: Theory, facts: list[Term], changes: Sequence[Change]) -> list[Term]:
    for change in changes:
        if not change.adds and change.literal not in facts:
            message = f"{show(change.literal)} cannot be removed: it is not a fact on that day."
            raise SpecgenError(
                "no-such-fact", message, hint=suggest(show(change.literal), map(show, facts))
            )
        facts = [fact for fact in facts if not displaces(theory, change.literal, fact)]
        facts += [change.literal] * change.adds
    return facts


def displaces(theory: Theory, new: Term, old: Term) -> bool:
    """Whether `new` replaces `old`, as its opposite or as a new value of the same quantity."""
    if atom_of(new) == atom_of(old):
        return True
    is_quantity = not is_negative(new) and not theory.predicate(new).is_event
    return is_quantity and _subject(theory, new) == _subject(theory, atom_of(old))


def _subject(theory: Theory, atom: Term) -> Term:
    predicate = theory.predicate(atom)
    pairs = zip(predicate.sorts, arguments(atom), strict=True)
    return atom_from(predicate.name, *(part for sort, part in pairs if sort not in NUMERIC))


def _is_event(theory: Theory, literal: Term) -> bool:
    return not (is_negative(literal) or lacks_value(literal)) and theory.predicate(literal).is_event


def _day(event: Term) -> float:
    day = arguments(event)[-1]
    assert isinstance(day, int | float)
    return day
