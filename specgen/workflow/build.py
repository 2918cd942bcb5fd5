"""A build, which runs the workflow unless nothing has changed since the last one."""

from collections.abc import Callable

from specgen.apis.tool_lists import refresh_tool_lists
from specgen.llm.usage import Meter
from specgen.project.folder import Folder
from specgen.project.seeds import read_seeds
from specgen.workflow.last_build import Inputs, last_finished, note_finished
from specgen.workflow.progress import Progress
from specgen.workflow.review.reviews import Reviewer
from specgen.workflow.tracing import tracing_build
from specgen.workflow.workspace import BuildRequest, Workspace, exclusive


def build(
    folder: Folder,
    request: BuildRequest,
    reviewer: Reviewer | None,
    report: Callable[[Progress], None],
    meter: Meter,
) -> list[str]:
    """Go as far as the reviews allow. Returns warnings."""
    left_out = refresh_tool_lists(folder)
    inputs = Inputs.of(folder, request.model)
    # The fingerprint cannot show whether a remote table or a service has changed.
    last = None if folder.settings.sources or folder.settings.apis else last_finished(folder)
    is_unchanged = last and last.inputs == inputs and request.expand in (None, last.expand)
    if last and is_unchanged and not Workspace.unfinished(folder):
        return last.warnings
    from specgen.workflow.runner import run_workflow  # slow to import

    seeds = read_seeds(folder.root, left_out.append)
    with exclusive(folder), tracing_build():
        is_same_ground = bool(last and last.inputs.ground == inputs.ground)
        warnings, grown = run_workflow(
            folder, seeds, request, reviewer, report, is_same_ground, meter
        )
        warnings = [*left_out, *warnings]
        if grown is not None:
            note_finished(folder, inputs, grown, warnings)
    return warnings
