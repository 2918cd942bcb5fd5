"""Finding where a domain has drifted from its approved spec. Only caches are written."""

from collections.abc import Iterator

from specgen.data.catalog import Catalog, open_catalog
from specgen.diagnostics import PlanError, SpecgenError
from specgen.emit.output import stale_files
from specgen.planning.bench import Bench
from specgen.project.approved_theories import BROKEN_THEORY
from specgen.project.folder import Folder
from specgen.project.seeds import read_seeds
from specgen.project.storage import built_spec
from specgen.providers.registry import open_providers
from specgen.spec.components import Component, Controller, Model
from specgen.spec.questions import Question
from specgen.spec.reports.diff import Change, column_changes, diff
from specgen.spec.reports.findings import Finding
from specgen.spec.reports.meaning_changes import meaning_changes
from specgen.spec.spec import Spec
from specgen.workflow.build_setup import open_bench
from specgen.workflow.inputs.reconcile import with_inputs
from specgen.workflow.question_status import with_outcome
from specgen.workflow.review.meaning_items import meaning_items
from specgen.workflow.status.guard_drift import broken_guards, changed_guards
from specgen.workflow.workspace import Workspace


def findings(folder: Folder, with_data: bool) -> list[Finding]:
    spec = built_spec(folder)
    causes = [*open_providers(folder).drift(spec), *changed_guards(folder, spec)]
    effects: list[Finding] = []
    if with_data:
        catalog = open_catalog(folder, resample=True)
        causes += _data(spec, catalog)
        with open_bench(folder, catalog) as bench:
            effects += _plans(spec, bench, {q.id for cause in causes for q in cause.questions})
            effects += broken_guards(spec, bench)
            effects += _unbuilt(folder, spec, catalog, bench)
    return [*_stale(folder, spec), *causes, *effects, *_unapproved(folder, spec)]


def _stale(folder: Folder, spec: Spec) -> Iterator[Finding]:
    for path in stale_files(folder, spec):
        yield Finding(code="stale-file", message=f"{path} is not what spec.yaml generates.")


def _data(spec: Spec, catalog: Catalog) -> Iterator[Finding]:
    current = {model.table: model for model in catalog.models}
    for model in spec.models:
        fresh = current.pop(model.table, None)
        if fresh is None:
            if model.source:
                message = f"The table {model.table} has lost its source, {model.source}."
                yield Finding.on_component(spec, model.name, code="table-removed", message=message)
        elif columns := list(column_changes(spec, model, fresh)):
            yield from (_with_cause(change, fresh, catalog) for change in columns)
        elif fresh.content_hash != model.declared:
            changes = diff(
                spec, spec.with_components(fresh.but(name=model.name, meanings=model.meanings))
            )
            said = " ".join(change.message for change in changes)
            message = f"The table {model.table} is not as it was approved. {said}".strip()
            yield Finding.on_component(spec, model.name, code="table-changed", message=message)
    for notice in (notice for notice in catalog.warnings if notice.code == "unfit-values"):
        name = next(model.name for model in spec.models if model.table == notice.table)
        yield Finding.on_component(spec, name, code=notice.code, message=str(notice))
    for fresh in (m for m in current.values() if not spec.rejection(m.content_hash)):
        message = f"The table {fresh.table} is new, in {fresh.source}."
        yield Finding(code="table-added", message=message)


def _with_cause(change: Change, model: Model, catalog: Catalog) -> Finding:
    """Add the reader's notice of the value that has turned a column into text."""
    causes = (
        str(notice)
        for notice in catalog.warnings
        if notice.code == "kept-as-text"
        and (notice.fields["table"], notice.fields["column"]) == (model.table, change.column)
    )
    finding = Finding(**change.model_dump(exclude={"breaking"}))
    return finding.but(message=" ".join([change.message, *causes]))


def _plans(spec: Spec, bench: Bench, explained: set[str]) -> Iterator[Finding]:
    """Run each plan that used to work, and report the failures that no other finding explains."""
    groups: dict[tuple[str, str], list[Question]] = {}
    for question in (q for q in spec.questions if q.plan and q.status != "gap"):
        try:
            now = with_outcome(question, bench.run(spec, question.plan))
        except PlanError as error:
            yield Finding(code="broken-library", message=f"The library does not load: {error}")
            return
        reason = " ".join(now.gaps) or f"It waits for {', '.join(now.waits_for)}."
        if now.is_mismatched:
            problem = "seed-mismatch", f"A seed misses its known answer. {reason}"
        elif question.id not in explained and _has_stopped(question, now):
            problem = "broken-plan", f"A plan no longer runs. {reason}"
        else:
            continue
        groups.setdefault(problem, []).append(question)
    for (code, message), questions in groups.items():
        used = sorted({name for question in questions for name in question.uses})
        yield Finding.on_questions(questions, code=code, message=message, components=used)


