"""What every planner is given: a question, who asks it, and what is known about it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from specgen.engine.caller import Caller
from specgen.planning.transcript import Transcript
from specgen.records import Record
from specgen.spec.questions import Question
from specgen.spec.spec import Spec


class Turn(Record):
    """A question of a conversation, worded to stand alone, and how it ended."""

    number: int = 0
    question: str
    status: str
    plan: list[str] = []
    readings: list[str] = []
    confirmed: bool = False


@dataclass(frozen=True)
class Background:
    """What the user has asked before."""

    turns: Sequence[Turn] = ()
    """The conversation so far."""
    earlier: Sequence[Turn] = ()
    """The unconfirmed questions of earlier conversations."""
    confirmed: Sequence[Question] = ()
    """The questions whose answers the user has confirmed."""
    replies: Path | None = None
    """The folder where a model's replies are cached."""
    transcript: Transcript | None = None
    """The conversation with its results. A model that may see them adds its steps."""


@dataclass(frozen=True)
class Request:
    spec: Spec
    text: str
    caller: Caller
    answer: Any = None
    """The known answer, if there is one. A plan's result must equal it."""
    background: Background = Background()
    recallable: Sequence[Question] | None = None
    """The questions whose plans may be reused. By default, those that are approved."""
    asked: str = ""
    """The text with the readings that the asker chose, where `text` leaves them out."""
    is_for_a_build: bool = False
    """Whether a planner may propose new components, which a review will then see."""
