"""What a person who takes over a conversation needs to know."""

from typing import Literal

from specgen.agent.proposal import ProposedStep
from specgen.records import Record


class HandOff(Record):
    reason: Literal["asked", "cannot_help"]
    summary: str
    """Written by code, from the messages and the journal."""
    note: str = ""
    """A model's own account of the matter. It is not checked."""
    user: str = ""
    scope: str | None = None
    messages: list[str] = []
    """What the user typed, oldest first."""
    steps: list[ProposedStep] = []
    """Each step that the user confirmed, with its outcome."""
