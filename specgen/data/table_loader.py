"""Putting each table, or a sample of a remote one, into the DuckDB file, and making its model."""

from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field

from specgen.data.indexing import index_categories, index_table
from specgen.data.notices import Notice, Warn, notice
from specgen.data.readers.formats import READERS
from specgen.data.readers.parts import Part, database_errors
from specgen.data.readers.raw_rows import Stage
from specgen.data.remote.tables import RemoteTable
from specgen.data.schema.declarations import (
    Declaration,
    columns_without_data,
    declared_joins,
    schema_files,
    table_name,
)
from specgen.data.schema.profiling import Profile, find_joins, is_key, profile_table
from specgen.data.schema.scopes import declared_values, require_scope_column
from specgen.data.sql import create_table
from specgen.data.types.inference import TypeInference
from specgen.diagnostics import SpecgenError, suggest
from specgen.project.folder import Folder
from specgen.spec.columns import Column
from specgen.spec.components import Model
from specgen.spec.implementations import table_or_skeleton
from specgen.text.english import listed, singular
from specgen.text.names import identifier, spoken

_NOT_TABLES = (".md", ".txt", ".wal", "-wal", "-shm", "-journal")


@dataclass
class Loader:
    """Fills the DuckDB file. It adds the keys and types of database files to `declared`."""

    folder: Folder
    stage: Stage
    declared: dict[str, Declaration]
    warn: Warn
    models: dict[str, Model] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    remote: dict[str, RemoteTable] = field(default_factory=dict)

    def load_files(self) -> None:
        with ExitStack() as files:
            for table, part in _named(_parts(self.folder, self.stage, files, self.warn)).items():
                own = Declaration.of(str(part.path), part.declared)
                self.declared[table] = self.declared.get(table, own).over(own)
                if source := self.declared[table].settings.source:
                    message = f"this and {source} would both be the table {table}."
                    raise SpecgenError("twin-table", message, str(part.path), "Rename one of them.")
                if not self.declared[table].settings.skip:
                    self._load_file(table, part)

    def load_samples(self) -> None:
        from specgen.data.remote import sampling  # SQLGlot is slow to import

        for table, remote, rows in sampling.samples(self.folder.settings, self.declared):
            declared, notes = self.declared[table], list[Notice]()
            profile, key = sampling.profile_sample(
                self.stage.connection, table, remote, rows, declared, notes.append
            )
            hidden = self.folder.settings.privacy.hide_values
            if any(name.startswith(f"{table}.") for name in hidden):
                notes.append(notice("hidden-in-sample"))
            self.remote[table] = remote
            self._add(table, declared.settings.source, profile, key)
            for note in notes:
                self.warn(note.at(declared.settings.source))
        for table, remote in self.remote.items():
            self.declared[table] = sampling.with_foreign_keys(
                self.declared[table], remote, self.remote
            )

    def add_without_data(self, table: str) -> None:
        """Add a table that is only declared, and index its declared values."""
        declared = self.declared[table]
        columns = columns_without_data(table, declared, list(self.profiles))
        require_scope_column(table, columns, declared)
        create_table(self.stage.connection, table, columns, [])
        index_categories(self.stage.connection, table, columns)
        self.models[table] = _model(table, "", columns, declared.settings.key)

    def joined(self, model: Model) -> Model:
        declared = self.declared[model.table]
        _check_names(model, declared, self.warn)
        joins = (
            find_joins(self.stage.connection, model.table, self.profiles) if model.source else []
        )
        found = {join.column: join for join in joins}
        for join in declared_joins(model, declared, self.models, self.warn):
            if found.get(join.column) != join.but(optional=False):
                found[join.column] = join
        # The row that a reference names may be another scope's, or be deleted at any time.
        unsure = {*self.remote, *(t for t, own in self.declared.items() if own.settings.scope)}
        joins = [
            join.but(optional=join.optional or model.is_remote or join.table in unsure)
            for join in found.values()
        ]
        return model.but(joins=joins, scope=declared.settings.scope)

    def _load_file(self, table: str, part: Part) -> None:
        connection, settings = self.stage.connection, self.declared[table].settings
        source = part.path.relative_to(self.folder.root).as_posix()
        inside = f", {part.name}" if part.name else ""
        with database_errors(part.path):
            staged = part.stage(self.stage, table, settings)
            inference = TypeInference(connection, table, settings, staged, f"{part.path}{inside}")
            columns, notes = inference.create_table()
        require_scope_column(table, columns, self.declared[table])
        profile = profile_table(connection, table, columns, settings.scope)
        key = [profile.key] if profile.key else []
        if settings.key and is_key(connection, table, settings.key, settings.scope, columns):
            key = settings.key
        elif settings.key:
            notes.append(notice("false-key", columns=listed(settings.key)))
        if any(c.name == settings.scope and c.nullable for c in profile.columns):
            notes.append(notice("rows-without-scope", column=settings.scope))
        self._add(table, source, profile, key)
        for note in (*staged.notes, *notes):
            self.warn(note.at(f"{source}{inside}"))

    def _add(self, table: str, source: str, profile: Profile, key: list[str]) -> None:
        connection, settings = self.stage.connection, self.declared[table].settings
        columns = profile.columns
        index_table(connection, table, columns, settings.scope)
        if settings.scope or settings.source:
            columns = [
                c.but(
                    values=declared_values(connection, table, c, settings)
                    or ([] if settings.scope else c.values)
                )
                for c in columns
            ]
            index_categories(connection, table, columns)
        self.profiles[table], self.models[table] = profile, _model(table, source, columns, key)


def _parts(folder: Folder, stage: Stage, files: ExitStack, warn: Warn) -> list[Part]:
    parts, schemas = [], schema_files(folder)
    for path in folder.files("data"):
        name = path.relative_to(folder.root).as_posix()
        if reader := READERS.get(path.suffix.lower()):
            notes: list[Notice] = []
            with database_errors(path):
                found = files.enter_context(reader(path, stage, notes.append))
            for note in notes if found else [*notes, notice("no-table")]:
                warn(note.at(name))
            parts += found
        elif path not in schemas and not path.name.lower().endswith(_NOT_TABLES):
            warn(notice("unknown-format", file=name))
    return parts


def _named(parts: list[Part]) -> dict[str, Part]:
    """Name each table. Where two would share a name, the file's name goes in front."""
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


def _model(table: str, source: str, columns: list[Column], key: list[str]) -> Model:
    is_entity = len(key) == 1
    # The definition is part of an approval's hash, so its wording must not change.
    return Model(
        kind="model",
        name=identifier(f"get {table}"),
        definition=f"One row for each {singular(spoken(table))}."
        if is_entity
        else f"The rows of {table}.",
        table=table,
        implementation=table_or_skeleton(source),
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
            warn(
                notice("unknown-column", declared.where, table=model.table, column=name, hint=hint)
            )
