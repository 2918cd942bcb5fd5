"""Profiling a remote table. Its keys come from constraints or settings, never from the sample."""

from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing
from decimal import Decimal
from typing import Any

from specgen.data.notices import Notice, Warn, notice
from specgen.data.remote.backend import Backend, Rows
from specgen.data.remote.connecting import connect
from specgen.data.remote.tables import RemoteColumn, RemoteTable
from specgen.data.schema.declarations import Declaration
from specgen.data.schema.profiling import Profile, is_key, profile_table
from specgen.data.schema.scopes import require_scope_column
from specgen.data.sql import Connection, create_table, quoted
from specgen.diagnostics import SpecgenError, suggest
from specgen.project.settings import Settings
from specgen.project.table_settings import ColumnSettings, TableSettings
from specgen.spec.columns import Column
from specgen.spec.value_types import DATED, ValueType
from specgen.text.english import listed

_SAMPLE_ROWS = 10_000


def samples(
    settings: Settings, declared: Mapping[str, Declaration]
) -> Iterator[tuple[str, RemoteTable, Rows]]:
    backends: dict[str, Backend] = {}
    with ExitStack() as connections:
        for table, declaration in declared.items():
            source, _, name = declaration.settings.source.partition(":")
            if not source or declaration.settings.skip:
                continue
            try:
                if source not in backends:
                    backends[source] = connections.enter_context(closing(connect(source, settings)))
                skipped = settings.sources[source].skip_columns.get(table, [])
                remote = _readable(backends[source].describe(name), skipped)
                rows = backends[source].sample(remote, _SAMPLE_ROWS)
            except SpecgenError as error:
                raise SpecgenError.of(error.diagnostic.at(declaration.where)) from None
            yield table, remote, rows


def _readable(remote: RemoteTable, skipped: list[str]) -> RemoteTable:
    names = {c.label: name for name, c in remote.columns.items()} | {n: n for n in remote.columns}
    if unknown := next((label for label in skipped if label not in names), None):
        message = f"skip_columns names {unknown}, and {remote.name} has no such column."
        raise SpecgenError("unknown-column", message, hint=suggest(unknown, remote.columns))
    remote = remote.without([names[label] for label in skipped])
    if not remote.columns:
        message = f"No column of {remote.name} in {remote.source} is both granted and not skipped."
        raise SpecgenError("no-columns", message, hint="Grant SELECT on it, or skip the table.")
    return remote


def profile_sample(
    connection: Connection,
    table: str,
    remote: RemoteTable,
    rows: Rows,
    declared: Declaration,
    warn: Warn,
) -> tuple[Profile, list[str]]:
    """Store the sample under the table's name. Returns its profile, and the table's key."""
    settings = declared.settings
    columns = [_column(name, column, settings) for name, column in remote.columns.items()]
    for found in _notices(table, remote, columns):
        warn(found.but(table=table))
    require_scope_column(table, columns, declared)
    _require_own_types(columns, declared)
    _store(connection, table, columns, rows)
    keys = []
    for key in _declared_keys(settings):
        if is_key(connection, table, key, settings.scope, columns):
            keys.append(key)
        else:
            warn(notice("false-key", columns=listed(key)))
    keys += _constrained_keys(remote, settings.scope)
    required = {name for name, column in remote.columns.items() if column.required}
    required |= {name for key in keys for name in key}
    observed = [
        c.but(unique=[c.name] in keys, nullable=c.name not in required, empty=False)
        for c in profile_table(connection, table, columns, settings.scope).columns
    ]
    key = next(iter(keys), [])
    return Profile(observed, key[0] if len(key) == 1 else "", len(rows)), key


def _column(name: str, remote: RemoteColumn, settings: TableSettings) -> Column:
    is_plain_text = settings.columns.get(name, ColumnSettings()).type == "text"
    return Column(
        name=name,
        type=remote.type,
        label=remote.label * (remote.label != name),
        description="In seconds." * (remote.caveat == "as-seconds"),
        order=None if is_plain_text and not remote.order else remote.order,
    )


def _notices(table: str, remote: RemoteTable, columns: list[Column]) -> Iterator[Notice]:
    yield from (notice(c, table=table, column=name) for name, c in remote.left_out.items() if c)
    for column, own in zip(columns, remote.columns.values(), strict=True):
        is_chosen = own.order != column.order
        if own.caveat and not is_chosen:
            yield notice(own.caveat, table=table, column=column.name, kind=own.kind)


def _store(connection: Connection, table: str, columns: list[Column], rows: Rows) -> None:
    """A sample is only profiled, so a cell that DuckDB's type cannot hold is missing in it."""
    cells = [
        [_storable(cell, c.type) for cell, c in zip(row, columns, strict=True)] for row in rows
    ]
    wide = [
        column.name
        for place, column in enumerate(columns)
        if column.type == "integer" and any(abs(row[place] or 0) >= 2**63 for row in cells)
    ]
    staged = [column.but(type="text") if column.name in wide else column for column in columns]
    create_table(connection, table, staged, [[*map(_as_text_if_wide, row)] for row in cells])
    for name in map(quoted, wide):
        widened = f"TYPE HUGEINT USING TRY_CAST({name} AS HUGEINT)"
        connection.execute(f"ALTER TABLE {quoted(table)} ALTER {name} {widened}")


def _as_text_if_wide(cell: Any) -> Any:
    """JSON's reader would round it."""
    return str(cell) if isinstance(cell, int) and abs(cell) >= 2**63 else cell


def _storable(cell: Any, value_type: ValueType) -> Any:
    if value_type == "integer" and isinstance(cell, Decimal):
        return int(cell) if cell.is_finite() else None
    is_odd = isinstance(cell, str) and value_type in DATED  # such as infinity
    return None if is_odd else cell


def with_foreign_keys(
    declared: Declaration, own: RemoteTable, remotes: Mapping[str, RemoteTable]
) -> Declaration:
    """Add the foreign keys to the domain's other tables that have one column besides the scope."""
    names = {column.label: name for name, column in own.columns.items()}
    tables = {other.name: table for table, other in remotes.items() if other.source == own.source}
    columns = {}
    for reference in (r for r in own.references if r.table in tables and r.table != own.name):
        if not names.keys() >= {*reference.labels}:
            continue
        pairs = zip((names[label] for label in reference.labels), reference.to, strict=True)
        match [pair for pair in pairs if pair[0] != declared.settings.scope]:
            case [(name, to)]:
                columns[name] = ColumnSettings(references=f"{tables[reference.table]}.{to}")
    return declared.over(Declaration(declared.where, TableSettings(columns=columns), {}))


def _declared_keys(settings: TableSettings) -> list[list[str]]:
    unique = [[name] for name, column in settings.columns.items() if column.unique]
    return [key for key in (settings.key, *unique) if key]


def _constrained_keys(remote: RemoteTable, scope: str) -> list[list[str]]:
    """The unique constraints on required columns. A nullable one allows many null rows."""
    required = {c.label: name for name, c in remote.columns.items() if c.required}
    keys = [[required[label] for label in key] for key in remote.keys if {*key} <= {*required}]
    return [[name for name in key if name != scope] or key for key in keys]


def _require_own_types(columns: list[Column], declared: Declaration) -> None:
    for column in columns:
        own = declared.settings.columns.get(column.name)
        if own and own.type not in (None, column.type):
            message = (
                f"{column.name} is declared as {own.type}, and is {column.type} in its source."
            )
            raise SpecgenError("bad-value", message, declared.where, "Convert it in a view there.")
