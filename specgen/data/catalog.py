"""A domain's data as one DuckDB file and its models, rebuilt only when a file changes."""

import shutil
import uuid
from pathlib import Path

from filelock import FileLock

from specgen.data.remote.tables import RemoteTable
from specgen.files.text_files import write_atomically, writing
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.spec.components import Model
from specgen.text.names import digest

# Part of the cache's key: raise it when reading, profiling or DuckDB's storage changes.
_LAYOUT = 8


class Catalog(Record):
    database: Path
    models: list[Model]
    """With them, the tables that are only declared: those have no source, and no `rows`."""
    rows: dict[str, int]
    """For a remote table, those of its sample."""
    remote: dict[str, RemoteTable]
    warnings: list[str]


def schema_files(folder: Folder) -> list[Path]:
    candidates = [*sorted(folder.root.glob("schema.*")), *folder.files("data")]
    return [path for path in candidates if path.suffix.lower() in (".sql", ".ddl")]


def sampling_stamp(folder: Folder) -> Path:
    """A file that changes whenever remote tables are to be profiled again."""
    return folder.state / "sampled"


def open_catalog(folder: Folder, resample: bool = False) -> Catalog:
    """Nothing tells when a remote table has changed, so only `resample` looks at one again."""
    files = [*folder.files("data"), *folder.files("docs"), *schema_files(folder)]
    tables = [(name, table.model_dump_json()) for name, table in folder.settings.tables.items()]
    sources = [(name, source.model_dump_json()) for name, source in folder.settings.sources.items()]
    cache = folder.make_state() / "data"
    with FileLock(folder.state / "data.lock"):
        if resample and sources:
            write_atomically(sampling_stamp(folder), uuid.uuid4().hex)
        stamps = folder.stamps([*files, sampling_stamp(folder)])
        key = digest(_LAYOUT, stamps, folder.settings.privacy.hide_values, tables, sources)
        database, listing = cache / key / "tables.duckdb", cache / key / "catalog.json"
        if not listing.exists():
            from specgen.data.build_catalog import load_data  # unchanged data needs no DuckDB here

            shutil.rmtree(cache, ignore_errors=True)
            try:
                with writing(cache):
                    database.parent.mkdir(parents=True)
                write_atomically(listing, load_data(folder, database).model_dump_json())
            except BaseException:
                shutil.rmtree(cache, ignore_errors=True)  # it may be what has filled the disk
                raise
        return Catalog.model_validate_json(listing.read_bytes()).but(database=database.resolve())
