"""Opening what the last build generated, and refusing it if it is out of date."""

from specgen.apis.team_settings import has_other_ownership
from specgen.data.catalog import Catalog, open_catalog
from specgen.diagnostics import SpecgenError
from specgen.engine.process import Child
from specgen.files.text_files import read_text
from specgen.planning.bench import Bench
from specgen.project.folder import Folder
from specgen.project.manifest import LIBRARY, read_manifest
from specgen.project.storage import built_spec, spec_digest
from specgen.spec.spec import Spec


def open_built(folder: Folder, worker: Child | None = None) -> tuple[Spec, Bench]:
    """The approved spec, and a bench that runs plans against the generated library."""
    spec = built_spec(folder)
    if read_manifest(folder.output).spec != spec_digest(spec):
        message = "the generated files are missing, or older than spec.yaml."
        raise SpecgenError("stale", message, str(folder.output), _rebuild_hint(folder))
    library = read_text(folder.output / LIBRARY)
    catalog = open_catalog(folder)
    _require_approved_scopes(folder, spec, catalog)
    return spec, Bench(folder, catalog, lambda _: library, worker)


def _require_approved_scopes(folder: Folder, spec: Spec, catalog: Catalog) -> None:
    """A spec built before a scope was added lists everyone's values. Removing one needs review."""
    approved = {model.table: model.scope for model in spec.models}
    for model in (m for m in catalog.models if approved.get(m.table, m.scope) != m.scope):
        message = f"the scope of {model.table} is not the one that was approved."
        raise SpecgenError("stale", message, str(folder.settings_file), _rebuild_hint(folder))
    for name, operation in ((c.name, c.operation) for c in spec.components if c.operation):
        settings = folder.settings.apis.get(operation.api)
        if settings and has_other_ownership(operation, settings):
            message = f"the ownership of {name} is not the one that was approved."
            raise SpecgenError("stale", message, str(folder.settings_file), _rebuild_hint(folder))


def _rebuild_hint(folder: Folder) -> str:
    return f"Run: specgen build {folder.root}"
