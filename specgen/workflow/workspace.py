"""The files of an unfinished build, under .specgen/build/."""

import json
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically
from specgen.project.folder import Folder
from specgen.project.storage import require_format
from specgen.records import Record
from specgen.spec.spec import Spec
from specgen.text.names import digest
from specgen.workflow.review.review_log import ReviewLog
from specgen.workflow.review.reviews import Review

BUILD_FORMAT = 2
_LOCK_SECONDS = 10


class BuildRequest(Record):
    """What a caller asks of a build. Where `expand` or `one_round` is None, the last one holds."""

    yes: bool = False
    expand: int | None = None
    one_round: bool | None = None
    model: str | None = None


class _Options(Record):
    """What a build's course depends on, besides the files that it reads."""

    model: str | None = None
    one_round: bool = False
    lifted: list[str] = []


class _Build(Record):
    format: int
    inputs: str
    """A hash of all that the build started from."""
    origin: str
    """The hash of the approved spec among those inputs."""
    expand: int
    epoch: int
    """The review log's length when it began, so that no finished build's review is undone."""
    options: _Options = _Options()


class Pause(Record):
    review: Review
    draft: str


class Workspace:
    def __init__(self, folder: Folder, build: _Build) -> None:
        self.log = ReviewLog(folder.review_log)
        self.expand, self.epoch = build.expand, build.epoch
        self.options = build.options
        self.identity = digest(build.inputs, build.options.model_dump())
        self.is_from_a_release = build.format < BUILD_FORMAT
        """An older release began it, so it must come to the reviews that it would have then."""
        self.notices: list[str] = []
        self._build = build
        self._root = folder.state / "build"
        self._run = self._root / build.inputs
        self.checkpoints = self._run / "checkpoints.sqlite"
        self._latest: tuple[str, Spec] | None = None

    @classmethod
    def unfinished(cls, folder: Folder) -> Self | None:
        path = folder.state / "build" / "build.json"
        with suppress(OSError, ValueError):  # If it is damaged, the build starts again.
            data = json.loads(path.read_bytes())
            if isinstance(data, dict):
                require_format(data.get("format"), BUILD_FORMAT, str(path))
            return cls(folder, _Build.model_validate(data))
        return None

    @classmethod
    def begin(
        cls, folder: Folder, inputs: str, origin: str, expand: int, request: BuildRequest
    ) -> Self:
        """Go on with the unfinished build, or start again if its inputs have changed.

        Starting again loses nothing: decisions are found in the log, and replies in the cache.
        """
        earlier, log = cls.unfinished(folder), ReviewLog(folder.review_log)
        before = earlier.options if earlier else _Options()
        options = _Options(
            model=request.model,
            one_round=before.one_round if request.one_round is None else request.one_round,
            lifted=sorted(log.rulings().lifted),
        )
        build = _Build(
            format=earlier._build.format if earlier else BUILD_FORMAT,
            inputs=inputs,
            origin=origin,
            expand=expand,
            epoch=min(earlier.epoch, len(log)) if earlier else len(log),
            options=options,
        )
        workspace = cls(folder, build)
        if earlier and "options" not in earlier._build.model_fields_set:
            before = before.but(model=options.model)  # An older release did not record it.
        if earlier and before != options:
            earlier.rewind()
            if before.model != options.model:
                workspace.notices.append(
                    f"This build began with {_planner(before)}, and has started again with"
                    f" {_planner(options)}. Every decision on an unchanged proposal holds."
                )
        if not earlier or workspace._is_damaged():
            workspace.rewind()
        workspace._run.mkdir(parents=True, exist_ok=True)
        for other in workspace._root.iterdir():
            if other.is_dir() and other != workspace._run:
                _discard(other, folder.state)
        write_atomically(workspace._root / "build.json", workspace._build.model_dump_json())
        return workspace

    def note_written(self, spec: str) -> None:
        write_atomically(self._root / "written", spec)

    def origin_of(self, spec: str) -> str:
        """The spec that this build started from, if `spec` is the one that it was writing."""
        written = self._root / "written"
        return (
            self._build.origin
            if written.exists() and written.read_bytes() == spec.encode()
            else spec
        )

    def rewind(self) -> None:
        """Have the build start again. It finds the decisions that still stand in the log."""
        if self._run.exists():
            _discard(self._run, self._root.parent)

    def finish(self) -> None:
        _discard(self._root, self._root.parent)

    def has(self, draft: str) -> bool:
        """Whether a draft is there and whole. Its name is the hash of its text."""
        with suppress(OSError, ValueError):
            return digest(self._draft_file(draft).read_bytes().decode()) == draft
        return False

    def load(self, draft: str) -> Spec:
        if not self._latest or self._latest[0] != draft:
            self._latest = draft, Spec.model_validate_json(self._draft_file(draft).read_bytes())
        return self._latest[1]

    def save(self, spec: Spec, after: str) -> str:
        """Checkpoints hold only this name. The draft before stays until the next is saved."""
        if self._latest and self._latest[1] is spec:
            return self._latest[0]
        text = spec.model_dump_json(exclude_defaults=True)
        draft = digest(text)
        write_atomically(self._draft_file(draft), text)
        for old in set(self._run.glob("*.draft")) - {
            self._draft_file(draft),
            self._draft_file(after),
        }:
            old.unlink()
        self._latest = draft, spec
        return draft

    def pause(self, pause: Pause) -> None:
        write_atomically(self._run / "pause.json", pause.model_dump_json())

    def last_pause(self) -> Pause | None:
        with suppress(OSError, ValueError):
            pause = Pause.model_validate_json((self._run / "pause.json").read_bytes())
            return pause if self.has(pause.draft) else None
        return None

    def waiting(self) -> Pause | None:
        pause = self.last_pause()
        return pause if pause and not self.log.find(pause.review.id) else None

    def _is_damaged(self) -> bool:
        if not self.checkpoints.exists():
            return False
        drafts = [file.stem for file in self._run.glob("*.draft")]
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(self.checkpoints)) as saved:
            is_sound = saved.execute("PRAGMA quick_check").fetchall() == [("ok",)]
            return not (is_sound and drafts and all(map(self.has, drafts)))
        return True

    def _draft_file(self, draft: str) -> Path:
        return self._run / f"{draft}.draft"


def _planner(options: _Options) -> str:
    return f"the model {options.model}" if options.model else "no model"


def _discard(directory: Path, state: Path) -> None:
    """Delete a folder. It is renamed first, so that a crash cannot leave half of it in use."""
    trash = state / "trash"
    shutil.rmtree(trash, ignore_errors=True)
    directory.rename(trash)
    shutil.rmtree(trash)


@contextmanager
def exclusive(folder: Folder) -> Iterator[None]:
    """One process at a time builds or decides. The lock ends with its process."""
    lock = FileLock(folder.make_state() / "build.lock", timeout=_LOCK_SECONDS)
    try:
        lock.acquire()
    except Timeout:
        raise SpecgenError(
            "busy", "another process is building this domain.", str(folder.root)
        ) from None
    try:
        yield
    finally:
        lock.release()
