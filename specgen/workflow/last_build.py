"""What the last finished build started from and left, so that the next does only what changed.

It is a cache. Without it, a build runs every plan again and comes to the same end.
"""

from contextlib import suppress

from pydantic import ValidationError

from specgen.files.text_files import read_text, write_atomically
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.text.names import digest


class Inputs(Record):
    ground: str
    """A hash of everything that a plan's result depends on, including specgen itself."""
    seeds: str
    files: str = ""
    """The fingerprint of the team's other files alone."""

    @classmethod
    def of(cls, folder: Folder, model: str | None) -> "Inputs":
        today = str(folder.settings.current_date())
        return cls(
            ground=digest(fingerprint(folder, *INPUTS, "specgen"), today, model),
            seeds=fingerprint(folder, "seeds"),
            files=fingerprint(folder, *INPUTS),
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
    """The record of the last build, or None if any file that it wrote has changed since."""
    with suppress(OSError, ValidationError):
        finished = Finished.model_validate_json((folder.state / "finished.json").read_bytes())
        return finished if finished.outputs == _outputs(folder) else None
    return None


def _outputs(folder: Folder) -> str:
    # A merge may add decisions to the log and change nothing else.
    log = read_text(folder.review_log) if folder.review_log.exists() else ""
    return digest(fingerprint(folder, "spec", "generated"), log)
