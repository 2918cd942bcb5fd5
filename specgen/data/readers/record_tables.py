"""Flattened records on their way to DuckDB: one table of them, and a child for each collection."""

import json
import re
from collections import defaultdict
from collections.abc import Container, Iterator
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any

from specgen.data.notices import Notice, notice
from specgen.data.readers.parts import ROW_ID, Child, Parent, Staged
from specgen.data.readers.raw_rows import Stage, escaped_path
from specgen.data.sql import one_row, quoted
from specgen.diagnostics import SpecgenError
from specgen.files.nesting import Place, Row
from specgen.files.size_limits import CHILD_TABLES, COLUMNS, JSON_VALUE
from specgen.text.english import listed
from specgen.text.names import snake_case, unused
from specgen.text.spellings import DATE, cell_text, spells

_LIST_TYPES = (({str}, "VARCHAR"), ({int}, "BIGINT"), ({int, float}, "DOUBLE"))
_KEY_NAMES = {"year": r"(19|20)\d\d", "month": r"\d{4}-\d\d", "date": DATE}
_file_numbers = count()


class Spool(ExitStack):
    """The scratch files of one file's tables, which are open while its records are read."""

    def __init__(self, scratch: Path, where: str) -> None:
        super().__init__()
        self.scratch, self.where, self._tables = scratch, where, 0

    def new_table(self, label: str = "") -> "RecordTable":
        CHILD_TABLES.check(self._tables, self.where)
        self._tables += 1
        return RecordTable(self, label)


