"""Reading and profiling every table of a domain into one DuckDB file."""

from pathlib import Path

import duckdb

from specgen.data.catalog import Catalog
from specgen.data.column_types import doubts
from specgen.data.descriptions import read_descriptions
from specgen.data.profiling import Profile, find_joins, profile_table
from specgen.data.readers import READERS, load_table
from specgen.data.values import create_index, index_table
from specgen.diagnostics import SpecgenError, suggest
from specgen.spec.english import singular
from specgen.spec.folder import Folder
from specgen.spec.names import identifier, snake_case, spoken, unused
from specgen.spec.types import Column, Model
from specgen.spec.yaml_files import load_yaml

_NOTES = (".md", ".txt")


def load_data(folder: Folder, database: Path) -> Catalog:
    sources, warnings = _sources(folder)
    scratch = database.with_name("scratch")
    profiles: dict[str, Profile] = {}
    with duckdb.connect(database) as connection:
        connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
        create_index(connection)
        for table, path in sources.items():
            columns = load_table(connection, table, path, scratch)
            profiles[table] = profile_table(connection, table, columns)
            index_table(connection, table, columns)
            name = path.relative_to(folder.root)
            warnings += [f"{name}: {doubt}" for doubt in doubts(connection, table, columns)]
        joins = {table: find_joins(connection, table, profiles) for table in sources}
    scratch.unlink(missing_ok=True)

    columns_of = {table: profile.columns for table, profile in profiles.items()}
    described = read_descriptions(folder.files("docs"), columns_of)
    hidden = _hidden_columns(folder, columns_of)
    models: list[Model] = []
    for table, profile in profiles.items():
        columns = [
            column.but(
                description=described.get((table, column.name), ""),
                values=[] if f"{table}.{column.name}" in hidden else column.values,
            )
            for column in profile.columns
        ]
        grain = f"One row for each {singular(spoken(table))}."
        models.append(
            Model(
                kind="model",
                name=unused(identifier(f"get {table}"), [model.name for model in models]),
                definition=described.get(
                    (table, ""), grain if profile.key else f"The rows of {table}."
                ),
                table=table,
                source=sources[table].relative_to(folder.root).as_posix(),
                key=[profile.key] if profile.key else [],
                columns=columns,
                joins=joins[table],
            )
        )
    rows = {table: profile.rows for table, profile in profiles.items()}
    return Catalog(database=database, models=models, rows=rows, warnings=warnings)


def _sources(folder: Folder) -> tuple[dict[str, Path], list[str]]:
    sources: dict[str, Path] = {}
    warnings = []
    for path in folder.files("data"):
        if path.suffix.lower() in READERS:
            table = snake_case(path.stem) or "data"
            if table in sources:
                message = f"this and {sources[table]} would both be the table {table}."
                raise SpecgenError("twin-table", message, str(path), "Rename one of them.")
            sources[table] = path
        elif path.suffix.lower() not in _NOTES:
            name = path.relative_to(folder.root)
            warnings.append(f"{name} is not loaded: tables are read from CSV, JSON and Parquet.")
    return sources, warnings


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
