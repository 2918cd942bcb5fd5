"""What one browser has decided and not yet submitted. It is kept on disk, by content."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from pydantic import ValidationError

from specgen.files.text_files import write_atomically
from specgen.records import Record
from specgen.workflow.review.pending_decisions import PendingDecisions
from specgen.workflow.review.reviews import Decision, Review, ReviewItem
from specgen.workflow.review.rulings import Rulings


class Choice(Record):
    decision: Decision
    item: ReviewItem
    """The item as it was shown."""
    edited: ReviewItem | None = None
    """The item as the decision's changes leave it."""


class Unsubmitted(Record):
    """A choice applies in whichever review next shows its item unchanged."""

    moves: list[list[Choice]] = []
    submitted: str = ""
    """The id of the log entry that this browser last submitted."""

    @classmethod
    def read(cls, file: Path, review: Review | None) -> Self:
        with suppress(OSError, ValidationError):
            return cls.model_validate_json(file.read_bytes())
        found = cls()
        with suppress(OSError, ValidationError):  # An older release kept them for one review.
            older = PendingDecisions.model_validate_json(file.read_bytes())
            if review and older.review == review.id:
                for move in older.moves:
                    found = found.after(review, move)
        return found

    def write(self, file: Path) -> None:
        write_atomically(file, self.model_dump_json(exclude_defaults=True))

    def pending(self, review: Review) -> PendingDecisions:
        moves = [[choice.decision for choice in move] for move in self._split(review)[0] if move]
        return PendingDecisions(review=review.id, moves=moves)

    def edited(self, review: Review) -> dict[str, ReviewItem]:
        latest = {c.item.id: c.edited for move in self._split(review)[0] for c in move}
        return {item: edited for item, edited in latest.items() if edited}

    def after(
        self, review: Review, move: Sequence[Decision], edited: ReviewItem | None = None
    ) -> Self:
        items = {item.id: item for item in review.items}
        choices = [Choice(decision=d, item=items[d.item], edited=edited) for d in move]
        return self.but(moves=[*self.moves, choices])

    def undone(self, review: Review) -> Self:
        here, elsewhere = self._split(review)
        last = max((index for index, move in enumerate(here) if move), default=None)
        moves = (elsewhere[n] if n == last else move for n, move in enumerate(self.moves))
        return self.but(moves=[move for move in moves if move])

    def without(self, review: Review) -> Self:
        return self.but(moves=[move for move in self._split(review)[1] if move])

    def fates(self, rulings: Rulings, waiting: Review | None, since: int) -> list[str]:
        """What has become of each rejection and edit that this browser has not submitted.

        Those that others overruled before line `since` of the log are left out.
        """
        latest = {(c.item.id, c.item.hash): c for move in self.moves for c in move}
        shown = {(item.id, item.hash) for item in waiting.items} if waiting else set()
        fates = []
        for content, choice in latest.items():
            ruling = next(iter(rulings.on(choice.item)), None)
            if choice.decision.is_plain or (ruling and ruling.line < since):
                continue
            if content in shown:
                fate = "That is kept, and waits for you to submit it."
            elif ruling:
                fate = f"That is not logged: {ruling.entry.by} {ruling.decision.verb} it first."
            else:
                fate = "That is kept, for when a review shows it again unchanged."
            fates.append(f"You {choice.decision.verb} “{choice.item.title}”. {fate}")
        return fates

    def _split(self, review: Review) -> tuple[list[list[Choice]], list[list[Choice]]]:
        """Each move's choices on this review's items, and each move's other choices."""
        shown = {(item.id, item.hash) for item in review.items}
        here = [[c for c in move if (c.item.id, c.item.hash) in shown] for move in self.moves]
        rest = [[c for c in move if (c.item.id, c.item.hash) not in shown] for move in self.moves]
        return here, rest