class RecordTable:
    """Lists of plain values stay lists. The rest is typed from its text, as in a CSV file."""

    def __init__(self, spool: Spool, label: str) -> None:
        self.label, self.rows = label, 0
        self.children: dict[str, RecordTable] = {}
        self._spool = spool
        self._path = spool.scratch / f"records-{next(_file_numbers)}.jsonl"
        self._file = spool.enter_context(self._path.open("w", encoding="utf-8"))
        self._slots: dict[str, str] = {}
        self._item_types: dict[str, set[type]] = defaultdict(set)
        self._place: Place | None = None
        self._key_names = list(_KEY_NAMES)
        self._echoes: list[str] = []

    def add(self, row: Row, place: Place | None = None, parent_row: int = 0) -> None:
        self.rows += 1
        line: dict[str, Any] = {}
        for label, value in row.cells.items():
            slot = self._slots.get(label) or self._slots.setdefault(label, f"c{len(self._slots)}")
            if isinstance(value, list):
                self._item_types[slot].update(map(_item_type, value))
                line[slot] = json.dumps(value, ensure_ascii=False)
            elif text := cell_text(value):
                self._item_types[slot].add(object)
                line[slot] = text
        COLUMNS.check(len(self._slots), self._spool.where)
        if place is not None:
            line |= {"parent_row": parent_row, "place": place}
            self._observe(place, row)
        self._file.write(json.dumps(line) + "\n")
        for label, collection in row.collections.items():
            if not (child := self.children.get(_letters(label))):
                child = self.children[_letters(label)] = self._spool.new_table(label)
            for entry_place, entry in collection.rows():
                child.add(entry, entry_place, self.rows)

    def _observe(self, place: Place, row: Row) -> None:
        """Keep track of what the entries' keys look like, and of the fields that repeat them."""
        if isinstance(place, str):
            candidates = row.cells if self._place is None else self._echoes
            self._echoes = [label for label in candidates if str(row.cells.get(label)) == place]
            self._key_names = [n for n in self._key_names if spells(_KEY_NAMES[n], place)]
        self._place = place

    def nested(self) -> list[Child]:
        return [Child(t.label, t.stage) for t in self.children.values() if t.rows]

    def stage(
        self, stage: Stage, parent: Parent | None = None, kept: Container[str] = ()
    ) -> Staged:
        """Stage the rows, each with its parent's key. `kept` labels stay even if they are empty."""
        slots = dict.fromkeys([*self._slots.values(), "place"], "VARCHAR")
        rows = (
            f"(SELECT row_number() OVER () AS n, * FROM read_json({escaped_path(self._path)},"
            f" format = 'newline_delimited', columns = {slots | {'parent_row': 'BIGINT'}},"
            f" hive_partitioning = false, maximum_object_size = {JSON_VALUE.most})) AS entry"
        )
        notes: list[Notice] = []
        own = dict(self._own_columns(stage, rows, kept, notes))
        inherited: dict[str, str] = {}
        if parent:
            rows += f" JOIN {parent.numbered_rows} AS parent USING (parent_row)"
            inherited = _inherited(stage, rows, parent, own)
        place = self._echoes[0] if self._echoes and self._echoes[0] in own else ""
        leading = {name: f"parent.{quoted(source)}" for name, source in inherited.items()}
        if self._place is not None and not place:
            place = self._place_name({*map(snake_case, own), *inherited})
            leading[place] = "place"
        columns = leading | own or ({ROW_ID: "n"} if self.children else {})
        if not columns:
            raise SpecgenError("bad-table", "there are no records.", f"{self._spool.where}:1")
        selected = ", ".join(f"{sql} AS c{n}" for n, sql in enumerate(columns.values()))
        stage.store(f"SELECT {selected} FROM {rows}{' ORDER BY n' * bool(parent)}", self._path)
        is_keyed = isinstance(self._place, str)
        return Staged(
            list(columns),
            notes,
            children=self.nested(),
            inherited=inherited,
            place=place,
            is_keyed=is_keyed,
        )

    def _place_name(self, taken: set[str]) -> str:
        if isinstance(self._place, int):
            return unused("position", taken)
        name = [*self._key_names, "id"][0]
        return unused("key", taken) if name in taken else name

    def _own_columns(
        self, stage: Stage, rows: str, kept: Container[str], notes: list[Notice]
    ) -> Iterator[tuple[str, str]]:
        """Each label with its SQL. `costUsd` and `costUSD` are one column if no row has both."""
        groups = defaultdict(list)
        for label, slot in self._slots.items():
            if self._item_types.get(slot) or label in kept or _letters(label) not in self.children:
                groups[_letters(label)].append(label)
        merged: dict[str, list[str]] = {}
        for first, *others in (labels for labels in groups.values() if len(labels) > 1):
            slots = [self._slots[label] for label in (first, *others)]
            most = f"SELECT max(list_count([{', '.join(slots)}])) FROM {rows}"
            if one_row(stage.connection, most)[0] < 2:
                merged |= {first: slots} | {other: [] for other in others}
                keys = listed([repr(label) for label in (first, *others)])
                notes.append(notice("merged-keys", column=snake_case(first), keys=keys))
        for label, slot in self._slots.items():
            if label in groups[_letters(label)] and (slots := merged.get(label, [slot])):
                typed = [self._item_types[s] for s in slots if s in self._item_types]
                item_types = set[type]().union(*typed) if typed else None
                if {list, dict} & (item_types or set()):
                    notes.append(notice("nested-text", column=snake_case(label)))
                yield label, _as_list(f"coalesce({', '.join(slots)})", item_types)
        for child in (child for child in self.children.values() if child.rows):
            strays = (label for label in self._slots if label.startswith(f"{child.label}."))
            if stray := next((label for label in strays if label not in kept), None):
                notes.append(notice("partly-nested", field=child.label, example=snake_case(stray)))


def _inherited(stage: Stage, rows: str, parent: Parent, own: dict[str, str]) -> dict[str, str]:
    """The parent's columns, by their names here. A field of `own` that repeats one is removed."""
    names = {snake_case(label): label for label in own}
    inherited = {}
    for name, source in parent.columns.items():
        if label := names.get(name):
            differs = f"CAST({own[label]} AS VARCHAR) <> CAST(parent.{quoted(source)} AS VARCHAR)"
            if stage.connection.execute(f"SELECT 1 FROM {rows} WHERE {differs} LIMIT 1").fetchall():
                name = unused(f"parent_{name}", names)
            else:
                del own[label]
        inherited[name] = source
    return inherited


def _letters(label: str) -> str:
    return re.sub(r"(?<=[^\W_])[\s_.-]+(?=[^\W_])", "", label).casefold()


def _item_type(item: Any) -> type:
    return object if type(item) is int and abs(item) >= 2**63 else type(item)


def _as_list(sql: str, item_types: set[type] | None) -> str:
    for allowed, sql_type in _LIST_TYPES:
        if item_types is not None and item_types - {type(None)} <= allowed:
            return f"from_json_strict({sql}, '[\"{sql_type}\"]')"
    return sql
