"""Proposals and the journal in the state store, and each change of their states.

The journal is true at every moment, so a crash leaves nothing to repair. A step is `not_done` when
its proposal is confirmed, `unknown` from just before its call, and then has the call's outcome.
"""

import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from typing import Any, Literal

from specgen.agent.proposal import Proposal, StepStatus
from specgen.agent.trust import Trust
from specgen.project.folder import Folder
from specgen.project.state.database import Tables
from specgen.project.state.leases import Lease
from specgen.project.state.store import StateStore, as_content
from specgen.records import Record
from specgen.spec.guards import FactValue
from specgen.spec.steps import Step
from specgen.text.names import digest

_SECONDS_KEPT_UNCONFIRMED = 7 * 24 * 3600
_LOCK = "ledger"
"""Changes are short and few, so one lock serves them all."""


class KeptProposal(Record):
    proposal: Proposal
    user: str
    scope: str | None
    spec: str
    """The hash of the spec under which it was made."""
    lease: str
    """Of the proposals that name one lease, one is performed at a time."""
    trust: Trust = "unreviewed"
    state: Literal["open", "confirmed", "dropped"] = "open"

    @property
    def expires_at(self) -> float:
        return datetime.fromisoformat(self.proposal.expires_at).timestamp()


class JournalFact(Record):
    name: str
    about: FactValue = None
    value: FactValue
    stated_by: str = ""
    """The user who stated it. With none, it came from the data or from an argument."""


class JournalEntry(Record):
    """One step of a confirmed proposal."""

    proposal: str
    step: int
    action: str
    arguments: dict[str, Any]
    summary: str
    status: StepStatus = "not_done"
    message: str = ""
    result: list[dict[str, Any]] = []
    user: str
    scope: str | None
    idempotency_key: str
    guard: str = ""
    """The hash of the guard that judged it."""
    facts: list[JournalFact] = []
    confirmed_at: str
    started_at: str = ""
    ended_at: str = ""
    settled_by: str = ""


