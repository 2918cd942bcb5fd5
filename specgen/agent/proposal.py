"""A proposal, as the person who asked is shown it."""

from typing import Literal, TypeAlias

from specgen.records import Record
from specgen.spec.guards import FactValue
from specgen.spec.steps import Step

StepStatus: TypeAlias = Literal["not_done", "unknown", "done", "refused"]
"""After `not_done` and `refused` nothing has changed. After `unknown` something may have."""


class ProposedStep(Step):
    summary: str
    status: StepStatus = "not_done"


class WantedFact(Record):
    """A fact that only the person has, and that a guard needs."""

    name: str
    question: str
    type: Literal["boolean", "number", "text"]
    choices: list[str] = []
    argument: str = ""
    """The argument that the answer fills, if it fills one."""


class Proposal(Record):
    id: str
    summary: str
    steps: list[ProposedStep]
    expires_at: str
    stated: dict[str, FactValue] = {}
    """The facts that the person has stated, and that a guard has used."""
    missing: list[WantedFact] = []
    """It cannot be confirmed until these are stated."""
