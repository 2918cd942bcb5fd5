"""A review: the items that a person is shown, and their decisions."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from typing import Literal, Protocol, Self, TypeAlias

from pydantic import JsonValue, model_validator

from specgen.records import Record
from specgen.spec.approval import Approval
from specgen.spec.spec import Rejection, Spec
from specgen.text.english import counted, readable
from specgen.text.names import digest

LOG_FORMAT = 2
AUTOMATIC = "automatic"
Stage: TypeAlias = Literal["questions", "components", "final"]


class Sample(Record):
    columns: list[str]
    rows: list[list[JsonValue]]
    row_count: int

    @property
    def is_withheld(self) -> bool:
        return self.row_count > 0 and not self.rows

    def __str__(self) -> str:
        rows = "; ".join(", ".join(map(readable, row)) for row in self.rows)
        more = "; ..." * (0 < len(self.rows) < self.row_count)
        size = f"{counted(self.row_count, 'row')} of {', '.join(self.columns)}"
        why = " A review is saved, so it shows no private rows." * self.is_withheld
        return f"Result, {size}: {rows}{more}" if rows else f"Result: {size}.{why}"


class ReviewItem(Record):
    id: str
    """`question:ID`, `plan:ID`, `component:NAME`, `guard:ACTION`, `orphan:NAME`, `merge:A,B`,
    `conflict:A,B`, `meaning:TABLE.KIND` or `word:PHRASE.TABLE.COLUMN`."""
    title: str
    hash: str
    detail: str = ""
    """What an approval also depends on. The hash leaves it out, so that a rejection is wider."""
    content: dict[str, JsonValue]
    """What a reviewer may edit."""
    about: list[str] = []
    """What it means, in English."""
    steps: list[str] = []
    """A controller's clause, read back in English."""
    group: str = ""
    """Items with the same text here can be decided as one."""
    risks: list[str] = []
    sample: Sample | None = None
    assumptions: list[str] = []
    source: str = ""
    passage: str = ""
    """The part of docs/, cited by `source`, that bears on it."""
    breaks: str = ""
    """What a rejection would do."""
    setback: str = ""
    """Why an earlier decision on it could not be applied. Only a person can then decide it."""

    @property
    def notes(self) -> list[str]:
        """All that a reviewer is told, as lines of text."""
        return [
            *(f"Look closely: {risk}" for risk in self.risks),
            *self.about,
            *(f"{number}. {step}" for number, step in enumerate(self.steps, 1)),
            *[str(self.sample)] * bool(self.sample),
            *(f"Assumed: {assumption}" for assumption in self.assumptions),
            *[f"In {self.source}: {self.passage}"] * bool(self.source),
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
    remaining: int = 0
    """The most reviews that can follow in this build, unless one asks for another try."""

    @property
    def title(self) -> str:
        return _title(self.stage, self.seed)

    @property
    def groups(self) -> list[list[ReviewItem]]:
        found: dict[str, list[ReviewItem]] = {}
        for item in self.items:
            found.setdefault(item.group or item.id, []).append(item)
        return list(found.values())

    def approve_all(self) -> list["Decision"]:
        return [Decision(item=item.id, action="approve") for item in self.items]


def _title(stage: Stage, seed: str) -> str:
    if stage == "final":
        return "the final set"
    return f'the {stage} of "{seed}"' if seed else f"the {stage} of all seeds"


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

    @property
    def is_plain(self) -> bool:
        """It approves the item as it was proposed."""
        return self.action == "approve" and not self.changes

    @property
    def verb(self) -> str:
        if self.action != "approve":
            return "rejected"
        return "edited" if self.changes else "approved"


class Submit(Protocol):
    def __call__(
        self, decisions: Sequence[Decision], by: str, /, *, dry_run: bool = False
    ) -> list[ReviewItem]:
        """Check and log decisions, with who made them. Raises SpecgenError if they cannot stand.

        A dry run logs nothing, and gives each edited item with its new meaning and result.
        """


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
    details: dict[str, str] = {}
    rejections: dict[str, Rejection] = {}
    """What each rejected item added to the spec, for branches in which it is never proposed."""
    lifts: list[str] = []
    """The hashes of content whose rejections and edits, in the lines above, no longer hold."""

    @property
    def id(self) -> str:
        return digest(self.model_dump(mode="json"))

    @property
    def summary(self) -> str:
        when = f"on {self.at[:10]} at {self.at[11:16]} UTC"
        return f"the review of {_title(self.stage, self.seed)}, decided by {self.by} {when}"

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
            details={item.id: item.detail for item in review.items if item.detail},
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
