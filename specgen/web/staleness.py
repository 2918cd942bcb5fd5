"""Whether the team's files have changed since the last finished build."""

from specgen.project.added_seeds import seeds_so_far
from specgen.project.fingerprint import INPUTS, fingerprint
from specgen.project.folder import Folder
from specgen.project.storage import read_spec
from specgen.web.seeds import declared
from specgen.workflow.last_build import last_finished


def is_out_of_date(folder: Folder) -> bool:
    """With no record of that build, as in a fresh clone, only the seeds can be compared."""
    if last := last_finished(folder):
        if last.inputs.files not in ("", fingerprint(folder, *INPUTS)):
            return True
        if last.inputs.seeds == fingerprint(folder, "seeds"):
            return False
    if not folder.spec_file.exists():
        return False
    built = {(seed.declared, seed.priority) for seed in read_spec(folder.spec_file).seeds}
    return built != {(declared(seed), seed.priority) for seed in seeds_so_far(folder)}