def _has_stopped(before: Question, now: Question) -> bool:
    if now.status == "typed":
        return before.status != "typed" or bool(now.gaps and not before.gaps)
    return now.status == "gap"


def _unbuilt(folder: Folder, spec: Spec, catalog: Catalog, bench: Bench) -> Iterator[Finding]:
    """The changes to the glossary and the question files that have not been reviewed yet."""
    seeds = read_seeds(folder.root)
    try:
        coming = with_inputs(spec, folder, seeds, catalog, bench)
    except SpecgenError as error:
        code = BROKEN_THEORY if error.diagnostic.code == BROKEN_THEORY else "broken-glossary"
        yield Finding(code=code, message=str(error))
        return
    yield from _unreviewed_meanings(spec, coming)
    origins, coming_origins = (
        {c.implementation.origin for c in s.controllers} for s in (spec, coming)
    )
    for origin in sorted(coming_origins - origins - {""}):
        yield Finding(code="unreviewed", message=f"No one has approved {origin}.")
    before = {c.name: c.declared for c in spec.controllers if not c.implementation.origin}
    terms = (c for c in coming.controllers if not c.implementation.origin)
    after = {c.name: _declaration(c, spec.component(c.name)) for c in terms}
    for name, said in _differences(before, after):
        message = f"The glossary's entry for {name} {said} since the last build."
        yield Finding.on_component(spec, name, code="unreviewed", message=message)
    before, after = ({q.id: q.declared for q in s.seeds} for s in (spec, coming))
    questions = {question.id: question for question in (*spec.seeds, *coming.seeds)}
    for key, said in _differences(before, after):
        message = f"A seed {said} since the last build."
        yield Finding.on_questions([questions[key]], code="unreviewed", message=message)


def _unreviewed_meanings(spec: Spec, coming: Spec) -> Iterator[Finding]:
    """A mere proposal is no drift, unless approved plans could give wrong numbers without it."""
    approved = {model.table: model for model in spec.models}
    for model in (model for model in coming.models if model.table in approved):
        for change in meaning_changes(approved[model.table], model):
            if change.is_removal or change.is_breaking or change.meaning.declared:
                message = f"No build has reviewed a change of meaning. {change}"
                yield Finding(code="unreviewed", message=message, components=[model.name])


def _declaration(coming: Controller, approved: Component | None) -> str:
    """The columns of its inputs follow the data, whose changes are no edit to the glossary."""
    if approved is None or approved.declared == coming.declared:
        return coming.declared
    columns = {parameter.name: parameter.columns for parameter in approved.inputs}
    inputs = [p.but(columns=columns.get(p.name, p.columns)) for p in coming.inputs]
    return coming.but(inputs=inputs).content_hash


def _differences(before: dict[str, str], after: dict[str, str]) -> Iterator[tuple[str, str]]:
    for key in before | after:
        if key not in after:
            yield key, "was removed"
        elif before.get(key) != after[key]:
            yield key, "has changed" if key in before else "was added"


def _unapproved(folder: Folder, spec: Spec) -> Iterator[Finding]:
    for name in (c.name for c in spec.components if not c.is_approved):
        message = f"No one has approved {name} as spec.yaml now has it."
        yield Finding.on_component(spec, name, code="unreviewed", message=message)
    for item in meaning_items(spec.models):
        yield Finding(code="unreviewed", message=f"No one has answered: {item.title}")
    if edited := [q for q in spec.questions if q.plan and q.status != "gap" and not q.is_approved]:
        message = "No one has approved these plans as spec.yaml now has them."
        yield Finding.on_questions(edited, code="unreviewed", message=message)
    workspace = Workspace.unfinished(folder)
    if workspace and (pause := workspace.waiting()):
        message = f"A build waits for the review of {pause.review.title}."
        yield Finding(code="unreviewed", message=message)
