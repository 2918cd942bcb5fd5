"""A person's own changes to a domain's files. Each is tried on a copy first, and can be undone."""

import hashlib
import secrets
import shutil
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeAlias

from filelock import FileLock
from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import write_atomically, writing
from specgen.project.folder import Folder, files_under
from specgen.records import Record

Changes: TypeAlias = Mapping[str, bytes | None]
"""Each file's new content, by its path in the domain. None removes the file."""
_MOST_KEPT = 20


class Edit(Record):
    id: str
    title: str
    by: str
    left: dict[str, str]
    """The hash of each file as the edit left it."""


class _History(Record):
    edits: list[Edit] = []


def editing(folder: Folder) -> FileLock:
    """Hold this from reading a file until saving it. `add_seeds` takes the same lock."""
    return FileLock(folder.make_state() / "seeds.lock")


@contextmanager
def trial(folder: Folder, changes: Changes) -> Iterator[Folder]:
    """The domain as it would be with the changes. Its other files are links to the real ones."""
    with tempfile.TemporaryDirectory() as temporary:
        root, real = Path(temporary), folder.root.absolute()
        changed = {Path(name).parts[0] for name in changes}
        for entry in (path for path in real.iterdir() if not path.name.startswith(".")):
            is_opened = entry.name in changed and entry.is_dir()
            for path in map(Path, files_under(entry)) if is_opened else [entry]:
                link = root / path.relative_to(real)
                link.parent.mkdir(parents=True, exist_ok=True)
                link.symlink_to(path)
        for name, content in changes.items():
            (root / name).unlink(missing_ok=True)
            _put(root / name, content)
        try:
            yield Folder.open(root).seen_by(folder.scope)
        except SpecgenError as error:
            found = error.diagnostic
            message, where = (t.replace(f"{root}/", "") for t in (found.message, found.where))
            error.diagnostic = replace(found, message=message, where=where)
            raise


def save(folder: Folder, changes: Changes, title: str, by: str) -> None:
    """Make the changes, and keep what they replace."""
    left = {name: _hash(content) for name, content in changes.items()}
    if all(_hash(_content(folder.root / name)) == hashed for name, hashed in left.items()):
        return
    edit = Edit(id=secrets.token_hex(8), title=title, by=by, left=left)
    for name in changes:
        _put(_home(folder) / edit.id / name, _content(folder.root / name))
    for name, content in changes.items():
        _put(folder.root / name, content)
    _keep(folder, [*history(folder), edit][-_MOST_KEPT:])


def undo(folder: Folder, edit_id: str) -> Edit:
    """Take back the latest edit, unless one of its files has changed again."""
    edits = history(folder)
    if not edits or edits[-1].id != edit_id:
        raise SpecgenError("stale-edit", "That is no longer the last change, so it is not undone.")
    edit = edits[-1]
    for name, hashed in edit.left.items():
        if _hash(_content(folder.root / name)) != hashed:
            raise SpecgenError("stale-edit", "it has changed since, and is left as it is.", name)
    for name in edit.left:
        _put(folder.root / name, _content(_home(folder) / edit.id / name))
    _keep(folder, edits[:-1])
    return edit


def history(folder: Folder) -> list[Edit]:
    with suppress(OSError, ValidationError):
        return _History.model_validate_json((_home(folder) / "history.json").read_bytes()).edits
    return []


def saved_like(path: Path, text: str) -> bytes:
    """The text in UTF-8, with the file's own line endings.

    It has a byte order mark unless the file was plain UTF-8, since a spreadsheet then needs one.
    """
    old = _content(path) or b""
    is_plain = old.decode("utf-8-sig", "ignore").encode() == old
    text = text.replace("\n", "\r\n") if b"\r\n" in old else text
    return text.encode("utf-8" if is_plain else "utf-8-sig")


def _keep(folder: Folder, edits: list[Edit]) -> None:
    write_atomically(_home(folder) / "history.json", _History(edits=edits).model_dump_json())
    kept = {edit.id for edit in edits}
    for path in _home(folder).iterdir():
        if path.is_dir() and path.name not in kept:
            shutil.rmtree(path)


def _home(folder: Folder) -> Path:
    return folder.state / "edits"


def _content(path: Path) -> bytes | None:
    return path.read_bytes() if path.is_file() else None


def _hash(content: bytes | None) -> str:
    return "" if content is None else hashlib.sha256(content).hexdigest()


def _put(path: Path, content: bytes | None) -> None:
    with writing(path):
        if content is None:
            path.unlink(missing_ok=True)
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        partial.write_bytes(content)
        partial.replace(path)
