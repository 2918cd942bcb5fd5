"""The reader for each file format, which finds the file's tables and stages their rows."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path

from specgen.data.notices import Notice, Warn, notice
from specgen.data.readers.databases import read_database
from specgen.data.readers.grids import Grid
from specgen.data.readers.json_records import JsonRecords
from specgen.data.readers.nested_records import stage_records, with_nested_columns
from specgen.data.readers.parts import Part, Reader, Staged
from specgen.data.readers.raw_rows import Stage
from specgen.data.target import Target
from specgen.diagnostics import SpecgenError
from specgen.files.delimited import Delimited
from specgen.files.encodings import WINDOWS
from specgen.files.text_files import open_text
from specgen.files.workbooks import Sheet, open_workbook
from specgen.project.table_settings import setting

_UNNAMED_SHEET = re.compile(r"(?i)(sheet|tabelle|feuil|hoja|foglio|blad|planilha) ?\d*")


def _one_table(stage_file: Callable[[Path, Stage, Target], Staged]) -> Reader:
    return lambda path, stage, warn: nullcontext([Part(path, "", partial(stage_file, path))])


def _stage_csv(path: Path, stage: Stage, target: Target) -> Staged:
    with _with_encoding_hint(target.table):
        file = Delimited.open(path, target.settings.encoding, target.settings.separator)
        staged = _stage_grid(file, stage, target)
    notes = [*_encoding_notes(file.encoding, target), *staged.notes]
    return Staged(staged.labels, notes, file.separator)


def _stage_grid(file: Delimited | Sheet, stage: Stage, target: Target) -> Staged:
    grid = Grid(file, target)
    stage.from_rows(grid.rows(), len(grid.labels))
    return Staged(grid.labels, list(grid.notes()), percents=grid.percents)


def _stage_json(path: Path, stage: Stage, target: Target) -> Staged:
    with _with_encoding_hint(target.table), open_text(path, target.settings.encoding) as file:
        notes = _encoding_notes(file.encoding, target)
        records = JsonRecords(file, path, target, notes.append)
        staged = stage_records(records, stage, target, str(path))
    if records.holds_only_tables:
        return Staged([], notes, children=staged.children)
    return replace(staged, notes=[*notes, *staged.notes])


def _stage_parquet(path: Path, stage: Stage, target: Target) -> Staged:
    return with_nested_columns(Staged(stage.from_parquet(path)), stage, target, str(path))


@contextmanager
def _with_encoding_hint(table: str) -> Iterator[None]:
    try:
        yield
    except SpecgenError as error:
        if (found := error.diagnostic).code != "encoding":
            raise
        hint = (
            f"Save it as UTF-8, or name its encoding, as in {setting(table, 'encoding: cp1251')}."
        )
        raise SpecgenError(found.code, found.message, found.where, hint) from None


def _encoding_notes(encoding: str, target: Target) -> list[Notice]:
    is_assumed = encoding == WINDOWS and not target.settings.encoding
    return [notice("assumed-encoding", table=target.table)] if is_assumed else []


@contextmanager
def _read_workbook(path: Path, stage: Stage, warn: Warn) -> Iterator[list[Part]]:
    with open_workbook(path) as sheets:
        shown = [sheet for sheet in sheets if not sheet.is_hidden]
        for sheet in (sheet for sheet in sheets if sheet.is_hidden):
            warn(notice("hidden-sheet", sheet=sheet.name))
        unnamed = [sheet.name for sheet in shown if _UNNAMED_SHEET.fullmatch(sheet.name)]
        alone = unnamed if len(shown) > 1 else [sheet.name for sheet in shown]
        yield [
            Part(path, "" if [sheet.name] == alone else sheet.name, partial(_stage_grid, sheet))
            for sheet in shown
        ]


READERS: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv", ".tab", ".psv"), _one_table(_stage_csv)),
    **dict.fromkeys((".json", ".jsonl", ".ndjson"), _one_table(_stage_json)),
    ".parquet": _one_table(_stage_parquet),
    **dict.fromkeys((".xlsx", ".xlsm"), _read_workbook),
    **dict.fromkeys((".db", ".sqlite", ".sqlite3", ".duckdb", ".ddb"), read_database),
}
