"""The decisions that stand in the log, each on the content that it was made on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from specgen.spec.spec import Rejection
from specgen.workflow.review.reviews import Decision, Entry, ReviewItem


@dataclass(frozen=True)
class Ruling:
    """One decision, with the entry that holds it."""

    line: int
    entry: Entry
    decision: Decision

    @property
    def hash(self) -> str:
        return self.entry.hashes.get(self.decision.item, "")

    @property
    def rejection(self) -> Rejection | None:
        """What it added to the spec. Entries of format 1 do not record that."""
        return self.entry.rejections.get(self.decision.item)

    @property
    def hashes(self) -> set[str]:
        return {self.hash, self.rejection.hash} if self.rejection else {self.hash}

    @property
    def precedence(self) -> tuple[bool, bool, bool, int]:
        """A rejection, then an edit, then a person's approval, in whatever order logs merged."""
        decision = self.decision
        is_refusal = decision.action != "approve"
        return is_refusal, bool(decision.changes), not self.entry.automatic, self.line


class Rulings:
    """A log without the reviews that were taken back and the decisions that were lifted."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self._by_content: dict[tuple[str, str], list[Ruling]] = {}
        lifted_at = {h: line for line, entry in enumerate(entries) for h in entry.lifts}
        for line, entry in standing_entries(entries):
            for decision in entry.decisions:
                ruling = Ruling(line, entry, decision)
                if decision.is_plain or all(lifted_at.get(h, -1) < line for h in ruling.hashes):
                    self._add(ruling)
        refused = {h for r in self.objections if r.decision.action != "approve" for h in r.hashes}
        self.lifted = lifted_at.keys() - refused
        """The hashes of the content that is no longer rejected."""

    @property
    def objections(self) -> list[Ruling]:
        """Each rejection and edit that holds, oldest first."""
        found = (max(rulings, key=lambda r: r.precedence) for rulings in self._by_content.values())
        return sorted((r for r in found if not r.decision.is_plain), key=lambda r: r.line)

    def on(self, item: ReviewItem) -> list[Ruling]:
        """The decisions on the item as it is now, with the one that holds first."""
        found = (
            ruling
            for ruling in self._by_content.get((item.id, item.hash), [])
            if not ruling.decision.is_plain
            or ruling.entry.details.get(item.id, item.detail) == item.detail
        )
        return sorted(found, key=lambda ruling: ruling.precedence, reverse=True)

    def _add(self, ruling: Ruling) -> None:
        earlier = self._by_content.setdefault((ruling.decision.item, ruling.hash), [])
        if ruling.entry.format == 1 and not ruling.entry.automatic:
            # In format 1, people lifted a rejection by deleting it from spec.yaml, and then
            # decided the item again.
            earlier[:] = [r for r in earlier if r.entry.format > 1 or r.decision.changes]
        earlier.append(ruling)


def standing_entries(entries: Sequence[Entry]) -> Iterator[tuple[int, Entry]]:
    """Each decided review that was not taken back, with its place in the log."""
    lines: dict[str, list[int]] = {}
    for line, entry in enumerate(entries):
        if entry.undoes:
            del lines.setdefault(entry.review, [])[-1:]
        elif not entry.lifts:
            lines.setdefault(entry.review, []).append(line)
    return ((line, entries[line]) for line in sorted(n for each in lines.values() for n in each))
