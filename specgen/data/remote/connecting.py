"""Finding a source's back end, checking its settings, and connecting to it."""

import specgen.data.remote.backends  # noqa: F401
from specgen.data.remote.backend import Backend
from specgen.diagnostics import SpecgenError, suggest
from specgen.files.yaml_files import load_yaml
from specgen.project.folder import Folder
from specgen.project.settings import Settings


def check_sources(folder: Folder) -> None:
    """Validate each source in domain.yaml against the settings of its back end."""
    document = load_yaml(folder.settings_file)
    for name, source in folder.settings.sources.items():
        if source.kind not in Backend.kinds:
            message = f"sources.{name}.kind is not a known kind of source."
            where = document.where("sources", name, "kind")
            raise SpecgenError("bad-value", message, where, suggest(source.kind, Backend.kinds))
        document.validate(Backend.kinds[source.kind].settings_type, "sources", name)
        own = [t for t, its in folder.settings.tables.items() if its.source.split(":")[0] == name]
        if unknown := next((table for table in source.skip_columns if table not in own), None):
            where = document.where("sources", name, "skip_columns", unknown)
            message = f"{unknown} is not a table of the source {name}."
            raise SpecgenError("bad-value", message, where, suggest(unknown, own))


def connect(name: str, settings: Settings) -> Backend:
    source = settings.sources[name]
    backend = Backend.kinds[source.kind]
    own_settings = backend.settings_type.model_validate(source.model_dump())
    connected = backend(name, own_settings, settings.limits.seconds)
    connected.use_timezone(settings.timezone)
    return connected
