"""One file into one DuckDB table, with nothing dropped or retyped on a guess."""

import csv
import json
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import duckdb

from specgen.data.column_types import typed_column
from specgen.data.sql import Connection, first_line, quoted
from specgen.diagnostics import SpecgenError
from specgen.spec.delimited import read_rows
from specgen.spec.files import numbered_lines, parse_json_line, read_text
from specgen.spec.names import distinct_names
from specgen.spec.types import Column

_TOTAL = re.compile(r"(grand )?(totals?|sum):?", re.IGNORECASE)
_RAW = "temp.raw"
_LONGEST_LINE = 64_000_000


def load_table(connection: Connection, table: str, path: Path, scratch: Path) -> list[Column]:
    """Create `table` from a file, and return its columns. `scratch` may be overwritten."""
    try:
        labels = READERS[path.suffix.lower()](connection, path, scratch)
        raw = connection.table(_RAW)
        typed = [
            typed_column(connection, _RAW, quoted(name), sql_type)
            for name, sql_type in zip(raw.columns, raw.types, strict=True)
        ]
        names = distinct_names(labels)
        selected = ", ".join(
            f"{sql} AS {quoted(name)}" for (_, sql), name in zip(typed, names, strict=True)
        )
        connection.execute(f"CREATE TABLE {quoted(table)} AS SELECT {selected} FROM {_RAW}")
        connection.execute(f"DROP TABLE {_RAW}")
    except duckdb.Error as error:
        raise SpecgenError("bad-table", f"cannot be read: {first_line(error)}", str(path)) from None
    return [
        Column(name=name, type=value_type, label=label if label != name else "")
        for name, label, (value_type, _) in zip(names, labels, typed, strict=True)
    ]


def _read_csv(connection: Connection, path: Path, scratch: Path) -> list[str]:
    # DuckDB's own sniffer takes titles for headers and retypes late values, so it gets clean text.
    rows = read_rows(path)
    line, header = next(rows, (1, []))
    if not header:
        raise SpecgenError("bad-table", "the file is empty.", f"{path}:1")
    if len(header) > 2 and not any(header[1:]):
        hint = "Remove any title above the header."
        raise SpecgenError("bad-table", "this header names one column.", f"{path}:{line}", hint)
    while not header[-1]:
        header.pop()
    with scratch.open("w", encoding="utf-8", newline="") as clean:
        csv.writer(clean, lineterminator="\n").writerows(_table_rows(path, header, rows))
    connection.execute(
        f"CREATE TEMP TABLE {_RAW} AS SELECT * FROM read_csv(?, columns = ?, header = false,"
        " auto_detect = false, delim = ',', quote = '\"', escape = '\"', max_line_size = ?)",
        [
            str(scratch),
            {f"c{index}": "VARCHAR" for index in range(len(header))},
            _LONGEST_LINE // 8,
        ],
    )
    return header


def _table_rows(
    path: Path, header: list[str], rows: Iterator[tuple[int, list[str]]]
) -> Iterator[list[str]]:
    width, line, cells = len(header), 0, header
    for line, cells in rows:
        if len(cells) < width or any(cells[width:]):
            message = f"this row has {len(cells)} cells, and the header has {width}."
            hint = "Remove titles and footers, and put quotes around cells that hold the separator."
            raise SpecgenError("bad-row", message, f"{path}:{line}", hint)
        if cells == header:
            raise SpecgenError("bad-row", "the header is repeated.", f"{path}:{line}", "Remove it.")
        yield cells[:width]
    if line and _TOTAL.fullmatch(next(filter(None, cells))) and _adds_up(path, cells):
        hint = "Remove it, or every sum would be doubled."
        raise SpecgenError("bad-row", "this row totals the others.", f"{path}:{line}", hint)


def _adds_up(path: Path, last: list[str]) -> bool:
    def number(cell: str) -> float:
        return float(cell) if re.fullmatch(r"-?\d+(\.\d+)?", cell) else 0

    _, *rows, _ = (cells for _, cells in read_rows(path))
    sums = [sum(map(number, column)) for column in zip(*rows, strict=False)]
    return any(s and abs(s - number(cell)) < 0.01 for s, cell in zip(sums, last, strict=False))


def _read_json(connection: Connection, path: Path, scratch: Path) -> list[str]:
    rows = [_flattened(record, where) for where, record in _json_records(path)]
    labels = list(dict.fromkeys(label for row in rows for label in row))
    if not labels:
        raise SpecgenError("bad-table", "there are no records.", f"{path}:1")
    columns = {
        f"c{i}": _json_column([row.get(label) for row in rows]) for i, label in enumerate(labels)
    }
    with scratch.open("w", encoding="utf-8") as clean:
        for cells in zip(*(cells for _, cells in columns.values()), strict=True):
            clean.write(json.dumps(dict(zip(columns, cells, strict=True))) + "\n")
    connection.execute(
        f"CREATE TEMP TABLE {_RAW} AS SELECT * FROM read_json(?, columns = ?,"
        " format = 'newline_delimited', maximum_object_size = ?)",
        [str(scratch), {name: sql_type for name, (sql_type, _) in columns.items()}, _LONGEST_LINE],
    )
    return labels


def _json_records(path: Path) -> list[tuple[str, Any]]:
    if path.suffix.lower() == ".json":
        try:
            content = json.loads(read_text(path))
        except json.JSONDecodeError as error:
            if error.msg != "Extra data":  # which means one record a line
                where = f"{path}:{error.lineno}"
                raise SpecgenError("bad-json", f"this is not JSON: {error.msg}.", where) from None
        else:
            if isinstance(content, dict):
                inner = next(iter(content.values())) if len(content) == 1 else None
                content = inner if isinstance(inner, list) else [content]
            records = content if isinstance(content, list) else [content]
            return [(f"{path}, record {n}", record) for n, record in enumerate(records, 1)]
    return [(where, parse_json_line(line, where)) for where, line in numbered_lines(path)]


def _flattened(record: Any, where: str, prefix: str = "") -> dict[str, Any]:
    if not isinstance(record, dict):
        raise SpecgenError("bad-row", "a row should be a JSON object.", where)
    flat: dict[str, Any] = {}
    for key, value in record.items():
        nested = isinstance(value, dict)
        flat |= _flattened(value, where, f"{prefix}{key}.") if nested else {prefix + key: value}
    return flat


def _json_column(cells: list[Any]) -> tuple[str, list[Any]]:
    """Lists of plain values stay lists. The rest is typed from its text, as in a CSV file."""
    given = [cell for cell in cells if cell is not None]
    if given and all(isinstance(cell, list) for cell in given):
        kinds = {type(item) for cell in given for item in cell if item is not None}
        for allowed, sql_type in (({str}, "VARCHAR"), ({int}, "BIGINT"), ({int, float}, "DOUBLE")):
            if kinds <= allowed:
                return f"{sql_type}[]", cells
    as_text = [
        c if c is None or isinstance(c, str) else json.dumps(c, ensure_ascii=False) for c in cells
    ]
    return "VARCHAR", [text or None for text in as_text]


def _read_parquet(connection: Connection, path: Path, _scratch: Path) -> list[str]:
    connection.execute(f"CREATE TEMP TABLE {_RAW} AS SELECT * FROM read_parquet(?)", [str(path)])
    return connection.table(_RAW).columns


READERS: dict[str, Callable[[Connection, Path, Path], list[str]]] = {
    ".csv": _read_csv,
    ".tsv": _read_csv,
    ".json": _read_json,
    ".jsonl": _read_json,
    ".ndjson": _read_json,
    ".parquet": _read_parquet,
}
