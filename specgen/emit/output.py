"""Writing the generated folder. Only what the manifest lists is ever replaced or deleted."""

import os
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.emit.graph_picture import draw
from specgen.emit.render import render
from specgen.files.text_files import write_atomically
from specgen.project.folder import Folder
from specgen.project.manifest import GRAPH, PICTURE, Manifest, read_manifest, write_manifest
from specgen.project.storage import spec_digest, spec_text
from specgen.project.templates import Templates
from specgen.resources import DOT
from specgen.spec.spec import Spec


def write(folder: Folder, spec: Spec) -> list[str]:
    """Write spec.yaml and everything generated from it. Returns warnings."""
    files, warnings = _rendered(folder, spec), []
    if picture := draw(files[GRAPH]):
        files[PICTURE] = picture
    else:
        reason = "Graphviz could not draw it." if DOT.path else DOT.missing()
        warnings.append(f"{PICTURE} was not written. {reason}")
    output = folder.output
    owned = set(read_manifest(output).files)
    for path in sorted(files.keys() - owned):
        if (output / path).exists() and (output / path).read_bytes() != files[path].encode():
            hint = "Move it, or set another `output:` in domain.yaml."
            raise SpecgenError(
                "not-ours", "specgen did not write this file.", str(output / path), hint
            )

    write_atomically(folder.spec_file, spec_text(spec))
    # List the files first and name the spec last, so that an interrupted write is detected.
    write_manifest(output, Manifest(files=sorted(owned | files.keys())))
    for path, text in files.items():
        write_atomically(output / path, text)
    for path in owned - files.keys():
        (output / path).unlink(missing_ok=True)
    write_manifest(output, Manifest(spec=spec_digest(spec), files=sorted(files)))
    return warnings


def stale_files(folder: Folder, spec: Spec) -> list[Path]:
    """The generated files that differ from what the spec renders to.

    The picture is left out: its bytes depend on the version of Graphviz.
    """
    files = _rendered(folder, spec)
    left_over = set(read_manifest(folder.output).files) - {*files, PICTURE}
    changed = {path for path, text in files.items() if not _holds(folder.output / path, text)}
    return [folder.output / path for path in sorted(changed | left_over)]


def _rendered(folder: Folder, spec: Spec) -> dict[str, str]:
    back = Path(os.path.relpath(folder.root.resolve(), folder.output.resolve())).as_posix()
    return render(spec, Templates(folder.templates), back)


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes() == text.encode()
