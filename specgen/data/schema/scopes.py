"""Tables whose rows each belong to one scope, such as a tenant."""

from collections.abc import Iterator

from specgen.data.notices import Notice, notice
from specgen.data.schema.declarations import Declaration
from specgen.data.sql import Connection, quoted
from specgen.diagnostics import SpecgenError, suggest
from specgen.project.table_settings import TableSettings, setting
from specgen.spec.columns import Column
from specgen.spec.components import Model


def require_scope_column(table: str, columns: list[Column], declared: Declaration) -> None:
    """A bad scope column is an error, not a warning, since it would expose every tenant's rows."""
    name, types = declared.settings.scope, {column.name: column.type for column in columns}
    if name and name not in types:
        message = f"{table} has no column {name} to be its scope."
        raise SpecgenError("unknown-column", message, declared.where, suggest(name, types))
    if name and types[name] not in ("text", "integer"):
        message = f"a scope is text or integer, and {table}.{name} is {types[name]}."
        hint = f"For a file, set {setting(table, f'columns: {{{name}: text}}')}."
        raise SpecgenError("bad-value", message, declared.where, hint)


def seemingly_scoped(models: list[Model]) -> Iterator[Notice]:
    names = sorted({model.scope for model in models} - {""})
    for model in (model for model in models if not model.scope):
        for name in filter(model.column, names):
            yield notice("possible-scope", table=model.table, column=name)


def declared_values(
    connection: Connection, table: str, column: Column, settings: TableSettings
) -> list[str]:
    """The column's declared values, if they cover its rows. Every scope may see them."""
    own = settings.columns.get(column.name)
    if not own or not own.values or column.type != "text":
        return []
    query = f"FROM {quoted(table)} WHERE {quoted(column.name)} NOT IN ? LIMIT 1"
    return [] if connection.execute(query, [own.values]).fetchall() else own.values
