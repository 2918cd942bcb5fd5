"""What the last finished build started from and left, so that the next does only what changed.

It is a cache. Without it, a build runs every plan again and comes to the same end.
"""

from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from specgen.data.schema.declarations import schema_files
from specgen.files.text_files import write_atomically
from specgen.project.folder import Folder
from specgen.project.manifest import read_manifest
from specgen.records import Record
from specgen.resources import bundled
from specgen.text.names import digest


class Inputs(Record):
    ground: str
    """All that a plan's result depends on, specgen itself included."""
    seeds: str

    @classmethod
    def of(cls, folder: Folder, model: str | None) -> "Inputs":
        own = [Path(__file__).parents[1], bundled("templates"), bundled("prolog")]
        files = [file for root in own for file in Folder(root, folder.settings).files("")]
        files += schema_files(folder)
        for name in ("data", "docs", "tools", "rules", "norms", "templates"):
            files += folder.files(name)
        today = str(folder.settings.current_date())
        beside = (
            p for p in sorted(folder.root.iterdir()) if p.name.lower().startswith("questions")
        )
        return cls(
            ground=digest(folder.stamps([folder.settings_file, *files]), today, model),
            seeds=digest(folder.stamps(beside)),
        )


class Finished(Record):
    inputs: Inputs
    outputs: str
    expand: int
    warnings: list[str]


def note_finished(folder: Folder, inputs: Inputs, expand: int, warnings: list[str]) -> None:
    finished = Finished(inputs=inputs, outputs=_outputs(folder), expand=expand, warnings=warnings)
    write_atomically(folder.state / "finished.json", finished.model_dump_json())


def last_finished(folder: Folder) -> Finished | None:
    """None if anything that it wrote has been touched since."""
    with suppress(OSError, ValidationError):
        finished = Finished.model_validate_json((folder.state / "finished.json").read_bytes())
        return finished if finished.outputs == _outputs(folder) else None
    return None


def _outputs(folder: Folder) -> str:
    generated = [folder.output / name for name in read_manifest(folder.output).files]
    return digest(folder.stamps([folder.spec_file, *generated]))
