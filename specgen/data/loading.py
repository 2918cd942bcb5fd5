"""Reading and profiling every table of a domain into one DuckDB file."""

import os
import shutil
import unicodedata
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import duckdb

from specgen.data.catalog import Catalog, schema_files
from specgen.data.declarations import (
    Declaration,
    columns_without_data,
    declared_joins,
    read_declarations,
    table_name,
)
from specgen.data.descriptions import read_descriptions
from specgen.data.profiling import Profile, find_joins, profile_table
from specgen.data.readers import READERS, Part, Warn, database_errors
from specgen.data.scopes import require_scope_column, shared_values
from specgen.data.sql import SQL_TYPES, Connection, literal, one_row, quoted
from specgen.data.staging import Stage
from specgen.data.typist import Typist
from specgen.data.values import create_index, index_table
from specgen.diagnostics import SpecgenError, suggest
from specgen.spec.english import listed, singular
from specgen.spec.files import writing
from specgen.spec.folder import Folder
from specgen.spec.names import identifier, spoken, unused, wording
from specgen.spec.table_settings import TableSettings
from specgen.spec.types import Column, Model
from specgen.spec.yaml_files import load_yaml

_NOT_TABLES = (".md", ".txt", ".wal", "-wal", "-shm", "-journal")
# Beyond this DuckDB works on disk. Each of its threads needs a share.
_MEMORY_MB, _MOST_THREADS = 2000, 8


def load_data(folder: Folder, database: Path) -> Catalog:
    warnings: list[str] = []
    declared = read_declarations(folder, warnings.append)
    with _staging(database) as stage:
        models, rows = _load_files(folder, stage, declared, warnings.append)
        waiting = [t for t, own in declared.items() if t not in models and not own.settings.skip]
        for table in waiting:
            columns = columns_without_data(table, declared[table], list(rows))
            require_scope_column(table, columns, declared[table])
            models[table] = _model(table, "", columns, declared[table].settings.key)
            _create_empty(stage.connection, table, columns)
    if waiting and rows:
        warnings.append(f"No file in data/ holds {listed(waiting)}, whose questions wait for it.")
    for table, declaration in declared.items():
        if model := models.get(table):
            _check_names(model, declaration, warnings.append)
            found = {join.column: join for join in model.joins}
            for join in declared_joins(model, declaration, models, warnings.append):
                if found.get(join.column) != join.but(optional=False):
                    found[join.column] = join
            # A row that a reference names may be another scope's.
            joins = [
                join.but(optional=join.optional or bool(declared[join.table].settings.scope))
                for join in found.values()
            ]
            models[table] = model.but(joins=joins, scope=declaration.settings.scope)
    described = _described(folder, models, declared)
    warnings += [note for model in described if model.source for note in _near_twins(model)]
    return Catalog(database=database, models=described, rows=rows, warnings=warnings)


@contextmanager
def _staging(database: Path) -> Iterator[Stage]:
    options: dict[str, Any] = {
        "memory_limit": f"{_MEMORY_MB}MB",
        "threads": min(os.cpu_count() or 1, _MOST_THREADS),
        "autoinstall_known_extensions": False,
    }
    scratch = database.with_name("scratch")
    with writing(scratch):
        scratch.mkdir()
    with database_errors(database), duckdb.connect(database, config=options) as connection:
        connection.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
        create_index(connection)
        yield Stage(connection, scratch)
        connection.execute("CHECKPOINT")  # closing would hide a failure to write
    shutil.rmtree(scratch)


def _create_empty(connection: Connection, table: str, columns: list[Column]) -> None:
    """No plan reads it. It is there for the index, so that questions can name declared values."""
    fields = ", ".join(f"{quoted(column.name)} {SQL_TYPES[column.type]}" for column in columns)
    connection.execute(f"CREATE TABLE {quoted(table)} ({fields})")
    if categories := [column for column in columns if column.values]:
        for column in categories:
            values = f"unnest([{', '.join(map(literal, column.values))}])"
            connection.execute(
                f"INSERT INTO {quoted(table)} ({quoted(column.name)}) SELECT {values}"
            )
        index_table(connection, table, categories, scope="")
        connection.execute(f"DELETE FROM {quoted(table)}")


def _load_files(
    folder: Folder, stage: Stage, declared: dict[str, Declaration], warn: Warn
) -> tuple[dict[str, Model], dict[str, int]]:
    """Adds to `declared` what database files say of their own tables."""
    connection = stage.connection
    profiles: dict[str, Profile] = {}
    models = {}
    with ExitStack() as files:
        for table, part in _named(_parts(folder, stage, files, warn)).items():
            own = Declaration.of(str(part.path), part.declared)
            declared[table] = declared[table].over(own) if table in declared else own
            if (settings := declared[table].settings).skip:
                continue
            source = part.path.relative_to(folder.root).as_posix()
            inside = f", {part.name}" if part.name else ""
            with database_errors(part.path):
                staged = part.stage(stage, table, settings)
                typist = Typist(connection, table, settings, staged, f"{part.path}{inside}")
                columns, notes = typist.create_table()
            require_scope_column(table, columns, declared[table])
            profile = profiles[table] = profile_table(connection, table, columns, settings.scope)
            index_table(connection, table, columns, settings.scope)
            key = [profile.key] if profile.key else []
            if settings.key and _is_key(connection, table, settings, columns):
                key = settings.key
            elif settings.key:
                notes.append(f"{listed(settings.key)} does not tell its rows apart, so is no key.")
            if any(c.name == settings.scope and c.nullable for c in profile.columns):
                notes.append(f"some rows have no {settings.scope}, and so are in no one's scope.")
            observed = profile.columns
            if settings.scope:
                observed = [
                    c.but(values=shared_values(connection, table, c, settings)) for c in observed
                ]
            models[table] = _model(table, source, observed, key)
            for note in (*staged.notes, *notes):
                warn(f"{source}{inside}: {note}")
    joined = {t: m.but(joins=find_joins(connection, t, profiles)) for t, m in models.items()}
    return joined, {table: profile.rows for table, profile in profiles.items()}


