"""Settling the conflicts that a git merge leaves in the files that specgen writes.

No decision is lost by taking one side of the spec, since a build applies both sides of the log.
"""

import re
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from specgen.files.text_files import read_text, write_atomically
from specgen.project.folder import Folder
from specgen.project.manifest import MANIFEST, Manifest, write_manifest
from specgen.text.english import listed

_MARKER = re.compile(r"([<|=>])\1{6}( .*)?")
_CONFLICT = re.compile(
    r"^<{7} [^\n]*\n(?P<ours>.*?)(^\|{7} .*?)?^={7}\n(?P<theirs>.*?)^>{7} [^\n]*\n?",
    re.MULTILINE | re.DOTALL,
)


def is_marker(line: str) -> bool:
    return bool(_MARKER.fullmatch(line))


def conflicted_files(folder: Folder) -> list[Path]:
    files = folder.review_log, folder.spec_file, folder.output / MANIFEST
    return [file for file in files if file.exists() and b"\n>>>>>>> " in file.read_bytes()]


def settle_conflicts(folder: Folder) -> list[str]:
    """Keep both logs and this branch's spec, and own both sides' outputs. Returns warnings."""
    files = conflicted_files(folder)
    for file in files:
        text = read_text(file)
        if file == folder.review_log:
            write_atomically(file, _CONFLICT.sub(r"\g<ours>\g<theirs>", text))
        elif file == folder.spec_file:
            write_atomically(file, _before_the_merge(file) or _CONFLICT.sub(r"\g<ours>", text))
        else:
            write_manifest(folder.output, Manifest(files=_files_of_either_side(text)))
    names = listed([file.name for file in files]) if files else ""
    return [f"Settled the merge conflict in {names}, with both branches' decisions."] * bool(files)


def _before_the_merge(file: Path) -> str:
    """Git's copy of our side. The file itself also holds the parts of theirs that merged."""
    if not shutil.which("git"):
        return ""
    command = ["git", "-C", str(file.parent), "cat-file", "blob", f":2:./{file.name}"]
    return subprocess.run(command, capture_output=True, encoding="utf-8").stdout


def _files_of_either_side(text: str) -> list[str]:
    files: set[str] = set()
    for side in (r"\g<ours>", r"\g<theirs>"):
        with suppress(ValidationError):
            files |= set(Manifest.model_validate_json(_CONFLICT.sub(side, text)).files)
    return sorted(files)
