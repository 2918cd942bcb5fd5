"""The protocol that every planner follows, and what a planner returns."""

from dataclasses import dataclass, field
from typing import Protocol

from specgen.engine.outcome import Outcome
from specgen.planning.request import Request
from specgen.spec import questions
from specgen.spec.components import Component


@dataclass(frozen=True)
class Planned:
    """A planner's result for one question: an outcome that passed, or the reasons for none."""

    planner: questions.Planner
    outcome: Outcome | None = None
    components: list[Component] = field(default_factory=list)
    """The components that the plan needs and the spec lacks."""
    gaps: list[str] = field(default_factory=list)
    readings: list[str] = field(default_factory=list)
    """The meanings of an ambiguous question, among which the user must choose."""
    explanation: str = ""
    choices: dict[str, Outcome] = field(default_factory=dict)
    """The outcome of each reading that has been run."""
    failure: Outcome | None = None
    """A sound plan whose tool failed. A build records it as a gap, and a user sees an error."""
    recalled: questions.Question | None = None
    """The question whose plan this is, with at most its values changed."""
    tool_name: str = ""
    """What the planner would call this plan as a task tool."""


class Planner(Protocol):
    def plan(self, request: Request) -> Planned | None:
        """Plan the question, or return None to leave it to the next planner."""
