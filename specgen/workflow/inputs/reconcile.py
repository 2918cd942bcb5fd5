"""Bringing the approved spec up to date with the team's files. What has not changed stays."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from specgen.data.catalog import Catalog
from specgen.diagnostics import PlanError, SpecgenError
from specgen.files.yaml_files import load_yaml
from specgen.planning.bench import Bench
from specgen.planning.glossary import controller_for
from specgen.project.folder import Folder
from specgen.project.seeds import Seed
from specgen.spec.components import Component, Model
from specgen.spec.implementations import Python
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.views import STANDARD_VIEWS
from specgen.text.names import digest, identifier
from specgen.workflow.inputs.codes import documented_codes
from specgen.workflow.inputs.meanings import with_current_meanings
from specgen.workflow.inputs.scopes import without_values_from_rows

_MOST_FACTS = 1000
_MOST_ARGUMENTS = 1024  # of a predicate in SWI-Prolog


def with_inputs(
    old: Spec, folder: Folder, seeds: Sequence[Seed], catalog: Catalog, bench: Bench
) -> Spec:
    settings = folder.settings
    spec = old.but(name=settings.name or old.name, description=settings.description.strip())
    spec = spec.but(seed_scope=folder.scope)
    spec = spec.but(components=[], facts=[], domains=[]).with_components(
        *_models(old, catalog.models)
    )
    for component in _glossary(old, spec, folder, bench):
        spec = spec.with_components(component)
    provided = bench.engine.providers.declared(spec, bench.engine.reserved_names)
    spec = spec.with_components(*filter(None, (_declared(old, fresh) for fresh in provided)))
    proposed = [c for c in old.components if not c.declared and not spec.component(c.name)]
    spec = spec.with_components(*(c for c in proposed if not _is_read_from_data(c)))
    spec = with_current_meanings(spec, old, catalog, settings)
    spec = _with_facts(with_views(spec), catalog, bench.engine.reserved_names)
    spec = spec.but(apis=bench.engine.operations(spec).apis)
    if spec.operations or settings.apis:
        spec = bench.engine.operations(spec).refreshed(spec)
    codes = documented_codes(folder.files("docs"), bench.values)
    spec = spec.but(codes={p: c for p, c in codes.items() if p.split(".")[0] not in spec.scopes})
    spec = spec.but(questions=[]).with_questions(*_questions(old, seeds))
    return spec if spec.scopes == old.scopes else without_values_from_rows(spec, bench)


def with_views(spec: Spec) -> Spec:
    """Offer the planners every view. Those that no plan takes are pruned again."""
    offered = (v for v in STANDARD_VIEWS.values() if not spec.rejection(v.content_hash))
    return spec.with_components(*(view for view in offered if not spec.component(view.name)))


def _with_facts(spec: Spec, catalog: Catalog, reserved: Collection[str]) -> Spec:
    def free(names: Iterable[str]) -> list[str]:
        return sorted({n for n in names if n == identifier(n) and n not in reserved})

    small = [
        m for m in spec.models if _is_read_from_data(m) and catalog.rows[m.table] <= _MOST_FACTS
    ]
    facts = free(model.table for model in small if len(model.columns) <= _MOST_ARGUMENTS)
    columns = [c for m in small for c in m.columns if c.type == "text" or c.name in m.key]
    return spec.but(
        facts=facts, domains=[n for n in free(c.name for c in columns) if n not in facts]
    )


def _declared(old: Spec, fresh: Component) -> Component | None:
    """Keep a reviewer's edits and approval until the component's declaration changes."""
    if old.rejection(fresh.content_hash):
        return None
    known = old.component(fresh.name)
    if known is None or known.declared != fresh.content_hash:
        return fresh.but(declared=fresh.content_hash)
    if isinstance(known, Model) and isinstance(fresh, Model):
        observed = {(join.column, join.table, join.to): join for join in fresh.joins}
        joins = [observed.get((join.column, join.table, join.to), join) for join in known.joins]
        return known.but(columns=fresh.columns, joins=joins, scope=fresh.scope)
    return known


def _is_read_from_data(component: Component) -> bool:
    return isinstance(component, Model) and component.implementation.kind == "table"


def _models(old: Spec, models: Sequence[Model]) -> Iterator[Component]:
    yield from filter(None, (_declared(old, model) for model in models))
    tables = {model.table for model in models}
    for model in (m for m in old.models if m.table not in tables):
        # A table that plans still need outlives its file, as a skeleton.
        if model.is_skeleton or old.users(model.name):
            yield model.but(implementation=Python(), declared="")


def _glossary(old: Spec, spec: Spec, folder: Folder, bench: Bench) -> Iterator[Component]:
    for term, entry in folder.settings.glossary.items():
        try:
            controller = controller_for(term, entry, spec, bench)
        except PlanError as error:
            where = load_yaml(folder.settings_file).where("glossary", term)
            problem = error.diagnostic
            raise SpecgenError(
                problem.code, f"{term}: {problem.message}", where, problem.hint
            ) from None
        if controller and (declared := _declared(old, controller)):
            spec = spec.with_components(declared)
            yield declared


def _questions(old: Spec, seeds: Sequence[Seed]) -> Iterator[Question]:
    known = {question.id: question for question in old.seeds}
    seed_ids = {seed.id for seed in seeds}
    for seed in seeds:
        declared = digest(seed.question, seed.answer, seed.plan)
        question = known.get(seed.id)
        if question is None or question.text != seed.question:
            question = Question(id=seed.id, text=seed.question, origin="seed", status="gap")
        else:
            expanded = [q for q in old.family(seed.id) if q.id not in seed_ids]
            question = question if question.declared == declared else question.but(planner=None)
            yield from (question, *expanded)
        yield question.but(
            declared=declared, answer=seed.answer, priority=seed.priority, owner=seed.owner
        )
