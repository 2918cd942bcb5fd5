"""The approved models of a domain's tables, which the reading of its files has to respect."""

from contextlib import suppress

from specgen.diagnostics import SpecgenError
from specgen.project.folder import Folder
from specgen.spec.components import Model


def approved_models(folder: Folder) -> dict[str, Model]:
    """By table, those that are read from files. A faulty spec is reported by whatever needs it."""
    from specgen.project.storage import read_spec  # a worker imports the catalog, and not this

    if folder.spec_file.exists():
        with suppress(SpecgenError):
            models = read_spec(folder.spec_file).models
            return {model.table: model for model in models if model.source and not model.is_remote}
    return {}


def outline(model: Model | None) -> list[str]:
    """All of an approved model that bears on how its table is read and joined."""
    if model is None:
        return []
    columns = [f"{c.name} {c.label} {c.type} {c.percent} {c.empty}" for c in model.columns]
    return [*columns, *model.key, *(f"{join.column} {join.table}" for join in model.joins)]
