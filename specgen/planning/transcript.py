"""A conversation as a model that may see results reads it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Line(NamedTuple):
    kind: Literal["user", "reply", "plan", "result", "note"]
    text: str


@dataclass
class Transcript:
    earlier: list[Line] = field(default_factory=list)
    steps: list[Line] = field(default_factory=list)
    """What the model has tried and seen for the present message."""

    def end_turn(self, message: str, *reply: Line) -> None:
        self.earlier += [Line("user", message), *self.steps, *reply]
        self.steps = []
