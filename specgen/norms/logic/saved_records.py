"""Reading a record that was kept under .specgen/norms/."""

from pathlib import Path
from typing import TypeVar

from specgen.files.yaml_files import load_yaml
from specgen.project.storage import require_format
from specgen.records import Record

Kept = TypeVar("Kept", bound=Record)


def read_kept(path: Path, shape: type[Kept]) -> Kept:
    """The default of the shape's `format` is the newest that can be read."""
    document = load_yaml(path)
    if isinstance(document.data, dict):
        known = shape.model_fields["format"].default
        require_format(document.data.get("format"), known, document.where("format"))
    return document.validate(shape)
