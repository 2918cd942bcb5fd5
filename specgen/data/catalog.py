"""A domain's data as one DuckDB file and its models, rebuilt only when a file changes."""

import shutil
from pathlib import Path

from filelock import FileLock

from specgen.spec.files import write_atomically, writing
from specgen.spec.folder import Folder
from specgen.spec.names import digest
from specgen.spec.types import Model, Record

# Part of the cache's key: raise it when reading, profiling or DuckDB's storage changes.
_LAYOUT = 4


class Catalog(Record):
    database: Path
    models: list[Model]
    """With them, the tables that are only declared: those have no source, and no `rows`."""
    rows: dict[str, int]
    warnings: list[str]


def schema_files(folder: Folder) -> list[Path]:
    candidates = [*sorted(folder.root.glob("schema.*")), *folder.files("data")]
    return [path for path in candidates if path.suffix.lower() in (".sql", ".ddl")]


def open_catalog(folder: Folder) -> Catalog:
    files = [*folder.files("data"), *folder.files("docs"), *schema_files(folder)]
    tables = [(name, table.model_dump_json()) for name, table in folder.settings.tables.items()]
    key = digest(_LAYOUT, folder.stamps(files), folder.settings.privacy.hide_values, tables)
    cache = folder.make_state() / "data"
    database, listing = cache / key / "tables.duckdb", cache / key / "catalog.json"
    with FileLock(folder.state / "data.lock"):
        if not listing.exists():
            from specgen.data.loading import load_data  # unchanged data needs no DuckDB here

            shutil.rmtree(cache, ignore_errors=True)
            try:
                with writing(cache):
                    database.parent.mkdir(parents=True)
                write_atomically(listing, load_data(folder, database).model_dump_json())
            except BaseException:
                shutil.rmtree(cache, ignore_errors=True)  # it may be what has filled the disk
                raise
        return Catalog.model_validate_json(listing.read_bytes()).but(database=database.resolve())
