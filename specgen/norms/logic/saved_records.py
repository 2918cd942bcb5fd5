"""Reading a record that was saved under .specgen/norms/."""

from pathlib import Path
from typing import TypeVar

from specgen.diagnostics import SpecgenError
from specgen.files.yaml_files import load_yaml
from specgen.project.storage import require_format
from specgen.records import Record

Saved = TypeVar("Saved", bound=Record)


def read_saved(path: Path, shape: type[Saved]) -> Saved:
    """Read a record, refusing a format newer than the default of its `format` field."""
    document = load_yaml(path)
    if isinstance(document.data, dict):
        known = shape.model_fields["format"].default
        require_format(document.data.get("format"), known, document.where("format"))
    return document.validate(shape)


def read_cached(path: Path, shape: type[Saved]) -> Saved | None:
    """A record that can be made again. None if it is gone or damaged."""
    try:
        return read_saved(path, shape)
    except SpecgenError:
        return None
