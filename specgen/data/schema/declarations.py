"""What a team has declared about its tables, in SQL or in domain.yaml, and what follows from it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from specgen.data.notices import Warn, notice
from specgen.diagnostics import SpecgenError, suggest
from specgen.files.yaml_files import load_yaml
from specgen.project.folder import Folder
from specgen.project.table_settings import TableSettings
from specgen.spec.columns import Column, Join
from specgen.spec.components import Model
from specgen.text.names import distinct_names, snake_case

_Named = TypeVar("_Named", Model, Column)


@dataclass(frozen=True)
class Declaration:
    where: str
    settings: TableSettings
    """With its columns, key and scope in snake_case."""
    labels: dict[str, str]

    @classmethod
    def of(cls, where: str, settings: TableSettings) -> "Declaration":
        names = dict(zip(settings.columns, distinct_names([*settings.columns]), strict=True))
        columns = {names[label]: column for label, column in settings.columns.items()}
        key = [names.get(label, snake_case(label)) for label in settings.key]
        scope = settings.scope and names.get(settings.scope, table_name(settings.scope))
        labels = {name: label for label, name in names.items() if name != label}
        return cls(where, settings.but(columns=columns, key=key, scope=scope), labels)

    def over(self, base: "Declaration | None") -> "Declaration":
        base = base or self
        settings = self.settings.over(base.settings)
        # The scope column is constant within a scope, so it adds nothing to a key.
        key = [name for name in settings.key if name != settings.scope] or settings.key
        return Declaration(self.where, settings.but(key=key), base.labels | self.labels)


def table_name(label: str) -> str:
    return snake_case(label) or "data"


def schema_files(folder: Folder) -> list[Path]:
    candidates = [*sorted(folder.root.glob("schema.*")), *folder.files("data")]
    return [path for path in candidates if path.suffix.lower() in (".sql", ".ddl")]


def read_declarations(folder: Folder, warn: Warn) -> dict[str, Declaration]:
    """Each table's declaration. domain.yaml overrides the SQL schema."""
    found: list[tuple[str, str, TableSettings]] = []
    if paths := schema_files(folder):
        from specgen.data.schema.ddl import read_ddl  # SQLGlot is slow to import

        found += [(label, *entry) for label, entry in read_ddl(paths, warn).items()]
    if tables := folder.settings.tables:
        document = load_yaml(folder.settings_file)
        found += [(label, document.where("tables", label), own) for label, own in tables.items()]
    declared: dict[str, Declaration] = {}
    for label, where, settings in found:
        name = table_name(label)
        if settings.source:
            settings = settings.but(source=_full_source(folder, label, settings.source, where))
        declared[name] = Declaration.of(where, settings).over(declared.get(name))
    return declared


def _full_source(folder: Folder, label: str, given: str, where: str) -> str:
    source, _, name = given.partition(":")
    if source not in folder.settings.sources:
        # It is not quoted, since it may be a URL with a password.
        message = f"the source of {label} is not one of those under `sources`."
        raise SpecgenError(
            "unknown-source", message, where, suggest(source, folder.settings.sources)
        )
    return f"{source}:{name or label}"


def columns_without_data(table: str, declared: Declaration, loaded: list[str]) -> list[Column]:
    settings = declared.settings
    if not settings.columns or settings.dates or settings.decimal:
        message = f"no file holds the table {table}."
        hint = suggest(table, loaded) or "To declare a table without data, give its `columns`."
        raise SpecgenError("unknown-table", message, declared.where, hint)
    return [
        Column(
            name=name,
            type=column.type or "text",
            label=declared.labels.get(name, ""),
            unique=column.unique or settings.key == [name],
            nullable=not (column.required or name in settings.key),
            values=column.values if column.type in ("text", None) else [],
        )
        for name, column in settings.columns.items()
    ]


def declared_joins(
    model: Model, declared: Declaration, models: Mapping[str, Model], warn: Warn
) -> Iterator[Join]:
    for name, settings in declared.settings.columns.items():
        if not settings.references or not (column := model.column(name)):
            continue
        table, _, to = settings.references.partition(".")
        other = _named(table, models)
        target = other and _named(
            to or " ".join(other.known_key), {c.name: c for c in other.columns}
        )
        fields = {"column": name, "target": settings.references}
        if not other or not target:
            known = [f"{m.table}.{c.name}" for m in models.values() for c in m.columns]
            hint = suggest(settings.references, known)
            warn(notice("join-to-unknown", declared.where, **fields, hint=hint))
        elif not target.unique:
            warn(notice("join-to-repeated", declared.where, **fields))
        elif target.type != column.type:
            fields |= {"type": column.type, "target_type": target.type}
            warn(notice("join-types", declared.where, **fields))
        else:
            # Nothing enforces a declared reference, so real rows may have orphans.
            optional = column.nullable or bool(model.source)
            yield Join(column=name, table=other.table, to=target.name, optional=optional)


def _named(label: str, known: Mapping[str, _Named]) -> _Named | None:
    """SQL ignores case, so `CustomerID` may be referred to as `customerid`."""
    loosely = (v for name, v in known.items() if name.replace("_", "") == label.lower())
    return known.get(snake_case(label)) or next(loosely, None)
