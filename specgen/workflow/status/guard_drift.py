"""Where a domain's guards have drifted from its approved spec."""

from collections.abc import Iterator

from specgen.diagnostics import SpecgenError
from specgen.planning.bench import Bench
from specgen.project.folder import Folder
from specgen.project.guard_files import changed_files
from specgen.spec.guards import Guard
from specgen.spec.reports.findings import Finding
from specgen.spec.spec import Spec
from specgen.text.english import listed


def changed_guards(folder: Folder, spec: Spec) -> Iterator[Finding]:
    for guard in spec.guards:
        if changed := changed_files(folder.root, guard):
            problem = f"{listed(changed, 'or')} is not as it was approved"
            yield _finding("guard-changed", guard, problem)
        elif guard.awaits_review:
            yield _finding("unreviewed", guard, "No one has approved its guard as it now is")
    known = {folder.root / guard.file for guard in spec.guards}
    rejected = {rejection.subject for rejection in spec.rejections}
    for path in folder.files("guards"):
        if path not in known and path.stem not in rejected:
            yield Finding(code="unreviewed", message=f"No one has approved guards/{path.name}.")


def broken_guards(spec: Spec, bench: Bench) -> Iterator[Finding]:
    """The guards whose plans no longer fit the data."""
    guards = [g for g in spec.guards if g.is_approved and not changed_files(bench.folder.root, g)]
    if not guards:
        return
    from specgen.norms.guards.checking import checked
    from specgen.norms.logic.reasoner import Reasoner

    with Reasoner() as reasoner:
        for guard in guards:
            try:
                checked(bench.folder, bench, reasoner, spec, guard)
            except SpecgenError as error:
                message = f"The guard of {guard.action} no longer passes its checks. {error}"
                yield Finding(code="broken-guard", message=message, components=[guard.action])


def _finding(code: str, guard: Guard, problem: str) -> Finding:
    message = f"{problem}, so {guard.action} is refused."
    return Finding(code=code, message=message, components=[guard.action])
