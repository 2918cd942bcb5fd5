"""What is remembered for one user: earlier questions, confirmed plans, and a graph of facts.

It holds no rows and no results, so a plan from memory always runs on what its user may see today.
"""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller, Fact
from specgen.files.text_files import parse_json_line, read_text, write_atomically
from specgen.planning.request import Background, Turn
from specgen.project.folder import Folder
from specgen.project.storage import require_format
from specgen.spec.approval import Approval
from specgen.spec.questions import Question
from specgen.text.names import digest, question_id, snake_case, wording

MEMORY_FORMAT = 1
_MOST_UNCONFIRMED = 500


class Remembered(BaseModel):
    format: int = MEMORY_FORMAT
    user: str
    turns: list[Turn] = []
    facts: list[Fact] = []
    asked: int = 0


class Memory:
    """One user's memory of one domain, in one scope. Processes and threads may share it."""

    def __init__(self, folder: Folder, user: str) -> None:
        self.user, self._folder = user, folder
        # The folder is named by a hash, since a user's name may hold any character.
        self._home = folder.own_state / "memory" / digest(user)
        self._file = self._home / "memory.json"

    def read(self) -> Remembered:
        """Everything that is kept: `turns`, oldest first, and `facts`."""
        if not self._file.exists():
            return Remembered(user=self.user)
        return _read(self._file)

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
        """Delete all that is kept for this user."""
        with self._lock():
            if self._home.exists():
                shutil.rmtree(self._home)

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
            self._home / "replies" if self._folder.settings.model.cache else None,
        )

    @contextmanager
    def _changing(self) -> Iterator[Remembered]:
        with self._lock():
            kept = self.read()
            yield kept
            self._home.mkdir(mode=0o700, parents=True, exist_ok=True)
            write_atomically(self._file, kept.model_dump_json(indent=1))

    def _lock(self) -> FileLock:
        return FileLock(self._folder.make_state() / "memory.lock")


def unanswered(folder: Folder) -> list[str]:
    """The questions, of every user in one scope, whose latest try ended in a gap."""
    files = sorted((folder.own_state / "memory").glob("*/memory.json"))
    return [turn.question for file in files for turn in _read(file).turns if turn.status == "gap"]


def _read(path: Path) -> Remembered:
    data = parse_json_line(read_text(path), str(path))
    require_format(isinstance(data, dict) and data.get("format"), MEMORY_FORMAT, str(path))
    try:
        return Remembered.model_validate(data)
    except ValidationError:
        hint = "Erase it with: specgen memory DIR --erase"
        raise SpecgenError("bad-memory", "this is not a memory file.", str(path), hint) from None


def _as_question(turn: Turn, user: str) -> Question:
    text = turn.question
    question = Question(
        id=question_id(text), text=text, origin="asked", status="ran", plan=turn.plan
    )
    # A user's confirmation is not a review: a formula in the plan is still flagged as unreviewed.
    return question.but(approval=Approval(by=user, hash=question.content_hash, automatic=True))
