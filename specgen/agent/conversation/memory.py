"""What is remembered for one user: earlier questions, confirmed plans, and a graph of facts.

It holds no rows and no results, so a plan from memory always runs on what its user may see today.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller, Fact
from specgen.files.text_files import parse_json_line, read_text, writing
from specgen.planning.request import Background, Turn
from specgen.project.folder import Folder
from specgen.project.state.database import Tables
from specgen.project.state.store import StateStore, as_content, owner_of
from specgen.project.storage import require_format
from specgen.spec.approval import Approval
from specgen.spec.questions import Question
from specgen.text.names import digest, question_id, snake_case, wording

MEMORY_FORMAT = 1
_MOST_UNCONFIRMED = 500
_READ = "SELECT content FROM specgen_memories WHERE owner = ?"


class Remembered(BaseModel):
    format: int = MEMORY_FORMAT
    user: str
    turns: list[Turn] = []
    facts: list[Fact] = []
    asked: int = 0


class Memory:
    """One user's memory of one domain, in one scope. Replicas and threads may share it."""

    def __init__(self, folder: Folder, user: str) -> None:
        self.user, self._folder = user, folder
        self._store, self._owner = StateStore(folder), owner_of(user, folder.scope)
        self._released = folder.released_memories / digest(user) / "memory.json"
        """Where an earlier release kept it. That is read until the store has the user."""

    def read(self) -> Remembered:
        """Everything that is kept: `turns`, oldest first, and `facts`."""
        return self._parsed(self._store.rows(_READ, self._owner))

    def remember(self, subject: str, relation: str, value: str) -> None:
        """Add a fact. The user is the subject `me`."""
        fact = subject.strip(), snake_case(relation), value.strip()
        if not all(fact):
            raise SpecgenError("bad-value", "A fact needs a subject, a relation and a value.")
        with self._changing() as kept:
            kept.facts = list(dict.fromkeys([*kept.facts, fact]))

    def forget(self, subject: str, relation: str) -> None:
        """Drop what is known of one subject and relation."""
        with self._changing() as kept:
            others = [f for f in kept.facts if f[:2] != (subject.strip(), snake_case(relation))]
            if others == kept.facts:
                raise SpecgenError("no-fact", f"No {relation} of {subject} is remembered.")
            kept.facts = others

    def confirm(self, number: int | None = None) -> Turn:
        """Say that an answer, by default the latest, was right. Its plan is then used again."""
        with self._changing() as kept:
            turn = next((t for t in reversed(kept.turns) if number in (None, t.number)), None)
            if turn is None or not turn.plan or turn.status != "answered":
                which = "The last question" if number is None else f"Question {number}"
                raise SpecgenError("no-answer", f"{which} has no remembered answer to confirm.")
            others = [t for t in kept.turns if wording(t.question) != wording(turn.question)]
            kept.turns = sorted([*others, turn.but(confirmed=True)], key=lambda t: t.number)
            return turn

    def erase(self) -> None:
        """Delete this user's memory, conversations, signals and handles. The journal stays."""
        with self._store.transaction(self._owner) as tables:
            for table in ("memories", "conversations", "signals", "tool_state"):
                tables.change(f"DELETE FROM specgen_{table} WHERE owner = ?", self._owner)
            # Without its lease, a message that is being answered cannot bring a conversation back.
            tables.change("DELETE FROM specgen_leases WHERE name LIKE ?", f"{self._owner} %")
            if self._released.exists():  # It must not be read again, even if it cannot be deleted.
                self._write(tables, Remembered(user=self.user))
        for home in (self._folder.cache_of(self.user), self._released.parent):
            with writing(home), suppress(FileNotFoundError):
                shutil.rmtree(home)

    def record(self, turn: Turn) -> Turn:
        with self._changing() as kept:
            kept.asked += 1
            turn = turn.but(number=kept.asked)
            same = wording(turn.question)
            turns = [*(t for t in kept.turns if t.confirmed or wording(t.question) != same), turn]
            dropped = {t.number for t in [t for t in turns if not t.confirmed][:-_MOST_UNCONFIRMED]}
            kept.turns = [t for t in turns if t.number not in dropped]
            return turn

    def caller(self) -> Caller:
        """The user, in this scope, with the facts that are remembered for them."""
        return Caller(self.user, self._folder.scope, self.read().facts)

    def background(self, turns: Sequence[Turn], question: str) -> Background:
        """What the user has asked before."""
        kept = self.read()
        current = {wording(text) for text in (question, *(turn.question for turn in turns))}
        return Background(
            turns,
            [t for t in kept.turns if not t.confirmed and wording(t.question) not in current],
            [_as_question(turn, self.user) for turn in kept.turns if turn.confirmed],
            self._folder.replies_of(self.user),
        )

    @contextmanager
    def _changing(self) -> Iterator[Remembered]:
        with self._store.transaction(self._owner) as tables:
            kept = self._parsed(tables.rows(_READ, self._owner))
            yield kept
            self._write(tables, kept)
        if self._folder.keeps_its_own_state:
            shutil.rmtree(self._released.parent, ignore_errors=True)

    def _write(self, tables: Tables, kept: Remembered) -> None:
        tables.change(
            "INSERT INTO specgen_memories (owner, scope, content) VALUES (?, ?, ?)"
            " ON CONFLICT (owner) DO UPDATE SET content = excluded.content",
            *(self._owner, self._folder.scope, as_content(kept)),
        )

    def _parsed(self, found: list[dict[str, Any]]) -> Remembered:
        if found:
            return _parse(found[0]["content"], self._store.where)
        return _read(self._released) if self._released.exists() else Remembered(user=self.user)


def unanswered(folder: Folder) -> list[str]:
    """The questions, of every user in one scope, whose latest try ended in a gap."""
    store = StateStore(folder)
    query = "SELECT content FROM specgen_memories WHERE coalesce(scope, '') = ? ORDER BY owner"
    released = map(_read, sorted(folder.released_memories.glob("*/memory.json")))
    stored = (_parse(row["content"], store.where) for row in store.rows(query, folder.scope or ""))
    by_user = {kept.user: kept for kept in (*released, *stored)}
    return [t.question for kept in by_user.values() for t in kept.turns if t.status == "gap"]


def _read(path: Path) -> Remembered:
    return _parse(read_text(path), str(path))


def _parse(content: str, where: str) -> Remembered:
    with suppress(ValidationError):
        if (kept := Remembered.model_validate_json(content)).format <= MEMORY_FORMAT:
            return kept
    data = parse_json_line(str(content), where)
    require_format(isinstance(data, dict) and data.get("format"), MEMORY_FORMAT, where)
    hint = "Erase it with: specgen memory DIR --erase"
    raise SpecgenError("bad-memory", "this is not a user's memory.", where, hint)


def _as_question(turn: Turn, user: str) -> Question:
    text = turn.question
    question = Question(
        id=question_id(text), text=text, origin="asked", status="ran", plan=turn.plan
    )
    # A user's confirmation is not a review: a formula in the plan is still flagged as unreviewed.
    return question.but(approval=Approval(by=user, hash=question.content_hash, automatic=True))