def _parts(folder: Folder, stage: Stage, files: ExitStack, warn: Warn) -> list[Part]:
    parts, schemas = [], schema_files(folder)
    for path in folder.files("data"):
        name = path.relative_to(folder.root).as_posix()
        if reader := READERS.get(path.suffix.lower()):
            notes: list[str] = []
            with database_errors(path):
                found = files.enter_context(reader(path, stage, notes.append))
            for note in notes if found else [*notes, "it holds no table."]:
                warn(f"{name}: {note}")
            parts += found
        elif path not in schemas and not path.name.lower().endswith(_NOT_TABLES):
            kinds = "CSV, TSV, xlsx, JSON, Parquet, SQLite and DuckDB files"
            warn(f"{name} is not loaded: tables are read from {kinds}.")
    return parts


def _named(parts: list[Part]) -> dict[str, Part]:
    """A sheet or table whose name is not the only one of its kind takes its file's name too."""
    wanted = [table_name(part.name or part.path.stem) for part in parts]
    counts = Counter(wanted)
    tables: dict[str, Part] = {}
    for table, part in zip(wanted, parts, strict=True):
        if counts[table] > 1 and table_name(part.path.stem) != table:
            table = table_name(f"{part.path.stem} {part.name}")
        if table in tables:
            message = f"this and {tables[table].path} would both be the table {table}."
            raise SpecgenError("twin-table", message, str(part.path), "Rename one of them.")
        tables[table] = part
    return tables


def _is_key(
    connection: Connection, table: str, settings: TableSettings, columns: list[Column]
) -> bool:
    key = settings.key
    if not {*key} <= {column.name for column in columns}:
        return False
    names = ", ".join(map(quoted, filter(None, [*key, settings.scope])))
    whole = f"SELECT DISTINCT {names} FROM {quoted(table)} WHERE COLUMNS({key}) NOTNULL"
    query = f"SELECT count(*) = (SELECT count(*) FROM ({whole})) FROM {quoted(table)}"
    return bool(one_row(connection, query)[0])


def _model(table: str, source: str, columns: list[Column], key: list[str]) -> Model:
    is_entity = len(key) == 1
    return Model(
        kind="model",
        name=identifier(f"get {table}"),
        definition=f"One row for each {singular(spoken(table))}."
        if is_entity
        else f"The rows of {table}.",
        table=table,
        source=source,
        key=key,
        columns=columns,
    )


def _check_names(model: Model, declared: Declaration, warn: Warn) -> None:
    known = [column.name for column in model.columns]
    for name in dict.fromkeys([*declared.settings.columns, *declared.settings.key]):
        if name not in known:
            message, hint = f"{model.table} has no column {name}.", suggest(name, known)
            if not model.source:
                raise SpecgenError("unknown-column", message, declared.where, hint)
            warn(f"{declared.where}: {message} {hint}".strip())


def _described(
    folder: Folder, models: dict[str, Model], declared: dict[str, Declaration]
) -> list[Model]:
    """With their descriptions, without their private values, and under distinct names."""
    columns_of = {table: model.columns for table, model in models.items()}
    described = read_descriptions(folder.files("docs"), columns_of)
    for table, declaration in declared.items():
        own = {name: column.description for name, column in declaration.settings.columns.items()}
        own[""] = declaration.settings.description
        described |= {(table, name): text for name, text in own.items() if text}
    hidden = _hidden_columns(folder, columns_of)
    finished: list[Model] = []
    for table, model in models.items():
        columns = [
            column.but(
                description=described.get((table, column.name), ""),
                values=[] if f"{table}.{column.name}" in hidden else column.values,
            )
            for column in model.columns
        ]
        name = unused(model.name, [other.name for other in finished])
        definition = described.get((table, ""), model.definition)
        finished.append(model.but(name=name, definition=definition, columns=columns))
    return finished


def _near_twins(model: Model) -> Iterator[str]:
    """Categories that a person would take for one, and that a grouping keeps apart."""
    for column in model.columns:
        seen: dict[str, str] = {}
        for value in column.values:
            plain = wording(unicodedata.normalize("NFKC", value).replace("\u2019", "'"))
            if len(plain) > 1 and seen.setdefault(plain, value) != value:
                twins = f"{seen[plain]!r} and {value!r}"
                yield f"{model.source}: {column.name} has {twins}, which count as two values."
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
