"""The log of a model's search, which tells the model's replies from the objections to them."""

from dataclasses import dataclass, field

from specgen.planning.planner import Planned
from specgen.search import Log


@dataclass
class ModelLog(Log):
    reply_positions: set[int] = field(default_factory=set)
    """The positions in `entries` of the model's own replies."""
    last_objection: str = ""

    def note_reply(self, text: str) -> None:
        self.reply_positions.add(len(self.entries))
        self.note(f"You replied:\n{text.strip()}")

    def note_objection(self, problem: str, advice: str = "") -> None:
        """The advice is for the model alone, and is left out of a gap."""
        self.last_objection = problem
        self.note(f"{problem} {advice}" if advice else problem)

    def as_gap(self) -> Planned:
        """The result of a search that ran out of tries."""
        gap = " ".join(filter(None, ["The model found no plan that passes.", self.last_objection]))
        return Planned("model", gaps=[gap])
