"""A review: the items that a person is shown, and their decisions."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Literal, Protocol, Self, TypeAlias

from pydantic import JsonValue, model_validator

from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.spec.spec import Spec
from specgen.text.english import counted, readable

LOG_FORMAT = 1
AUTOMATIC = "automatic"
Stage: TypeAlias = Literal["questions", "components", "final"]


class Sample(Record):
    columns: list[str]
    rows: list[list[JsonValue]]
    row_count: int

    def __str__(self) -> str:
        rows = "; ".join(", ".join(map(readable, row)) for row in self.rows)
        more = "; ..." * (0 < len(self.rows) < self.row_count)
        size = f"{counted(self.row_count, 'row')} of {', '.join(self.columns)}"
        return f"Result, {size}: {rows}{more}" if rows else f"Result: {size}."


class ReviewItem(Record):
    id: str
    """`question:ID`, `plan:ID`, `component:NAME`, `guard:ACTION`, `orphan:NAME`, `merge:A,B`,
    `conflict:A,B`, `meaning:TABLE.KIND` or `word:PHRASE.TABLE.COLUMN`."""
    title: str
    hash: str
    content: dict[str, JsonValue]
    """What a reviewer may edit."""
    about: list[str] = []
    """What it means, in English."""
    group: str = ""
    """Items with the same text here can be decided as one."""
    risks: list[str] = []
    sample: Sample | None = None
    assumptions: list[str] = []
    source: str = ""
    passage: str = ""
    """The part of docs/, cited by `source`, that is nearest to it."""
    breaks: str = ""
    """What a rejection would do."""

    @property
    def notes(self) -> list[str]:
        """All that a reviewer is told, as lines of text."""
        return [
            *(f"Look closely: {risk}" for risk in self.risks),
            *self.about,
            *[str(self.sample)] * bool(self.sample),
            *(f"Assumed: {assumption}" for assumption in self.assumptions),
            *[f"Nearest in {self.source}: {self.passage}"] * bool(self.source),
            *[f"If rejected: {self.breaks}"] * bool(self.breaks),
        ]

    @property
    def kind(self) -> str:
        return self.id.partition(":")[0]

    @property
    def subject(self) -> str:
        return self.id.partition(":")[2]

    def changes(self, edited: dict[str, JsonValue]) -> dict[str, JsonValue]:
        """The entries of an edited copy of `content` that differ from it."""
        return {k: v for k, v in edited.items() if k not in self.content or v != self.content[k]}


class Review(Record):
    id: str
    stage: Stage
    seed: str = ""
    items: list[ReviewItem]

    @property
    def title(self) -> str:
        if self.stage == "final":
            return "the final set"
        return f'the {self.stage} of "{self.seed}"'

    @property
    def groups(self) -> list[list[ReviewItem]]:
        found: dict[str, list[ReviewItem]] = {}
        for item in self.items:
            found.setdefault(item.group or item.id, []).append(item)
        return list(found.values())

    def approve_all(self) -> list["Decision"]:
        return [Decision(item=item.id, action="approve") for item in self.items]


class Decision(Record):
    """Approve, perhaps with changes; reject; or reject and ask for another try."""

    item: str
    action: Literal["approve", "reject", "retry"]
    reason: str = ""
    changes: dict[str, JsonValue] = {}

    @model_validator(mode="after")
    def _is_complete(self) -> Self:
        if self.action != "approve" and not self.reason.strip():
            raise ValueError(f"{self.action} needs a reason")
        return self


class Submit(Protocol):
    def __call__(self, decisions: Sequence[Decision], by: str, /, *, dry_run: bool = False) -> None:
        """Check and log decisions, with who made them. Raises SpecgenError if they cannot stand."""


Reviewer: TypeAlias = Callable[[Review, Submit], None]


class Entry(Record):
    """One line of reviews.jsonl."""

    format: int
    review: str
    stage: Stage
    seed: str = ""
    by: str
    automatic: bool
    at: str
    decisions: list[Decision]
    hashes: dict[str, str]
    """The content that each item had when it was decided."""
    undoes: bool = False
    """It takes back the entry before it for the same review, which then waits again."""

    @classmethod
    def of(cls, review: Review, decisions: Sequence[Decision], by: str | None) -> Self:
        """The log entry for these decisions. If `by` is None, they are marked as automatic."""
        return cls(
            format=LOG_FORMAT,
            review=review.id,
            stage=review.stage,
            seed=review.seed,
            by=by or AUTOMATIC,
            automatic=by is None,
            at=datetime.now(UTC).isoformat(timespec="seconds"),
            decisions=list(decisions),
            hashes={item.id: item.hash for item in review.items},
        )

    def approval(self, content_hash: str) -> Approval:
        return Approval(by=self.by, hash=content_hash, automatic=self.automatic)

    def carried_over(self, before: Spec, after: Spec) -> Spec:
        """Renew the approval of the items that changed only as a result of these decisions."""
        approved = {c.name for c in before.components if c.is_approved}
        planned = {q.id for q in before.questions if q.is_approved}
        components = (c for c in after.components if c.name in approved and not c.is_approved)
        questions = (q for q in after.questions if q.id in planned and not q.is_approved)
        return after.with_components(
            *(c.but(approval=self.approval(c.content_hash)) for c in components)
        ).with_questions(*(q.but(approval=self.approval(q.content_hash)) for q in questions))
