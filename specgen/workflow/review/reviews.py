"""A review: what is put before a person, what they decide, and the log that keeps it."""

import json
import os
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, Protocol, Self, TypeAlias

from pydantic import JsonValue, ValidationError, model_validator

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import numbered_lines, parse_json_line, writing
from specgen.files.yaml_files import first_problem
from specgen.project.storage import require_format
from specgen.records import Record
from specgen.spec.components import Approval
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
    """`question:ID`, `plan:ID`, `component:NAME`, `orphan:NAME`, `merge:A,B`, `conflict:A,B` or
    `word:PHRASE.TABLE.COLUMN`."""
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
        """With no one to put it down to, the decision is automatic."""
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
        """What was approved stays so, where one of these decisions is all that rewrote it."""
        approved = {c.name for c in before.components if c.is_approved}
        planned = {q.id for q in before.questions if q.is_approved}
        components = (c for c in after.components if c.name in approved and not c.is_approved)
        questions = (q for q in after.questions if q.id in planned and not q.is_approved)
        return after.with_components(
            *(c.but(approval=self.approval(c.content_hash)) for c in components)
        ).with_questions(*(q.but(approval=self.approval(q.content_hash)) for q in questions))


class ReviewLog:
    """The log is what makes a decision durable. A build only ever reads decisions from here."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._lines())

    def find(self, review: str) -> Entry | None:
        entries = (
            _entry(parse_json_line(line, where), where)
            for where, line in self._lines()
            if review in line
        )
        standing = None
        for entry in (entry for entry in entries if entry.review == review):
            standing = None if entry.undoes else standing or entry
        return standing

    def last(self, since: int) -> Entry | None:
        """The latest decision that stands, from that line on."""
        standing: dict[str, Entry] = {}
        for where, line in self._lines()[since:]:
            entry = _entry(parse_json_line(line, where), where)
            standing.pop(entry.review, None)
            standing |= {} if entry.undoes else {entry.review: entry}
        return next(reversed(standing.values()), None)

    def append(self, entry: Entry) -> None:
        line = json.dumps(entry.model_dump(exclude_defaults=True), ensure_ascii=False) + "\n"
        with writing(self._path), self._path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            # An editor or a merge may have left the last line without its end.
            file.seek(max(size - 1, 0))
            left = (b"" if file.read(1) in b"\n" else b"\n") + line.encode()
            try:
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)  # half a line would stop every later build
                raise

    def _lines(self) -> list[tuple[str, str]]:
        return list(numbered_lines(self._path)) if self._path.exists() else []


def _entry(data: Any, where: str) -> Entry:
    require_format(data.get("format") if isinstance(data, dict) else None, LOG_FORMAT, where)
    try:
        return Entry.model_validate(data)
    except ValidationError as error:
        raise SpecgenError("bad-log", first_problem(error)[1], where) from None
