"""Staging records that may be nested: those of a JSON file, and a typed file's lists of structs."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import chain, islice
from typing import Any, TypeAlias

from duckdb.sqltypes import DuckDBPyType

from specgen.data.notices import Notice, notice
from specgen.data.readers.parts import Staged
from specgen.data.readers.raw_rows import RAW, Stage
from specgen.data.readers.record_tables import RecordTable, Spool
from specgen.data.sql import literal, quoted
from specgen.data.target import Target
from specgen.files.nesting import Object, Row, flattened, shape_of
from specgen.files.text_files import decoding_json, unique_keys, writing
from specgen.text.names import snake_case

Entry: TypeAlias = tuple[str, str | None, Object]
"""Where a record is in its file, its key if the file is keyed, and the record."""

_SAMPLE = 2000


def stage_records(entries: Iterable[Entry], stage: Stage, target: Target, where: str) -> Staged:
    nested = _NestedColumns(target)
    table = _spooled(entries, stage, where, nested)
    staged = table.stage(stage, kept=nested.kept)
    return nested.applied_to(staged)


def with_nested_columns(staged: Staged, stage: Stage, target: Target, where: str) -> Staged:
    """Make child tables of the lists of structs, and the maps, that Parquet and DuckDB store."""
    raw = stage.connection.sql(f"FROM {RAW}")
    labels = [label for label, t in zip(raw.columns, raw.types, strict=True) if _is_collection(t)]
    if not labels:
        return staged
    pairs = ", ".join(f"{literal(label)}, {quoted(label)}" for label in labels)
    result = stage.connection.execute(f"SELECT json_object({pairs})::VARCHAR FROM {RAW}")
    texts = chain.from_iterable(iter(lambda: result.fetchmany(_SAMPLE), []))
    nested = _NestedColumns(target)
    table = _spooled(((where, None, json.loads(text)) for (text,) in texts), stage, where, nested)
    staged = nested.applied_to(replace(staged, children=table.nested()))
    moved = {child.label for child in staged.children} - nested.kept
    return replace(staged, moved=frozenset(moved if moved < {*staged.labels} else ()))


def _is_collection(stored: DuckDBPyType) -> bool:
    if stored.id not in ("list", "array", "struct"):
        return stored.id == "map"
    inner = [kind for _, kind in stored.children if isinstance(kind, DuckDBPyType)]
    lists_structs = stored.id != "struct" and inner[0].id == "struct"
    return lists_structs or any(map(_is_collection, inner))


def _spooled(
    entries: Iterable[Entry], stage: Stage, where: str, nested: "_NestedColumns"
) -> RecordTable:
    entries = iter(entries)
    sample = list(islice(entries, _SAMPLE))
    shape = shape_of([record for *_, record in sample])
    with writing(stage.scratch), Spool(stage.scratch, where) as spool:
        table = spool.new_table()
        for position, key, record in chain(sample, entries):
            with decoding_json(position):
                table.add(nested.retained(record, flattened(record, shape)), key)
    return table


class _NestedColumns:
    """Nested records that are also columns, because the spec or domain.yaml names those columns."""

    def __init__(self, target: Target) -> None:
        self._target, self._mode = target, target.settings.nested
        self._named = {*target.settings.columns, *target.hidden}
        self._approved = set() if self._mode == "tables" else target.approved_labels
        self._private: set[str] = set()
        self._as_text: set[str] = set()
        self.kept: set[str] = set(self._approved)

    def retained(self, record: Object, row: Row) -> Row:
        if not row.collections or not (self._approved or self._named or self._mode == "columns"):
            return row
        nested = {
            label: field
            for field, collection in row.collections.items()
            for label, _ in _as_columns({field: collection.value})
            if self._is_kept(label)
        }
        if not nested and self._mode != "columns":
            return row
        self.kept.update(nested)
        self._as_text.update(label for label, field in nested.items() if label == field)
        if self._target.hidden:
            self._private.update(
                f for n, f in nested.items() if snake_case(n) in self._target.hidden
            )
        cells = unique_keys([p for p in _as_columns(record) if p[0] in nested or p[0] in row.cells])
        return Row(cells, {} if self._mode == "columns" else row.collections)

    def _is_kept(self, label: str) -> bool:
        is_named = bool(self._named) and snake_case(label) in self._named
        return is_named or label in self._approved or self._mode == "columns"

    def applied_to(self, staged: Staged) -> Staged:
        """A child table would show the values of a hidden column, so that column gets none."""
        children = [child for child in staged.children if child.label not in self._private]
        copied = {snake_case(child.label) for child in children if child.label in self._as_text}
        notes: list[Notice] = [
            note
            for note in staged.notes
            if note.code != "nested-text" or note.columns[0] not in copied
        ]
        notes += (notice("nested-copy", table=self._target.table, column=n) for n in sorted(copied))
        return replace(staged, children=children, notes=notes)


def as_one_row(record: Object) -> set[str]:
    """The labels that a record has when nothing in it becomes a child table."""
    return {label for label, _ in _as_columns(record)}


def _as_columns(record: Object, prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _as_columns(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
