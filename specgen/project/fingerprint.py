"""A fingerprint of a domain's files, which changes when one is added, changed or removed.

It is made from each file's path, size and modification time, so no file is read.
"""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from specgen.project.folder import Folder, files_under
from specgen.project.manifest import LIBRARY, read_manifest
from specgen.resources import bundled
from specgen.text.names import digest

Part = Callable[[Folder], Iterable[str | Path]]
"""Lists a domain's files of one kind."""
Stamps = list[tuple[str, int, int]]


def _subfolder(name: str) -> Part:
    return lambda folder: files_under(f"{folder.root}/{name}")


def _top_level(prefix: str) -> Part:
    return lambda folder: sorted(
        f"{folder.root}/{name}"
        for name in os.listdir(folder.root)  # noqa: PTH208 (each request does this)
        if name.lower().startswith(prefix)
    )


def _apis(folder: Folder) -> Iterator[str | Path]:
    """Each description, and the source of any module that is in the domain's folder."""
    for api, settings in folder.settings.apis.items():
        yield folder.description_of(api)
        if package := settings.python.partition(".")[0]:
            yield folder.root / f"{package}.py"
            yield from sorted((folder.root / package).rglob("*.py"))


def _generated(folder: Folder) -> list[Path]:
    return [folder.output / name for name in read_manifest(folder.output).files]


def _specgen(_: Folder) -> list[str]:
    roots = Path(__file__).parents[1], bundled("templates"), bundled("prolog")
    return [file for root in roots for file in files_under(root)]


# What the team writes, other than its seeds. Plans and answers can depend on any of these, so a
# new kind of input needs only a line here.
_INPUTS: dict[str, Part] = {
    "settings": lambda folder: [folder.settings_file],
    "schema": _top_level("schema."),
    "data": _subfolder("data"),
    "apis": _apis,
    "docs": _subfolder("docs"),
    "tools": _subfolder("tools"),
    "rules": _subfolder("rules"),
    "norms": _subfolder("norms"),
    "guards": _subfolder("guards"),
    "templates": _subfolder("templates"),
}
INPUTS = tuple(_INPUTS)

_PARTS: dict[str, Part] = _INPUTS | {
    "seeds": _top_level("questions"),
    "spec": lambda folder: [folder.spec_file],
    "library": lambda folder: [f"{folder.output}/{LIBRARY}"],
    "generated": _generated,
    "sampling": lambda folder: [folder.sampling_stamp],
    "specgen": _specgen,
}


def fingerprint(folder: Folder, *parts: str) -> str:
    """The fingerprint of the named parts. It stays the same when the domain's folder is moved."""
    return digest(stamps(folder, *parts))


def stamps(folder: Folder, *parts: str) -> Stamps:
    """What a fingerprint is made from. Within one process, comparing these is quicker."""
    root, found = f"{folder.root}/", []
    for part in parts:
        for path in _PARTS[part](folder):
            try:
                status = os.stat(path)  # noqa: PTH116 (making a Path takes longer than the call)
            except (FileNotFoundError, NotADirectoryError):
                continue  # A file may be optional, a broken link, or deleted since it was listed.
            found.append((str(path).removeprefix(root), status.st_size, status.st_mtime_ns))
    return found
