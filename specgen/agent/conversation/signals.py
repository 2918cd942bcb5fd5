"""What askers have signalled: gaps, and answers marked right or wrong. Similar ones are grouped."""

import secrets
from collections.abc import Collection
from typing import Literal

from pydantic import JsonValue

from specgen.project.folder import Folder
from specgen.project.state.database import Tables
from specgen.project.state.store import StateStore, as_content, owner_of
from specgen.records import Record
from specgen.spec.tools import clipped
from specgen.text.similarity import content_words

_SECONDS_KEPT = 90 * 24 * 3600
_MOST_OF_ONE_USER = 500
_MOST_LISTED = 2000
_LONGEST_TEXT = 2000
_FRAMING = set(content_words("many much count number list show give tell please we our all"))
_LEAST_SHARED = 0.6
"""The share of two questions' words that they must have in common to be grouped."""


class Signal(Record):
    id: str
    """The id of its exchange, if it has one."""
    kind: Literal["gap", "wrong", "right"]
    question: str
    by: str
    scope: str | None = None
    detail: str = ""
    """The gap, or the asker's reason."""
    answer: JsonValue = None


def add_signal(tables: Tables, user: str, signal: Signal) -> None:
    owner = owner_of(user, signal.scope)
    tables.change(
        "INSERT INTO specgen_signals (id, owner, scope, expires_at, content)"
        " VALUES (?, ?, ?, clock() + ?, ?)",
        *(signal.id, owner, signal.scope, _SECONDS_KEPT, as_content(signal, exclude_defaults=True)),
    )
    tables.change(
        "DELETE FROM specgen_signals WHERE owner = ? AND expires_at < (SELECT expires_at"
        " FROM specgen_signals WHERE owner = ? ORDER BY expires_at DESC LIMIT 1 OFFSET ?)",
        *(owner, owner, _MOST_OF_ONE_USER - 1),
    )


class Signals:
    """The team's list: that of one scope, or with no scope that of every caller."""

    def __init__(self, folder: Folder) -> None:
        self._store = StateStore(folder)
        self._scope = [] if folder.scope is None else [folder.scope]
        self._in_scope = " AND scope = ?" * len(self._scope)

    def read(self) -> list[Signal]:
        """The latest ones, oldest first."""
        found = self._store.rows(
            f"SELECT content FROM specgen_signals WHERE expires_at > clock(){self._in_scope}"
            " ORDER BY expires_at DESC LIMIT ?",
            *(*self._scope, _MOST_LISTED),
        )
        return [self._store.read(Signal, row["content"]) for row in reversed(found)]

    def add_gap(self, user: str, question: str, gap: str) -> None:
        """For a question that was asked outside any conversation."""
        signal = Signal(
            id=secrets.token_hex(8),
            kind="gap",
            question=clipped(question, _LONGEST_TEXT),
            by=user,
            scope=next(iter(self._scope), None),
            detail=clipped(gap, _LONGEST_TEXT),
        )
        with self._store.transaction(owner_of(user, signal.scope)) as tables:
            add_signal(tables, user, signal)
        with self._store.transaction("tidying") as tables:
            tables.change("DELETE FROM specgen_signals WHERE expires_at < ?", tables.now())

    def dismiss(self, ids: Collection[str]) -> None:
        statement = f"DELETE FROM specgen_signals WHERE id = ?{self._in_scope}"
        with self._store.transaction("tidying") as tables:
            for each in filter(str.isprintable, ids):
                tables.change(statement, each, *self._scope)

    def groups(self) -> list[list[Signal]]:
        """Signals of one kind with one gap or with similar questions. The largest come first."""
        groups: list[tuple[set[str], list[Signal]]] = []
        for signal in self.read():
            words = set(content_words(signal.question)) - _FRAMING
            for others, group in groups:
                is_same_gap = signal.kind == "gap" and signal.detail == group[0].detail
                is_similar = len(words & others) >= _LEAST_SHARED * len(words | others)
                if signal.kind == group[0].kind and (is_same_gap or is_similar):
                    group.append(signal)
                    break
            else:
                groups.append((words, [signal]))
        return sorted((group for _, group in groups), key=lambda g: (g[0].kind == "right", -len(g)))
