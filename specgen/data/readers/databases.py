"""The tables of a SQLite or DuckDB file."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from pathlib import Path

from specgen.data.notices import Warn, notice
from specgen.data.readers.nested_records import with_nested_columns
from specgen.data.readers.parts import Part, Staged
from specgen.data.readers.raw_rows import Stage
from specgen.data.sql import literal, quoted
from specgen.data.target import Target
from specgen.diagnostics import SpecgenError
from specgen.files.text_files import reading
from specgen.project.table_settings import ColumnSettings, TableSettings
from specgen.text.spellings import cell_text


def read_database(path: Path, stage: Stage, warn: Warn) -> AbstractContextManager[list[Part]]:
    with reading(path), path.open("rb") as file:
        start = file.read(16)
    if start.startswith(b"SQLite format 3"):
        return _read_sqlite(path, warn)
    if start[8:12] == b"DUCK":
        return _read_duckdb(path, stage, warn)
    raise SpecgenError("bad-table", "this is neither a SQLite nor a DuckDB file.", str(path))


@contextmanager
def _read_sqlite(path: Path, warn: Warn) -> Iterator[list[Part]]:
    # Opened as immutable, SQLite creates no side files. That is safe only if it has no journal.
    has_log = any(path.with_name(path.name + ending).exists() for ending in ("-wal", "-journal"))
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={int(not has_log)}"
    with closing(sqlite3.connect(address, uri=True)) as database:

        def stage_table(name: str, stage: Stage, target: Target) -> Staged:
            rows = database.execute(f"SELECT * FROM {quoted(name)}")
            labels = [label for label, *_ in rows.description]
            stage.from_rows(([*map(cell_text, row)] for row in rows), len(labels))
            return Staged(labels)

        listed = database.execute(
            "SELECT name, type FROM sqlite_master WHERE type IN ('table', 'view')"
            " AND substr(name, 1, 7) <> 'sqlite_' AND typeof(name) = 'text' ORDER BY name"
        ).fetchall()
        _warn_of_views([name for name, kind in listed if kind == "view"], warn)
        yield [
            Part(path, name, partial(stage_table, name), _sqlite_declarations(database, name))
            for name, kind in listed
            if kind == "table"
        ]


def _sqlite_declarations(database: sqlite3.Connection, table: str) -> TableSettings:
    """The table's keys and boolean columns. Other types are inferred from the values."""
    fields = database.execute("SELECT name, type, pk FROM pragma_table_info(?)", [table]).fetchall()
    references = database.execute(
        'SELECT "from", "table" || coalesce(\'.\' || "to", \'\')'
        " FROM pragma_foreign_key_list(?) GROUP BY id HAVING count(*) = 1",
        [table],
    )
    columns = {name: ColumnSettings(references=target) for name, target in references}
    for name in (name for name, kind, _ in fields if kind.upper().startswith("BOOL")):
        others = f"SELECT 1 FROM {quoted(table)} WHERE {quoted(name)} NOT IN (0, 1)"
        if not database.execute(others).fetchone():
            columns[name] = ColumnSettings(type="boolean")
    return TableSettings(key=[name for name, _, in_key in fields if in_key], columns=columns)


@contextmanager
def _read_duckdb(path: Path, stage: Stage, warn: Warn) -> Iterator[list[Part]]:
    alias = f"file {stage.connection.sql('FROM duckdb_databases()').shape[0]}"
    stage.connection.execute(
        f"ATTACH {literal(str(path.absolute()))} AS {quoted(alias)} (READ_ONLY)"
    )

    def stage_table(source: str, stage: Stage, target: Target) -> Staged:
        staged = Staged(stage.from_query(f"FROM {source}"))
        return with_nested_columns(staged, stage, target, str(path))

    listed = stage.connection.execute(
        "SELECT table_schema, table_name, table_type FROM information_schema.tables"
        f" WHERE table_catalog = {literal(alias)} ORDER BY ALL"
    ).fetchall()
    _warn_of_views([name for _, name, kind in listed if kind == "VIEW"], warn)
    yield [
        Part(
            path,
            name if schema == "main" else f"{schema} {name}",
            partial(stage_table, ".".join(map(quoted, (alias, schema, name)))),
        )
        for schema, name, kind in listed
        if kind != "VIEW"
    ]


def _warn_of_views(views: list[str], warn: Warn) -> None:
    if views:
        warn(notice("views", views=", ".join(views)))
