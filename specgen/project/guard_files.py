"""The team's files that a guard rests on, and whether they are as they were."""

from collections.abc import Iterable
from pathlib import Path

from specgen.files.text_files import read_text
from specgen.spec.guards import Guard
from specgen.text.names import digest


def file_digests(root: Path, paths: Iterable[str]) -> dict[str, str]:
    """The digest of each of these files that exists."""
    return {path: digest(read_text(root / path)) for path in paths if (root / path).is_file()}


def changed_files(root: Path, guard: Guard) -> list[str]:
    """Those that were edited or removed, and a new file that overrides a model's draft."""
    paths = sorted({guard.file, *guard.files})
    current = file_digests(root, paths)
    return [path for path in paths if current.get(path) != guard.files.get(path)]
