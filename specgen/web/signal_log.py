"""What askers have signalled: gaps, and answers marked right or wrong. Similar ones are grouped."""

from collections.abc import Collection
from contextlib import suppress
from typing import Literal

from filelock import FileLock
from pydantic import JsonValue, ValidationError

from specgen.project.folder import Folder
from specgen.records import Record
from specgen.text.similarity import content_words

_FRAMING = set(content_words("many much count number list show give tell please we our all"))
_LEAST_SHARED = 0.6
"""The share of two questions' words that they must have in common to be grouped."""


class Signal(Record):
    id: str
    kind: Literal["gap", "wrong", "right", "dismissed"]
    question: str = ""
    by: str = ""
    detail: str = ""
    """The gap, or the asker's reason."""
    answer: JsonValue = None


class SignalLog:
    """One scope's signals. A later line with the same id replaces an earlier one."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._file = folder, folder.own_state / "signals.jsonl"

    def add(self, *signals: Signal) -> None:
        with FileLock(self._folder.make_state() / "signals.lock"):
            self._file.parent.mkdir(parents=True, exist_ok=True)
            with self._file.open("a", encoding="utf-8") as file:
                file.writelines(f"{s.model_dump_json(exclude_defaults=True)}\n" for s in signals)

    def dismiss(self, ids: Collection[str]) -> None:
        self.add(*(Signal(id=each, kind="dismissed") for each in ids))

    def read(self) -> list[Signal]:
        latest = {}
        for line in self._file.read_bytes().splitlines() if self._file.exists() else []:
            with suppress(ValidationError):  # A crash may have cut a line short.
                signal = Signal.model_validate_json(line)
                latest[signal.id] = signal
        return [signal for signal in latest.values() if signal.kind != "dismissed"]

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
