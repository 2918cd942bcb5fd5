"""A conversation as the state store holds it, and how one request at a time changes it."""

import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Literal

from pydantic import JsonValue

from specgen.agent.conversation.forms import SavedForm
from specgen.agent.conversation.signals import Signal, add_signal
from specgen.agent.proposal import Proposal, ProposedStep
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.engine.cancellation import Cancellation
from specgen.planning.request import Turn
from specgen.planning.transcript import Line
from specgen.project.folder import Folder
from specgen.project.state.database import Tables
from specgen.project.state.leases import Lease
from specgen.project.state.store import StateStore, as_content, owner_of
from specgen.records import Record
from specgen.text.names import digest

_SECONDS_KEPT = 7 * 24 * 3600
_MOST_OF_ONE_USER = 200
_LONGEST_ID = 200
_SECONDS_TO_WAIT = 120
_POLL_SECONDS = 0.02
_READ = (
    "SELECT content FROM specgen_conversations WHERE owner = ? AND id = ? AND expires_at > clock()"
)


class Exchange(Record):
    """One message and its reply."""

    id: str
    status: str
    said: str = ""
    question: str = ""
    """As it would be asked alone. It is empty if the message answered a proposal."""
    number: int = 0
    """The number of its question in the user's memory, or 0 if that was not remembered."""
    is_private: bool = False
    """It names a hidden value, so its words are not stored."""
    mark: Literal["", "right", "wrong"] = ""
    reply: Reply | None = None

    @property
    def choices(self) -> dict[str, str]:
        """Each button's label, and the message that it sends."""
        if (reply := self.reply) is None:
            return {}
        if reply.status == "confirm":
            return {"Yes, go ahead": "yes", "No": "no"}
        if reply.status != "clarify":
            return {}
        if reply.proposal and (fact := next(iter(reply.proposal.missing), None)):
            if fact.type == "boolean":
                return {"Yes": "yes", "No": "no"}
            return {choice.replace("_", " "): choice for choice in fact.choices}
        return {reading: str(number) for number, reading in enumerate(reply.findings, 1)}


class Context(Record):
    """What a follow-up may refer to."""

    turns: list[Turn] = []
    transcript: list[Line] = []
    messages: list[str] = []


class Saved(Record):
    exchanges: list[Exchange] = []
    context: Context = Context()
    pending: Proposal | None = None
    form: SavedForm | None = None
    confirmed: list[ProposedStep] = []
    failures: int = 0

    @property
    def latest(self) -> str:
        """The id of the last exchange."""
        return self.exchanges[-1].id if self.exchanges else ""


@dataclass
class Change:
    saved: Saved
    arrived_after: str
    """The last exchange when the request arrived. Others may have followed while it waited."""
    signal: Signal | None = None


class ConversationRecord:
    def __init__(
        self, folder: Folder, user: str, conversation_id: str, cancellation: Cancellation | None
    ) -> None:
        if not isinstance(conversation_id, str) or not 0 < len(conversation_id) <= _LONGEST_ID:
            message = f"A conversation's id is a text of 1 to {_LONGEST_ID} characters."
            raise SpecgenError("bad-value", message)
        self._store, self._user, self._cancellation = StateStore(folder), user, cancellation
        self._owner, self._id = owner_of(user, folder.scope), digest(conversation_id)

    def read(self) -> Saved:
        return self._parsed(self._store.rows(_READ, self._owner, self._id))

    @contextmanager
    def changing(self) -> Iterator[Change]:
        """One request at a time, on any replica. No transaction is open during the block."""
        lease = Lease(f"{self._owner} {self._id}", secrets.token_hex(8))
        change = self._wait_for(lease)
        is_new = not change.saved.exchanges
        try:
            with lease.kept_alive(self._store, self._owner):
                yield change
            with self._store.transaction(self._owner) as tables:
                if not lease.release(tables):
                    message = "The conversation was erased, or went on elsewhere, meanwhile."
                    raise SpecgenError("busy", message, hint="Send the message again.")
                self._write(tables, change)
        except BaseException:
            with suppress(SpecgenError), self._store.transaction(self._owner) as tables:
                lease.release(tables)
            raise
        if is_new:
            with suppress(SpecgenError):  # The reply stands, and the next conversation tidies.
                self._tidy()

    def take_over(self, other: "ConversationRecord") -> bool:
        with self._store.transaction(self._owner) as tables:
            moved = tables.change(
                "UPDATE specgen_conversations SET owner = ?, id = ? WHERE owner = ? AND id = ? AND"
                " NOT EXISTS (SELECT 1 FROM specgen_conversations WHERE owner = ? AND id = ?)",
                *(self._owner, self._id, other._owner, other._id, self._owner, self._id),
            )
        return moved == 1

    def _wait_for(self, lease: Lease) -> Change:
        deadline, arrived_after = time.monotonic() + _SECONDS_TO_WAIT, None
        while time.monotonic() < deadline:
            with self._store.transaction(self._owner) as tables:
                saved = self._parsed(tables.rows(_READ, self._owner, self._id))
                arrived_after = saved.latest if arrived_after is None else arrived_after
                if lease.take(tables):
                    return Change(saved, arrived_after)
            if self._cancellation:
                self._cancellation.raise_if_cancelled()
            time.sleep(_POLL_SECONDS)
        message = "The conversation is still busy with an earlier message."
        raise SpecgenError("busy", message, hint="Send the message again.")

    def _parsed(self, found: list[dict[str, JsonValue]]) -> Saved:
        return self._store.read(Saved, found[0]["content"]) if found else Saved()

    def _write(self, tables: Tables, change: Change) -> None:
        tables.change(
            "INSERT INTO specgen_conversations (owner, id, expires_at, content)"
            " VALUES (?, ?, clock() + ?, ?) ON CONFLICT (owner, id)"
            " DO UPDATE SET expires_at = excluded.expires_at, content = excluded.content",
            *(self._owner, self._id, _SECONDS_KEPT),
            as_content(change.saved, exclude_defaults=True),
        )
        if change.signal:
            add_signal(tables, self._user, change.signal)

    def _tidy(self) -> None:
        with self._store.transaction("tidying") as tables:
            tables.change(
                "DELETE FROM specgen_conversations WHERE owner = ? AND expires_at < (SELECT"
                " expires_at FROM specgen_conversations WHERE owner = ?"
                " ORDER BY expires_at DESC LIMIT 1 OFFSET ?)",
                *(self._owner, self._owner, _MOST_OF_ONE_USER - 1),
            )
            now = tables.now()  # A comparison with clock() itself could not use the indexes.
            tables.change("DELETE FROM specgen_conversations WHERE expires_at < ?", now)
            tables.change("DELETE FROM specgen_signals WHERE expires_at < ?", now)
