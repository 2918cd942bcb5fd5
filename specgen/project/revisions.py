"""A spec from wherever it is kept: a file, a domain's folder, or a git revision."""

import shutil
import subprocess
import tempfile
from dataclasses import replace
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.project.folder import Folder
from specgen.project.storage import built_spec, read_spec
from specgen.spec.reports.diff import Change
from specgen.spec.reports.diff import diff as diff_specs
from specgen.spec.spec import Spec


def diff(old: str, new: str, domain: Path | None = None) -> list[Change]:
    """The changes between two specs, each given as a file, a domain's folder or a git revision."""
    return diff_specs(*read_versions(old, new, domain))


def read_versions(old: str, new: str, domain: Path | None) -> tuple[Spec, Spec]:
    """Read both specs. A revision's folder is `domain`, the other side's, or the current one."""
    paths = [Path(side) for side in (old, new) if Path(side).exists()]
    place = domain or (paths[0] if paths else Path())
    file = place / "spec.yaml" if place.is_dir() else place
    return _read(old, file), _read(new, file)


def _read(side: str, file: Path) -> Spec:
    path = Path(side)
    if path.is_dir():
        return built_spec(Folder.open(path))
    return read_spec(path) if path.exists() else _at_revision(side, file)


def _at_revision(revision: str, file: Path) -> Spec:
    def git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["git", "-C", file.parent, *arguments], capture_output=True)

    unknown = "this is not a file, a folder or a git revision."
    if not shutil.which("git"):
        raise SpecgenError("no-spec", unknown, revision, "git is not installed.")
    found = git("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{tree}}")
    if found.returncode:
        raise SpecgenError(
            "no-spec", unknown, revision, found.stderr.decode(errors="replace").strip()
        )
    shown = git("cat-file", "blob", f"{found.stdout.decode().strip()}:./{file.name}")
    if shown.returncode:
        hint = "Name the domain's folder with --dir, and commit its spec.yaml."
        raise SpecgenError("no-spec", f"this revision has no {file}.", revision, hint)
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, file.name)
        copy.write_bytes(shown.stdout)
        try:
            return read_spec(copy)
        except SpecgenError as error:
            where = error.diagnostic.where.replace(str(copy), f"{revision}:{file}")
            raise SpecgenError.of(replace(error.diagnostic, where=where)) from None
