"""Resolving what a user typed into a whole question, and planning it if no model is needed."""

from dataclasses import dataclass, replace

from specgen.agent.follow_up import chosen_number, followed, rewordings, with_facts
from specgen.agent.known_answers import KnownAnswers
from specgen.diagnostics import Note
from specgen.planning.bench import Bench
from specgen.planning.order import Planners
from specgen.planning.planner import Planned
from specgen.planning.request import Request, Turn

_LONGEST_FOLLOW_UP = 500


@dataclass(frozen=True)
class Resolved:
    text: str
    """What a model is asked. It sees the conversation, and so resolves a follow-up itself."""
    standalone: str
    """The question as it would be asked alone, or as typed if it has several meanings."""
    planned: Planned | None
    """None if it is the model's turn."""


class Resolver:
    """Threads may share it."""

    def __init__(self, bench: Bench, known: KnownAnswers, has_model: bool) -> None:
        self._bench, self._known, self._has_model = bench, known, has_model
        self._planners = Planners(bench, has_model)

    def resolve(self, request: Request) -> Resolved:
        last, number = next(reversed(request.background.turns), None), chosen_number(request.text)
        if last and last.readings and number is not None:
            text, planned = self._choice(request, last, number)
            return Resolved(text, text, planned)
        meanings = self._meanings(request)
        if len(meanings) == 1:
            return Resolved(request.text, meanings[0], self._plan(request, meanings[0]))
        ambiguous = None if self._has_model else Planned("builtin", readings=meanings)
        return Resolved(request.text, request.text, ambiguous)

    def _meanings(self, request: Request) -> list[str]:
        """The whole questions that the text may stand for. A follow-up can have several."""
        text = with_facts(request.text, request.caller.facts)
        if not request.background.turns or len(text) > _LONGEST_FOLLOW_UP:
            return [text]
        values = self._bench.values_for(request.caller)
        last = followed(text, request.background.turns, values)
        return list(dict.fromkeys(rewordings(text, last.question, values))) or [text]

    def _choice(self, request: Request, last: Turn, number: int) -> tuple[str, Planned | None]:
        """The question that a number picks from the last turn's readings, and its plan."""
        if not 0 < number <= len(last.readings):
            asked_again = Planned("model" if self._has_model else "builtin", readings=last.readings)
            return last.question, asked_again
        chosen = last.readings[number - 1]
        if chosen.endswith("?"):
            return chosen, self._plan(request, chosen)
        if self._has_model:
            return f"{last.question} ({chosen})", None
        # The question is planned again, since a turn stores no rows.
        planned = self._plan(request, last.question)
        outcome = planned.choices.get(chosen) if planned else None
        if outcome is None:
            return last.question, planned
        outcome.findings.append(Note.of("reading-chosen", "Chosen: {reading}", reading=chosen))
        return last.question, Planned("builtin", outcome)

    def _plan(self, request: Request, text: str) -> Planned | None:
        if self._known.failed_in_seed_scope(text, request.caller):
            return Planned("recall", gaps=["The build found no plan that gives its known answer."])
        answer = self._known.answer(text, request.caller)
        return self._planners.plan(replace(request, text=text, answer=answer))
