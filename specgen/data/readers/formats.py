"""The tables that each kind of file holds, and how each reaches the stage."""

import re
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TypeAlias

import duckdb

from specgen.data.readers.grids import Grid
from specgen.data.readers.json_records import json_records
from specgen.data.readers.raw_rows import Stage
from specgen.data.sql import first_line, literal, quoted
from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited
from specgen.files.encodings import WINDOWS
from specgen.files.text_files import open_text, reading
from specgen.files.workbooks import Sheet, open_workbook
from specgen.project.table_settings import ColumnSettings, TableSettings, setting
from specgen.text.spellings import cell_text

_UNNAMED_SHEET = re.compile(r"(?i)(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*")


@dataclass(frozen=True)
class Staged:
    labels: list[str]
    notes: list[str] = field(default_factory=list)
    separator: str = ""


@dataclass(frozen=True)
class Part:
    """One table of a file."""

    path: Path
    name: str
    """Its name inside the file. Without one it is named after the file."""
    stage: Callable[[Stage, str, TableSettings], Staged]
    declared: TableSettings = field(default_factory=TableSettings)
    """What a database says of its own table."""


Warn: TypeAlias = Callable[[str], None]
Reader: TypeAlias = Callable[[Path, Stage, Warn], AbstractContextManager[list[Part]]]


@contextmanager
def database_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (duckdb.Error, sqlite3.Error, UnicodeDecodeError) as error:
        problem = first_line(error)
        if re.search("Could not write|No space left|File too large", problem):
            raise SpecgenError("unwritable", f"cannot be loaded: {problem}", str(path)) from None
        raise SpecgenError("bad-table", f"cannot be read: {problem}", str(path)) from None


def _one_table(stage_file: Callable[[Path, Stage, str, TableSettings], Staged]) -> Reader:
    return lambda path, stage, warn: nullcontext([Part(path, "", partial(stage_file, path))])


def _stage_csv(path: Path, stage: Stage, table: str, settings: TableSettings) -> Staged:
    with _naming_the_setting(table):
        file = Delimited.open(path, settings.encoding, settings.separator)
        staged = _stage_grid(file, stage, table, settings)
    notes = [*_encoding_notes(file.encoding, table, settings), *staged.notes]
    return Staged(staged.labels, notes, file.separator)


def _stage_grid(
    file: Delimited | Sheet, stage: Stage, table: str, settings: TableSettings
) -> Staged:
    grid = Grid(file, table, settings)
    stage.from_rows(grid.rows(), len(grid.labels))
    return Staged(grid.labels, list(grid.notes()))


def _stage_json(path: Path, stage: Stage, table: str, settings: TableSettings) -> Staged:
    with _naming_the_setting(table), open_text(path, settings.encoding) as file:
        notes = _encoding_notes(file.encoding, table, settings)
        labels = stage.from_records(json_records(file, path, notes.append), str(path))
    if not labels:
        raise SpecgenError("bad-table", "there are no records.", f"{path}:1")
    return Staged(labels, notes)


def _stage_parquet(path: Path, stage: Stage, table: str, settings: TableSettings) -> Staged:
    return Staged(stage.from_parquet(path))


@contextmanager
def _naming_the_setting(table: str) -> Iterator[None]:
    try:
        yield
    except SpecgenError as error:
        if (found := error.diagnostic).code != "encoding":
            raise
        hint = (
            f"Save it as UTF-8, or name its encoding, as in {setting(table, 'encoding: cp1251')}."
        )
        raise SpecgenError(found.code, found.message, found.where, hint) from None


def _encoding_notes(encoding: str, table: str, settings: TableSettings) -> list[str]:
    if encoding != WINDOWS or settings.encoding:
        return []
    return [
        f"it is read as Windows-1252. If that is wrong, set {setting(table, 'encoding: NAME')}."
    ]


@contextmanager
def _read_workbook(path: Path, stage: Stage, warn: Warn) -> Iterator[list[Part]]:
    with open_workbook(path) as sheets:
        shown = [sheet for sheet in sheets if not sheet.is_hidden]
        for sheet in (sheet for sheet in sheets if sheet.is_hidden):
            warn(f"the sheet {sheet.name} is hidden, and is not loaded.")
        unnamed = [sheet.name for sheet in shown if _UNNAMED_SHEET.fullmatch(sheet.name)]
        alone = unnamed if len(shown) > 1 else [sheet.name for sheet in shown]
        yield [
            Part(path, "" if [sheet.name] == alone else sheet.name, partial(_stage_grid, sheet))
            for sheet in shown
        ]


def _read_database(path: Path, stage: Stage, warn: Warn) -> AbstractContextManager[list[Part]]:
    with reading(path), path.open("rb") as file:
        start = file.read(16)
    if start.startswith(b"SQLite format 3"):
        return _read_sqlite(path, warn)
    if start[8:12] == b"DUCK":
        return _read_duckdb(path, stage, warn)
    raise SpecgenError("bad-table", "this is neither a SQLite nor a DuckDB file.", str(path))


@contextmanager
def _read_sqlite(path: Path, warn: Warn) -> Iterator[list[Part]]:
    # With no log of recent changes to consult, SQLite need leave no file beside the team's.
    has_log = any(path.with_name(path.name + ending).exists() for ending in ("-wal", "-journal"))
    address = f"{path.resolve().as_uri()}?mode=ro&immutable={int(not has_log)}"
    with closing(sqlite3.connect(address, uri=True)) as database:

        def stage_table(name: str, stage: Stage, table: str, settings: TableSettings) -> Staged:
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
    """Its keys. Of its types only BOOLEAN is taken, since SQLite holds values to none of them."""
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

    def stage_table(source: str, stage: Stage, table: str, settings: TableSettings) -> Staged:
        return Staged(stage.from_query(f"FROM {source}"))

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
        warn(f"views are not loaded: {', '.join(views)}.")


READERS: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), _one_table(_stage_csv)),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _one_table(_stage_json)),
    ".parquet": _one_table(_stage_parquet),
    **dict.fromkeys((".xlsx", ".xlsm"), _read_workbook),
    **dict.fromkeys((".db", ".sqlite", ".sqlite3", ".duckdb", ".ddb"), _read_database),
}
