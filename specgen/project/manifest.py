"""The names in the generated folder that other parts rely on, and its manifest."""

from pathlib import Path, PurePosixPath

from pydantic import ValidationError

from specgen.files.text_files import write_atomically
from specgen.records import Record

LIBRARY = "library.pl"
PLANNER_PROMPT = "planner_prompt.md"
GRAPH = "mvc.dot"
PICTURE = "mvc.svg"
MANIFEST = "manifest.json"


class Manifest(Record):
    spec: str = ""
    """The hash of the spec that every file was generated from."""
    files: list[str] = []


def read_manifest(output: Path) -> Manifest:
    try:
        manifest = Manifest.model_validate_json((output / MANIFEST).read_bytes())
    except (OSError, ValidationError):
        return Manifest()
    inside = [name for name in manifest.files if not {"/", ".."} & set(PurePosixPath(name).parts)]
    return manifest.but(files=inside)


def write_manifest(output: Path, manifest: Manifest) -> None:
    write_atomically(output / MANIFEST, manifest.model_dump_json(indent=2) + "\n")
