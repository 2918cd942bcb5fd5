"""A domain's data as one DuckDB file and its models, rebuilt only when a file changes."""

import os
import shutil
import uuid
from contextlib import suppress
from pathlib import Path

from pydantic import ValidationError

from specgen.data.approvals import approved_models, outline
from specgen.data.loaded_tables import LoadedTables
from specgen.files.text_files import write_atomically, writing
from specgen.project.fingerprint import fingerprint
from specgen.project.folder import Folder, keeping_state
from specgen.records import Record
from specgen.spec.components import Model
from specgen.text.names import digest

# Part of the cache's key: raise it when reading, profiling or DuckDB's storage changes.
_LAYOUT = 13


class Catalog(LoadedTables):
    """The loaded tables, and the DuckDB file that holds them."""

    database: Path
    stamp: tuple[int, int]
    """The size and time of that file when it was written."""

    @property
    def is_intact(self) -> bool:
        return _stamp(self.database) == self.stamp


class _Listing(Record):
    """What catalog.json holds."""

    tables: LoadedTables
    stamp: tuple[int, int]
    approved: dict[str, list[str]]
    """The outline of each approved model that the tables were read to fit."""
    spec: str
    """The fingerprint of the last spec.yaml that they were found to fit."""

    def fits(self, approved: dict[str, Model]) -> bool:
        """Approving the tables as they were read changes nothing, so they are not read again."""
        return all(
            outline(approved.get(model.table))
            in (self.approved.get(model.table, []), outline(model))
            for model in self.tables.models
        )


def open_catalog(folder: Folder, resample: bool = False) -> Catalog:
    """Open the cached catalog, or build it. Remote tables are sampled again only on `resample`."""
    from filelock import FileLock  # A worker imports this module, and never opens a catalog.

    tables = [(name, table.model_dump_json()) for name, table in folder.settings.tables.items()]
    sources = [(name, source.model_dump_json()) for name, source in folder.settings.sources.items()]
    cache = folder.make_cache() / "data"
    with keeping_state(folder.cache):
        lock = FileLock(folder.cache / "data.lock").acquire()
    with lock:
        if resample and sources:
            write_atomically(folder.sampling_stamp, uuid.uuid4().hex)
        files = fingerprint(folder, "data", "docs", "schema", "sampling")
        hidden, timezone = folder.settings.privacy.hide_values, folder.settings.timezone
        key = digest(_LAYOUT, files, hidden, timezone, tables, sources)
        database, path = cache / key / "tables.duckdb", cache / key / "catalog.json"
        listing, spec = _cached(path, database), fingerprint(folder, "spec")
        if not listing or listing.spec != spec:
            approved = approved_models(folder)
            try:
                if not listing or not listing.fits(approved):
                    listing = _loaded(folder, database, approved)
                write_atomically(path, listing.but(spec=spec).model_dump_json())
            except BaseException:
                shutil.rmtree(cache / key, ignore_errors=True)  # it may have filled the disk
                raise
        return Catalog(database=database.resolve(), stamp=listing.stamp, **dict(listing.tables))


def _cached(path: Path, database: Path) -> _Listing | None:
    """None if either file is gone, or is not as it was written."""
    with suppress(OSError, ValidationError):
        listing = _Listing.model_validate_json(path.read_bytes())
        return listing if listing.stamp == _stamp(database) else None
    return None


def _loaded(folder: Folder, database: Path, approved: dict[str, Model]) -> _Listing:
    from specgen.data.build_catalog import load_data  # unchanged data needs no DuckDB here

    cache = database.parents[1]
    with writing(cache):
        if cache.is_file():
            cache.unlink()
        # While a release rolls out, processes that share a cache may have different files.
        others = sorted(set(cache.glob("*")) - {database.parent}, key=os.path.getmtime)
        for old in (database.parent, *(others if folder.keeps_its_own_state else others[:-1])):
            shutil.rmtree(old, ignore_errors=True)
        database.parent.mkdir(parents=True)
    tables = load_data(folder, database, approved)
    outlines = {table: outline(model) for table, model in approved.items()}
    return _Listing(tables=tables, stamp=_stamp(database), approved=outlines, spec="")


def _stamp(path: Path) -> tuple[int, int]:
    with suppress(OSError):
        status = path.stat()
        return status.st_size, status.st_mtime_ns
    return 0, 0
