"""Reading and profiling every table of a domain into one DuckDB file."""

import os
import shutil
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from specgen.data.indexing import create_index
from specgen.data.joins.propose import with_found_joins
from specgen.data.loaded_tables import LoadedTables
from specgen.data.meanings.propose import with_meanings
from specgen.data.notices import Notice, notice
from specgen.data.readers.parts import database_errors
from specgen.data.readers.raw_rows import Stage
from specgen.data.schema.declarations import Declaration, read_declarations
from specgen.data.schema.descriptions import read_descriptions
from specgen.data.schema.scopes import seemingly_scoped
from specgen.data.sql import literal
from specgen.data.table_loader import Loader
from specgen.diagnostics import SpecgenError, suggest
from specgen.files.text_files import writing
from specgen.files.yaml_files import load_yaml
from specgen.project.folder import Folder
from specgen.spec.columns import Column, Join
from specgen.spec.components import Model
from specgen.text.english import listed
from specgen.text.names import unused, wording

# DuckDB spills to disk beyond this memory, of which each thread needs a share.
_MEMORY_MB, _MOST_THREADS = 2000, 8


def load_data(folder: Folder, database: Path, approved: Mapping[str, Model]) -> LoadedTables:
    if folder.settings.sources:
        from specgen.data.remote.connecting import check_sources  # SQLGlot is slow to import

        check_sources(folder)
    warnings: list[Notice] = []
    declared = read_declarations(folder, warnings.append)
    with _staging(database, folder.settings.timezone) as stage:
        loader = Loader(folder, stage, declared, warnings.append, approved)
        loader.load_files()
        if folder.settings.sources:
            loader.load_samples()
        rows = {table: profile.rows for table, profile in loader.profiles.items()}
        waiting = [t for t, own in declared.items() if t not in rows and not own.settings.skip]
        for table in waiting:
            loader.add_without_data(table)
        if waiting and rows:
            warnings.append(notice("no-data", tables=listed(waiting)))
        loader.find_keys()
        models = {table: loader.joined(model) for table, model in loader.models.items()}
        described = _described(folder, models, declared, loader.parents)
        described = with_found_joins(stage.connection, described, rows, declared)
        described = with_meanings(stage.connection, described, rows, declared)
    warnings += [note for model in described if model.is_remote for note in _similar_values(model)]
    warnings += seemingly_scoped(described)
    empty = (m for m in described if m.table not in loader.remote and rows.get(m.table) == 0)
    warnings += [notice("no-rows", m.source, table=m.table) for m in empty]
    return LoadedTables(models=described, rows=rows, remote=loader.remote, warnings=warnings)


@contextmanager
def _staging(database: Path, timezone: str) -> Iterator[Stage]:
    options: dict[str, Any] = {
        "memory_limit": f"{_MEMORY_MB}MB",
        "threads": min(os.cpu_count() or 1, _MOST_THREADS),
        "autoinstall_known_extensions": False,
    }
    scratch = database.with_name("scratch")
    with writing(scratch):
        scratch.mkdir()
    with database_errors(database), duckdb.connect(database, config=options) as connection:
        connection.execute(f"SET TimeZone = {literal(timezone)}; SET enable_progress_bar = false")
        create_index(connection)
        yield Stage(connection, scratch)
        connection.execute("CHECKPOINT")  # closing would hide a failure to write
    shutil.rmtree(scratch)


def _described(
    folder: Folder,
    models: dict[str, Model],
    declared: dict[str, Declaration],
    parents: Mapping[str, Join | None],
) -> list[Model]:
    """The models with descriptions added, hidden values removed, and distinct names."""
    columns_of = {table: model.columns for table, model in models.items()}
    described = read_descriptions(folder.files("docs"), columns_of)
    for table, declaration in declared.items():
        own = {name: column.description for name, column in declaration.settings.columns.items()}
        own[""] = declaration.settings.description
        described |= {(table, name): text for name, text in own.items() if text}
    hidden = set(_hidden_columns(folder, columns_of))
    for table, join in parents.items():  # a child table repeats its parent's key
        if join and f"{join.table}.{join.to}" in hidden:
            hidden.add(f"{table}.{join.column}")
    finished: list[Model] = []
    for table, model in models.items():
        columns = [
            column.but(
                description=described.get((table, column.name), column.description),
                values=[] if f"{table}.{column.name}" in hidden else column.values,
            )
            for column in model.columns
        ]
        name = unused(model.name, [other.name for other in finished])
        definition = described.get((table, ""), model.definition)
        finished.append(model.but(name=name, definition=definition, columns=columns))
    return finished


def _similar_values(model: Model) -> Iterator[Notice]:
    """Report the categories of a remote table that differ only in case, spacing or typography."""
    for column in model.columns:
        seen: dict[str, str] = {}
        for value in column.values:
            plain = wording(unicodedata.normalize("NFKC", value).replace("\u2019", "'"))
            if len(plain) > 1 and seen.setdefault(plain, value) != value:
                pair = {"first": repr(seen[plain]), "second": repr(value)}
                yield notice("similar-values", model.source, column=column.name, **pair).but(
                    table=model.table
                )
                break


def _hidden_columns(folder: Folder, columns_of: dict[str, list[Column]]) -> list[str]:
    known = [f"{table}.{c.name}" for table, columns in columns_of.items() for c in columns]
    hidden = folder.settings.privacy.hide_values
    for index, name in enumerate(hidden):
        if name not in known:
            where = load_yaml(folder.settings_file).where("privacy", "hide_values", index)
            raise SpecgenError(
                "unknown-column", f"there is no column {name}.", where, suggest(name, known)
            )
    return hidden
