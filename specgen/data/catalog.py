"""A domain's data as one DuckDB file and its models, rebuilt only when a file changes."""

import json
import shutil
import uuid
from pathlib import Path

from filelock import FileLock

from specgen.data.loaded_tables import LoadedTables
from specgen.files.text_files import write_atomically, writing
from specgen.project.fingerprint import fingerprint
from specgen.project.folder import Folder
from specgen.text.names import digest

# Part of the cache's key: raise it when reading, profiling or DuckDB's storage changes.
_LAYOUT = 10


class Catalog(LoadedTables):
    """The loaded tables, and the DuckDB file that holds them."""

    database: Path


def open_catalog(folder: Folder, resample: bool = False) -> Catalog:
    """Open the cached catalog, or build it. Remote tables are sampled again only on `resample`."""
    tables = [(name, table.model_dump_json()) for name, table in folder.settings.tables.items()]
    sources = [(name, source.model_dump_json()) for name, source in folder.settings.sources.items()]
    cache = folder.make_state() / "data"
    with FileLock(folder.state / "data.lock"):
        if resample and sources:
            write_atomically(folder.sampling_stamp, uuid.uuid4().hex)
        files = fingerprint(folder, "data", "docs", "schema", "sampling")
        key = digest(_LAYOUT, files, folder.settings.privacy.hide_values, tables, sources)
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
        return Catalog(database=database.resolve(), **json.loads(listing.read_bytes()))
