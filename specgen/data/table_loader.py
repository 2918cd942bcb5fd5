"""Putting each table, or a sample of a remote one, into the DuckDB file, and making its model."""

from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from specgen.data.child_tables import PendingChild, as_parent, entry_key, with_row_ids
from specgen.data.file_tables import file_tables
from specgen.data.indexing import index_categories, index_table
from specgen.data.joins.keys import find_key
from specgen.data.joins.namesakes import is_misdirected
from specgen.data.notices import Notice, Warn, notice
from specgen.data.readers.parts import Part, Staged, database_errors
from specgen.data.readers.raw_rows import Stage
from specgen.data.remote.tables import RemoteTable
from specgen.data.schema.declarations import (
    Declaration,
    columns_without_data,
    declared_joins,
)
from specgen.data.schema.profiling import Profile, find_joins, is_key, profile_table
from specgen.data.schema.scopes import declared_values, require_scope_column
from specgen.data.sql import create_table
from specgen.data.target import Target
from specgen.data.types.inference import TypeInference
from specgen.diagnostics import SpecgenError, suggest
from specgen.project.folder import Folder
from specgen.spec.columns import Column, Join
from specgen.spec.components import Model
from specgen.spec.implementations import table_or_skeleton
from specgen.text.english import listed, singular
from specgen.text.names import identifier, spoken, unused


@dataclass
class Loader:
    """Fills the DuckDB file. It adds the keys and types of database files to `declared`."""

    folder: Folder
    stage: Stage
    declared: dict[str, Declaration]
    warn: Warn
    approved: Mapping[str, Model]
    models: dict[str, Model] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    remote: dict[str, RemoteTable] = field(default_factory=dict)
    parents: dict[str, Join | None] = field(default_factory=dict)
    """Each table of nested records, with its join to its parent."""
    _pending: list[PendingChild] = field(default_factory=list)

    def load_files(self) -> None:
        with ExitStack() as files:
            parts = file_tables(self.folder, self.stage, files, self.warn, self.approved)
            for table, part in parts.items():
                own = Declaration.of(str(part.path), part.declared)
                self.declared[table] = self.declared.get(table, own).over(own)
                if source := self.declared[table].settings.source:
                    message = f"this and {source} would both be the table {table}."
                    raise SpecgenError("twin-table", message, str(part.path), "Rename one of them.")
                if not self.declared[table].settings.skip:
                    self._load_file(table, part)
        # They come last, so that a file keeps its name if one of them would have it too.
        while self._pending:
            self._load_child(self._pending.pop(0))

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

    def find_keys(self) -> None:
        for table, profile in self.profiles.items():
            if key := find_key(self.stage.connection, self.models[table], profile.rows):
                self.models[table] = self.models[table].but(meanings=[key])

    def joined(self, model: Model) -> Model:
        declared = self.declared[model.table]
        _check_names(model, declared, self.warn)
        joins, may_join = [], partial(self._may_join, model.table)
        if model.source:
            joins = find_joins(self.stage.connection, model.table, self.profiles, may_join)
            joins = [join for join in joins if self._is_kept(model, join)]
        found = {join.column: join for join in (*joins, self.parents.get(model.table)) if join}
        for join in declared_joins(model, declared, self.models, self.warn):
            if found.get(join.column) != join.but(optional=False):
                found[join.column] = join
        # The row that a reference names may be another scope's, or be deleted at any time.
        unsure = {*self.remote, *(t for t, own in self.declared.items() if own.settings.scope)}
        joins = [
            join.but(optional=join.optional or model.is_remote or join.table in unsure)
            for join in found.values()
            if join.column not in declared.settings.unjoined
        ]
        return model.but(joins=joins, scope=declared.settings.scope)

    def _is_kept(self, model: Model, join: Join) -> bool:
        """A join that was approved with its table stays, so that the approval does."""
        approved = self.approved.get(model.table)
        if approved and any(
            (j.column, j.table) == (join.column, join.table) for j in approved.joins
        ):
            return True
        return not is_misdirected(model, join, self.models[join.table])

    def _may_join(self, table: str, other: str, column: Column) -> bool:
        """Whether a join may be inferred. A new child table changes no table that is approved."""
        if other not in self.parents:
            return True
        link, approved = self.parents[other], self.approved.get(table)
        if link and (link.table == table or column.name == link.column):
            return False
        is_known = not approved or any(join.table == other for join in approved.joins)
        return is_known and column.name != "position"

    def _target(self, table: str) -> Target:
        hidden = (name.partition(".") for name in self.folder.settings.privacy.hide_values)
        own = frozenset(column for owner, _, column in hidden if owner == table)
        return Target(table, self.declared[table].settings, self.approved.get(table), own)

    def _load_file(self, table: str, part: Part) -> None:
        with database_errors(part.path):
            staged = part.stage(self.stage, self._target(table))
        if staged.labels:
            self._load_staged(table, staged, part.path, part.name)
            return
        if self.declared.pop(table).settings.scope:
            message = f"this holds several tables, so the scope of {table} would apply to none."
            raise SpecgenError("bad-value", message, str(part.path), "Give each its own scope.")
        self._pending += (PendingChild(child, part.path, None, {}) for child in staged.children)
        for note in staged.notes:
            self.warn(note.at(self._source(part.path)))

    def _load_child(self, pending: PendingChild) -> None:
        sourced = (name for name, own in self.declared.items() if own.settings.source)
        table = unused(pending.name, {*self.models, *sourced})
        if table in self.declared and self.declared[table].settings.skip:
            return
        with database_errors(pending.path):
            staged = pending.child.stage(self.stage, pending.parent)
        own = Declaration.of(str(pending.path), pending.settings(staged))
        self.declared[table] = self.declared.get(table, own).over(own)
        if pending.parent:
            self.parents[table] = pending.join(staged)
        if pending.parent and not self.parents[table]:
            unjoined = notice("unjoined-child", table=pending.parent.table)
            staged = replace(staged, notes=[*staged.notes, unjoined])
        self._load_staged(table, staged, pending.path, table)

    def _load_staged(self, table: str, staged: Staged, path: Path, name: str) -> None:
        connection, target = self.stage.connection, self._target(table)
        settings, inside = target.settings, f", {name}" if name else ""
        inference = TypeInference(connection, target, staged, f"{path}{inside}")
        with database_errors(path):
            columns, notes = inference.create_table()
        require_scope_column(table, columns, self.declared[table])
        profile = profile_table(connection, table, columns, settings.scope)
        key = [profile.key] if profile.key else []
        if staged.place:
            key = entry_key(connection, target, staged, profile.columns)
            profile = replace(profile, key=key[0] if len(key) == 1 else "")
        if settings.key and is_key(connection, table, settings.key, settings.scope, columns):
            key = settings.key
        elif settings.key:
            notes.append(notice("false-key", columns=listed(settings.key)))
        if any(c.name == settings.scope and c.nullable for c in profile.columns):
            notes.append(notice("rows-without-scope", column=settings.scope))
        if staged.children:
            columns, link = with_row_ids(connection, target, profile.columns, key)
            profile, key = replace(profile, columns=columns), key or ([link] if link else [])
            parent, by_name = as_parent(table, link, settings.scope), {c.name: c for c in columns}
            self._pending += (
                PendingChild(child, path, parent, by_name) for child in staged.children
            )
        self._add(table, self._source(path), profile, key)
        for note in (*staged.notes, *notes):
            self.warn(note.at(f"{self._source(path)}{inside}").but(table=table))

    def _source(self, path: Path) -> str:
        return path.relative_to(self.folder.root).as_posix()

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
