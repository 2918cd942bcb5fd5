"""Where a domain stands."""

from collections.abc import Iterator, Sequence

from specgen.llm.usage import Usage
from specgen.project.added_seeds import seeds_so_far
from specgen.project.folder import Folder
from specgen.project.storage import read_spec
from specgen.providers.registry import open_providers
from specgen.records import Record
from specgen.spec.migrations import FORMAT
from specgen.spec.questions import Question
from specgen.spec.reports.conflicts import conflicts
from specgen.spec.reports.coverage import Coverage, coverage
from specgen.spec.reports.effort import BuildStep, build_order, headline, weight
from specgen.spec.reports.evidence import Evidence, evidence
from specgen.spec.reports.needed import needed
from specgen.spec.spec import Spec
from specgen.text.english import counted
from specgen.workflow.review.reviews import Review
from specgen.workflow.workspace import Workspace


class QuestionStatus(Record):
    id: str
    text: str
    origin: str
    status: str
    gaps: list[str]
    waits_for: list[str]


class ComponentStatus(Record):
    name: str
    kind: str
    unimplemented: bool
    needed: bool = True
    """A plan calls it, or something needed uses it. Otherwise it is merely available."""
    needed_by: int
    questions: list[str] = []
    """The ids of those that fail without it."""


class Status(Record):
    waiting: Review | None
    questions: list[QuestionStatus]
    components: list[ComponentStatus]
    warnings: list[str]
    evidence: Evidence | None = None
    build_order: list[BuildStep] = []
    coverage: Coverage | None = None
    tasks: list[str] = []
    """The signature of each task tool."""
    usage: Usage = Usage()
    """The model calls of the `build` that returned this."""

    @property
    def build_summary(self) -> str:
        """How many skeletons there are to write, and which to write first."""
        return headline(self.build_order) if self.build_order else ""


def current_spec(folder: Folder) -> tuple[Spec, bool]:
    """The unfinished build's draft if there is one, and whether this is the approved spec."""
    workspace = Workspace.unfinished(folder)
    if workspace and (pause := workspace.last_pause()):
        return workspace.load(pause.draft), False
    if folder.spec_file.exists():
        return read_spec(folder.spec_file), True
    return _unbuilt(folder), False


def is_built(folder: Folder) -> bool:
    """Whether any build has finished, or has got as far as a review."""
    workspace = Workspace.unfinished(folder)
    return folder.spec_file.exists() or bool(workspace and workspace.last_pause())


def status(folder: Folder, warnings: Sequence[str] = ()) -> Status:
    spec, is_approved = current_spec(folder)
    providers = open_providers(folder)
    drift = [finding.message for finding in providers.drift(spec)]
    notes = [*_what_is_lacking(spec), *drift] * is_approved
    workspace = Workspace.unfinished(folder)
    waiting = workspace.waiting() if workspace else None
    missing = providers.unready(c for c in spec.components if c.is_skeleton)
    written = {c.name for c in spec.components} - set(missing)
    needed_names = needed(spec)
    return Status(
        waiting=waiting.review if waiting else None,
        questions=[
            QuestionStatus(**q.model_dump(include=set(QuestionStatus.model_fields)))
            for q in spec.questions
        ],
        components=[
            ComponentStatus(
                name=c.name,
                kind=c.kind,
                unimplemented=c.name in missing,
                needed=c.name in needed_names,
                needed_by=len(users := spec.users(c.name)),
                questions=[question.id for question in users],
            )
            for c in spec.components
        ],
        warnings=[*warnings, *notes],
        evidence=evidence(spec) if spec.components else None,
        build_order=build_order(spec, written),
        coverage=coverage(spec, written),
        tasks=[task.signature for task in spec.tasks],
    )


def _unbuilt(folder: Folder) -> Spec:
    questions = [
        Question(
            id=seed.id, text=seed.question, origin="seed", status="gap", gaps=["Not built yet."]
        )
        for seed in seeds_so_far(folder)
    ]
    return Spec(format=FORMAT, name="", questions=questions)


def _what_is_lacking(spec: Spec) -> Iterator[str]:
    if not spec.models and not spec.apis:
        yield "There are no tables. Put some in data/, or name a --model to propose them."
    if spec.is_scoped and spec.seed_scope is None:
        yield (
            "Plans that read a scoped table were checked and not run, and seeds can name none of"
            " its values. Set seed_scope in domain.yaml to the scope that the seeds are about."
        )
    if private := [seed for seed in spec.seeds if seed.is_private]:
        yield (
            f"A value of a scoped table is named by {counted(len(private), 'seed')}, such as"
            f' "{private[0].text}". No prompt shows those, but spec.yaml and generated/ do.'
        )
    wanted = spec.expand * len(spec.seeds)
    found = len(spec.questions) - len(spec.seeds)
    if found < wanted and (found or spec.models):  # With no model, questions grow from tables.
        yield f"Expansion kept {counted(found, 'distinct question')} of the {wanted:,} asked for."
    yield from map(str, conflicts(spec))
    for term in (c for c in spec.controllers if c.declared not in ("", c.content_hash)):
        yield (
            f"{term.name} was edited in review or in spec.yaml. That holds until its entry in the"
            " glossary changes, so copy the edit there."
        )
    for seed in (seed for seed in spec.seeds if weight(seed.priority) is None):
        yield f'The priority {seed.priority} of "{seed.text}" is not understood, and counts as 1.'
