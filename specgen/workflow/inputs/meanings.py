"""Bringing the models' meanings up to date. An approval and a rejection both last."""

from specgen.data.catalog import Catalog
from specgen.data.schema.declarations import Declaration, table_name
from specgen.project.settings import Settings
from specgen.project.table_settings import TableSettings
from specgen.spec.components import Model
from specgen.spec.meanings import AnyMeaning, Key, Reference, Role, Unit
from specgen.spec.spec import Spec


def with_current_meanings(spec: Spec, old: Spec, catalog: Catalog, settings: Settings) -> Spec:
    before = {model.table: model.meanings for model in old.models}
    found = {model.table: model.meanings for model in catalog.models}
    stated = {
        table_name(label): Declaration.of("", own).settings
        for label, own in settings.tables.items()
    }
    models = []
    for model in spec.models:
        table = model.table
        fresh = [m for m in found.get(table, []) if not spec.rejection(m.content_hash(table))]
        meanings = _merged(model, before.get(table, []), fresh, stated.get(table, TableSettings()))
        models.append(model.but(meanings=[m for m in meanings if _fits(m, model, spec)]))
    return spec.with_components(*models)


def without_proposed_meanings(catalog: Catalog) -> Catalog:
    models = [m.but(meanings=[own for own in m.meanings if own.declared]) for m in catalog.models]
    return catalog.but(models=models)


def _merged(
    model: Model, before: list[AnyMeaning], fresh: list[AnyMeaning], stated: TableSettings
) -> list[AnyMeaning]:
    """An approved proposal stays when newer rows no longer suggest it, until the team says so."""
    table = model.table
    approvals = {meaning.content_hash(table): meaning.approval for meaning in before}
    taken = {meaning.slot for meaning in fresh}
    kept = [
        m.but(optional=True) if isinstance(m, Reference) else m
        for m in before
        if not (m.declared or m.slot in taken or _is_overruled(m, model, stated))
    ]
    return [*(m.but(approval=approvals.get(m.content_hash(table))) for m in fresh), *kept]


def _is_overruled(meaning: AnyMeaning, model: Model, stated: TableSettings) -> bool:
    if isinstance(meaning, Role | Reference) and stated.unjoined & {*meaning.columns}:
        return True
    if isinstance(meaning, Reference):
        is_joined = any([join.column] == meaning.by for join in model.joins)
        return is_joined or meaning.table in map(table_name, stated.joins)
    # A key is a fact about the rows, so it goes when they no longer show it.
    return isinstance(meaning, Key) or meaning.kind in stated.stated_kinds


def _fits(meaning: AnyMeaning, model: Model, spec: Spec) -> bool:
    """Whether every column that it names is still there."""
    needed = {(model.table, name) for name in meaning.columns}
    if isinstance(meaning, Reference):
        needed |= {(meaning.table, name) for name in meaning.to}
        targets = (m.column(meaning.to[0]) for m in spec.models if m.table == meaning.table)
        if meaning.join and not any(target and target.unique for target in targets):
            return False
    if isinstance(meaning, Role):
        needed |= {(meaning.table, meaning.to)}
    if isinstance(meaning, Unit) and meaning.via:
        needed |= {(meaning.via.table, meaning.via.to), (meaning.via.table, meaning.unit)}
    return needed <= {(m.table, column.name) for m in spec.models for column in m.columns}
