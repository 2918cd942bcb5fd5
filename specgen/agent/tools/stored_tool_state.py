"""Handles and recorded answers in the state store, so that the next call may go to any replica."""

import time
from typing import TYPE_CHECKING, Any

from specgen.agent.tools.tool_state import NormsCall, ToolState
from specgen.caches import LruCache
from specgen.engine.caller import Caller
from specgen.project.folder import Folder
from specgen.project.state.database import Tables
from specgen.project.state.store import StateStore, as_content, owner_of
from specgen.records import Record
from specgen.spec.plan import Plan

if TYPE_CHECKING:
    from specgen.agent.agent import Agent

_SECONDS_KEPT = 24 * 3600
_SECONDS_TO_RENEW = 60
"""A handle is written again, and expired rows are deleted, at most this often."""
_MOST_RENEWED = 10_000
_CONSULTATION = "consultation"
_READ = (
    "SELECT content FROM specgen_tool_state WHERE owner = ? AND name = ? AND expires_at > clock()"
)


class _Goals(Record):
    lines: list[str]


class StoredToolState(ToolState):
    def __init__(self, folder: Folder) -> None:
        super().__init__()
        self._store = StateStore(folder)
        self._written_at = LruCache[tuple[str, str], float](_MOST_RENEWED)
        self._tidied_at = time.monotonic() - _SECONDS_TO_RENEW

    def plan(self, agent: "Agent", caller: Caller, handle: str) -> Plan | None:
        if (known := super().plan(agent, caller, handle)) is not None:
            return known
        found = handle.isprintable() and self._store.rows(_READ, _owner(caller), handle)
        if not found:
            return None
        return agent.read_plan(", ".join(self._store.read(_Goals, _content(found)).lines))

    def keep_plan(self, agent: "Agent", caller: Caller, handle: str, plan: Plan) -> None:
        """A plan that names a hidden value is not written, so only this process knows it."""
        super().keep_plan(agent, caller, handle, plan)
        owner, now = _owner(caller), time.monotonic()
        written_at = self._written_at.get((owner, handle))
        is_fresh = written_at is not None and now - written_at < _SECONDS_TO_RENEW
        if is_fresh or agent.names_hidden_value(str(plan), caller):
            return
        with self._store.transaction(owner) as tables:
            _write(tables, owner, handle, _Goals(lines=plan.lines))
        self._written_at.put((owner, handle), now)
        self._tidy()

    def consult(self, caller: Caller, call: NormsCall) -> Record:
        """If another call changed the state meanwhile, this one is made again on top of it."""
        from specgen.norms.consulting.session import State  # imports the reasoner

        owner = _owner(caller)
        while True:
            read = self._store.rows(_READ, owner, _CONSULTATION)
            before = self._store.read(State, _content(read)) if read else State()
            found, after = call(before.model_copy(deep=True))
            if after == before:
                return found
            with self._store.transaction(owner) as tables:
                if tables.rows(_READ, owner, _CONSULTATION) == read:
                    _write(tables, owner, _CONSULTATION, after)
                    return found

    def _tidy(self) -> None:
        if time.monotonic() - self._tidied_at >= _SECONDS_TO_RENEW:
            self._tidied_at, now = time.monotonic(), self._store.now()
            with self._store.transaction("tidying") as tables:
                tables.change("DELETE FROM specgen_tool_state WHERE expires_at < ?", now)


def _owner(caller: Caller) -> str:
    return owner_of(caller.user, caller.scope)


def _content(rows: list[dict[str, Any]]) -> Any:
    return rows[0]["content"]


def _write(tables: Tables, owner: str, name: str, content: Record) -> None:
    tables.change(
        "INSERT INTO specgen_tool_state (owner, name, expires_at, content)"
        " VALUES (?, ?, clock() + ?, ?) ON CONFLICT (owner, name)"
        " DO UPDATE SET expires_at = excluded.expires_at, content = excluded.content",
        *(owner, name, _SECONDS_KEPT, as_content(content)),
    )
