"""Decisions that a reviewer has made and not yet submitted, so that each can be undone."""

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import load_yaml
from specgen.records import Record
from specgen.workflow.review.reviews import Decision, Review, ReviewItem


class PendingDecisions(Record):
    review: str
    moves: list[list[Decision]] = []

    @property
    def made(self) -> dict[str, Decision]:
        return {decision.item: decision for move in self.moves for decision in move}

    def after(self, move: Sequence[Decision]) -> Self:
        return self.but(moves=[*self.moves, list(move)])

    def approvals(self, items: Sequence[ReviewItem]) -> list[Decision]:
        """Approving never erases an edit, and approving a group never erases a rejection."""
        made = self.made
        return [
            Decision(item=item.id, action="approve")
            for item in items
            if item.id not in made or (len(items) == 1 and made[item.id].action != "approve")
        ]

    def undone(self) -> Self:
        return self.but(moves=self.moves[:-1])

    def with_the_rest_approved(self, review: Review) -> list[Decision]:
        made = self.made
        return [made.get(decision.item, decision) for decision in review.approve_all()]


def typed_yaml(text: str, what: str) -> Any:
    """Some YAML that a reviewer typed, read as their files are."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "typed.yaml"
        path.write_text(text, encoding="utf-8")
        try:
            return load_yaml(path).data
        except SpecgenError as error:
            raise SpecgenError("bad-decision", error.diagnostic.message, what) from None
