"""Proposals and the journal in the state store, and each change of their states.

The journal is true at every moment, so a crash leaves nothing to repair. A step is `not_done` when
its proposal is confirmed, `unknown` from just before its call, and then has the call's outcome.
"""

import time
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any, Literal, TypeVar

from pydantic import ValidationError

from specgen.agent.proposal import Proposal, StepStatus
from specgen.agent.trust import Trust
from specgen.project.folder import Folder
from specgen.project.state_store import StateStore, Transaction
from specgen.records import Record
from specgen.spec.guards import FactValue
from specgen.spec.steps import Step
from specgen.text.names import digest

LEASE_SECONDS = 5.0
"""A process that has not renewed its lease for this long is taken to have died."""
_SECONDS_KEPT_UNCONFIRMED = 7 * 24 * 3600

Stored = TypeVar("Stored", bound=Record)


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

    def add(self, kept: KeptProposal) -> None:
        content = kept.model_dump_json(exclude={"state"})
        with self._store.transaction() as tables:
            tables.change(
                "DELETE FROM proposals WHERE state IN ('open', 'dropped') AND expires_at < ?",
                time.time() - _SECONDS_KEPT_UNCONFIRMED,
            )
            tables.change(
                "INSERT INTO proposals (id, state, expires_at, content, checksum)"
                " VALUES (?, 'open', ?, ?, ?)",
                *(kept.proposal.id, kept.expires_at, content, digest(kept.proposal.id, content)),
            )

    def proposal(self, proposal_id: str) -> KeptProposal | None:
        if not (proposal_id.isascii() and proposal_id.isalnum()):
            return None
        with self._store.transaction() as tables:
            found = tables.rows("SELECT * FROM proposals WHERE id = ?", proposal_id)
        for row in found:
            # A damaged argument could still be valid, and would then be performed.
            if row.get("checksum") != digest(proposal_id, str(row.get("content"))):
                raise self._store.damaged(f"the proposal {proposal_id} has been changed")
            if row.get("state") not in ("open", "confirmed", "dropped"):
                raise self._store.damaged(f"the proposal {proposal_id} has no state")
            return self._read(KeptProposal, row["content"]).but(state=row["state"])
        return None

    def drop(self, proposal_id: str) -> bool:
        with self._store.transaction() as tables:
            return _move(tables, proposal_id, "dropped")

    def claim(self, kept: KeptProposal, entries: Sequence[JournalEntry]) -> bool:
        """Take the lease and confirm the proposal. Of all who try, at most one ever succeeds."""
        proposal_id = kept.proposal.id
        with self._store.transaction() as tables:
            _end_lapsed_leases(tables)
            if not tables.change(
                "INSERT INTO leases (name, proposal, lapses_at) VALUES (?, ?, ?)"
                " ON CONFLICT DO NOTHING",
                *(kept.lease, proposal_id, time.time() + LEASE_SECONDS),
            ):
                return False
            if not _move(tables, proposal_id, "confirmed"):
                tables.change("DELETE FROM leases WHERE name = ?", kept.lease)
                return False
            now = time.time()
            for entry in entries:
                tables.change(
                    "INSERT INTO journal"
                    " (proposal, step, scope, call_hash, status, confirmed_at, content)"
                    " VALUES (?, ?, ?, ?, ?, ?, ?)",
                    *(proposal_id, entry.step, entry.scope, _call_hash(entry, entry.scope)),
                    *(entry.status, now, entry.model_dump_json()),
                )
            return True

    def renew(self, proposal_id: str) -> None:
        with self._store.transaction() as tables:
            _renew(tables, proposal_id)

    def release(self, proposal_id: str) -> None:
        with self._store.transaction() as tables:
            tables.change("DELETE FROM leases WHERE proposal = ?", proposal_id)

    def is_running(self, proposal_id: str) -> bool:
        """Once this is false of a confirmed proposal, no further step of it can begin."""
        with self._store.transaction() as tables:
            _end_lapsed_leases(tables)
            return bool(tables.rows("SELECT name FROM leases WHERE proposal = ?", proposal_id))

    def begin(self, entry: JournalEntry) -> bool:
        """Record the intent to make a call. It may be made only if this succeeds."""
        with self._store.transaction() as tables:
            return _renew(tables, entry.proposal) and _replace(tables, entry, "not_done")

    def record(self, entry: JournalEntry, expected: StepStatus) -> bool:
        with self._store.transaction() as tables:
            return _replace(tables, entry, expected)

    def entries(self, proposal_id: str | None, scope: str | None) -> list[JournalEntry]:
        """Oldest first. With None, those of every proposal, or of every scope."""
        given = {"proposal": proposal_id, "scope": scope}
        wanted = {column: value for column, value in given.items() if value is not None}
        if not all(value.isprintable() for value in wanted.values()):
            return []
        tests = "".join(f" AND {column} = ?" for column in wanted)
        with self._store.transaction() as tables:
            found = tables.rows(
                f"SELECT content FROM journal WHERE 1 = 1{tests}"
                " ORDER BY confirmed_at, proposal, step",
                *wanted.values(),
            )
        return [self._read(JournalEntry, row.get("content")) for row in found]

    def is_in_doubt(self, step: Step, scope: str | None) -> bool:
        """Whether the same call was made before, with an outcome that is still unknown."""
        with self._store.transaction() as tables:
            query = "SELECT step FROM journal WHERE call_hash = ? AND status = 'unknown'"
            return bool(tables.rows(query, _call_hash(step, scope)))

    def _read(self, shape: type[Stored], content: Any) -> Stored:
        try:
            return shape.model_validate_json(content)
        except ValidationError:
            raise self._store.damaged("a record cannot be read") from None


def moment(seconds_from_now: float = 0) -> str:
    return datetime.fromtimestamp(time.time() + seconds_from_now, UTC).isoformat("T", "seconds")


def _move(tables: Transaction, proposal_id: str, state: str) -> bool:
    statement = "UPDATE proposals SET state = ? WHERE id = ? AND state = 'open'"
    return tables.change(statement, state, proposal_id) == 1


def _replace(tables: Transaction, entry: JournalEntry, expected: StepStatus) -> bool:
    changed = tables.change(
        "UPDATE journal SET status = ?, call_hash = ?, content = ?"
        " WHERE proposal = ? AND step = ? AND status = ?",
        *(entry.status, _call_hash(entry, entry.scope), entry.model_dump_json()),
        *(entry.proposal, entry.step, expected),
    )
    return changed == 1


def _renew(tables: Transaction, proposal_id: str) -> bool:
    statement = "UPDATE leases SET lapses_at = ? WHERE proposal = ?"
    return tables.change(statement, time.time() + LEASE_SECONDS, proposal_id) == 1


def _end_lapsed_leases(tables: Transaction) -> None:
    tables.change("DELETE FROM leases WHERE lapses_at < ?", time.time())


def _call_hash(call: Step | JournalEntry, scope: str | None) -> str:
    return digest(call.action, _by_value(call.arguments), scope)


def _by_value(value: Any) -> Any:
    """JSON in which equal numbers are written alike, so that 5.0 is the same call as 5."""
    if isinstance(value, dict):
        return {key: _by_value(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_by_value(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value