class Ledger:
    def __init__(self, folder: Folder) -> None:
        self._store = StateStore(folder)

    def now(self) -> float:
        """The time that every replica agrees on, by which proposals expire."""
        return self._store.now()

    def add(self, kept: KeptProposal) -> None:
        content = as_content(kept, exclude={"state"})
        with self._changing() as tables:
            tables.change(
                "DELETE FROM specgen_proposals"
                " WHERE state IN ('open', 'dropped') AND expires_at < (SELECT clock() - ?)",
                _SECONDS_KEPT_UNCONFIRMED,
            )
            tables.change(
                "INSERT INTO specgen_proposals (id, state, expires_at, content, checksum)"
                " VALUES (?, 'open', ?, ?, ?)",
                *(kept.proposal.id, kept.expires_at, content, digest(kept.proposal.id, content)),
            )

    def proposal(self, proposal_id: str) -> KeptProposal | None:
        if not (proposal_id.isascii() and proposal_id.isalnum()):
            return None
        for row in self._store.rows("SELECT * FROM specgen_proposals WHERE id = ?", proposal_id):
            # A damaged argument could still be valid, and would then be performed.
            if row.get("checksum") != digest(proposal_id, str(row.get("content"))):
                raise self._store.damaged(f"the proposal {proposal_id} has been changed")
            if row.get("state") not in ("open", "confirmed", "dropped"):
                raise self._store.damaged(f"the proposal {proposal_id} has no state")
            return self._store.read(KeptProposal, row["content"]).but(state=row["state"])
        return None

    def drop(self, proposal_id: str) -> bool:
        with self._changing() as tables:
            return _move(tables, proposal_id, "dropped")

    def claim(self, kept: KeptProposal, entries: Sequence[JournalEntry]) -> bool:
        """Take the lease and confirm the proposal. Of all who try, at most one ever succeeds."""
        with self._changing() as tables:
            if not _lease(kept).take(tables):
                return False
            if not _move(tables, kept.proposal.id, "confirmed"):
                _lease(kept).release(tables)
                return False
            now = tables.now()
            for entry in entries:
                tables.change(
                    "INSERT INTO specgen_journal"
                    " (proposal, step, scope, call_hash, status, confirmed_at, content)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(entry.proposal, entry.step, entry.scope, _call_hash(entry, entry.scope)),
                    *(entry.status, now, as_content(entry)),
                )
            return True

    @contextmanager
    def keeping_the_lease(self, kept: KeptProposal) -> Iterator[None]:
        try:
            with _lease(kept).kept_alive(self._store, _LOCK):
                yield
        finally:
            self.release(kept)

    def release(self, kept: KeptProposal) -> None:
        with self._changing() as tables:
            _lease(kept).release(tables)

    def is_running(self, proposal_id: str) -> bool:
        """Once this is false of a confirmed proposal, no further step of it can begin."""
        if (kept := self.proposal(proposal_id)) is None:
            return False
        with self._changing() as tables:
            return _lease(kept).is_held(tables)

    def begin(self, kept: KeptProposal, entry: JournalEntry) -> bool:
        """Record the intent to make a call. It may be made only if this succeeds."""
        with self._changing() as tables:
            return _lease(kept).renew(tables) and _replace(tables, entry, "not_done")

    def record(self, entry: JournalEntry, expected: StepStatus) -> bool:
        with self._changing() as tables:
            return _replace(tables, entry, expected)

    def entries(self, proposal_id: str | None, scope: str | None) -> list[JournalEntry]:
        """Oldest first. With None, those of every proposal, or of every scope."""
        given = {"proposal": proposal_id, "scope": scope}
        wanted = {column: value for column, value in given.items() if value is not None}
        if not all(value.isprintable() for value in wanted.values()):
            return []
        tests = "".join(f" AND {column} = ?" for column in wanted)
        found = self._store.rows(
            f"SELECT content FROM specgen_journal WHERE 1 = 1{tests}"
            " ORDER BY confirmed_at, proposal, step",
            *wanted.values(),
        )
        return [self._store.read(JournalEntry, row.get("content")) for row in found]

    def is_in_doubt(self, step: Step, scope: str | None) -> bool:
        """Whether the same call was made before, with an outcome that is still unknown."""
        query = "SELECT step FROM specgen_journal WHERE call_hash = ? AND status = 'unknown'"
        return bool(self._store.rows(query, _call_hash(step, scope)))

    def _changing(self) -> AbstractContextManager[Tables]:
        return self._store.transaction(_LOCK)


def moment(seconds: float | None = None) -> str:
    """A time in Unix seconds, by default the present, as a record shows it."""
    return datetime.fromtimestamp(seconds or time.time(), UTC).isoformat("T", "seconds")


def _lease(kept: KeptProposal) -> Lease:
    return Lease(kept.lease, kept.proposal.id)


def _move(tables: Tables, proposal_id: str, state: str) -> bool:
    statement = "UPDATE specgen_proposals SET state = ? WHERE id = ? AND state = 'open'"
    return tables.change(statement, state, proposal_id) == 1


def _replace(tables: Tables, entry: JournalEntry, expected: StepStatus) -> bool:
    changed = tables.change(
        "UPDATE specgen_journal SET status = ?, call_hash = ?, content = ?"
        " WHERE proposal = ? AND step = ? AND status = ?",
        *(entry.status, _call_hash(entry, entry.scope), as_content(entry)),
        *(entry.proposal, entry.step, expected),
    )
    return changed == 1


def _call_hash(call: Step | JournalEntry, scope: str | None) -> str:
    return digest(call.action, _by_value(call.arguments), scope)


def _by_value(value: Any) -> Any:
    """JSON in which equal numbers are written alike, so that 5.0 is the same call as 5."""
    if isinstance(value, dict):
        return {key: _by_value(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_by_value(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
