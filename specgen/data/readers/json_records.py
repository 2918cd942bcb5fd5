"""The records of a JSON or JSON Lines file, one at a time."""

import json
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from specgen.data.notices import Warn, notice
from specgen.data.readers.nested_records import Entry, as_one_row
from specgen.data.readers.parts import ROW_ID
from specgen.data.target import Target
from specgen.diagnostics import SpecgenError
from specgen.files.nesting import (
    Object,
    Place,
    are_keyed,
    entries,
    flattened,
    holds_objects,
    shape_of,
)
from specgen.files.size_limits import JSON_VALUE
from specgen.files.text_files import checked_json, decoding_json, unique_keys
from specgen.text.english import listed

_CHUNK = 1 << 20
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys)
# It keeps no objects, and so finds out far sooner that a large value is not yet whole.
_PROBE = json.JSONDecoder(object_pairs_hook=len)


class _Scanner:
    """JSON values from a file, of which only the current one need fit in memory."""

    def __init__(self, file: TextIO, path: Path) -> None:
        self._file, self._path = file, path
        self._text, self._place, self._line = "", 0, 1

    @property
    def where(self) -> str:
        return f"{self._path}:{self._line}"

    def peek(self) -> str:
        """The next character that is not a space, or nothing at the end."""
        while not (found := _NOT_SPACE.search(self._text, self._place)):
            self._advance(len(self._text))
            if not self._read_more():
                return ""
        self._advance(found.start())
        return found[0]

    def take(self, mark: str) -> bool:
        is_next = self.peek() == mark
        self._place += is_next
        return is_next

    def value(self) -> tuple[str, Any]:
        self.peek()
        where = self.where
        while True:
            with decoding_json(where):
                try:
                    if len(self._text) - self._place > 2 * _CHUNK:
                        _PROBE.raw_decode(self._text, self._place)
                    value, end = _DECODER.raw_decode(self._text, self._place)
                    break
                except json.JSONDecodeError as error:
                    is_cut = error.pos > len(self._text) - 20 or "Unterminated" in error.msg
                    if is_cut and self._read_more():
                        continue
                    self._advance(error.pos)
                    message = f"this is not JSON: {error.msg}."
                    raise SpecgenError("bad-json", message, self.where) from None
        checked_json(value, self._text[self._place : end], where)
        self._advance(end)
        return where, value

    def _advance(self, place: int) -> None:
        self._line += self._text.count("\n", self._place, place)
        self._place = place

    def _read_more(self) -> bool:
        held = len(self._text) - self._place
        JSON_VALUE.check(held, self.where)
        if more := self._file.read(min(max(_CHUNK, 7 * held), JSON_VALUE.most + 1 - held)):
            self._text, self._place = self._text[self._place :] + more, 0
        return bool(more)


class JsonRecords:
    """The records of a list, of JSON Lines, or inside the one object that a file holds."""

    def __init__(self, file: TextIO, path: Path, target: Target, warn: Warn) -> None:
        self._values = _values(_Scanner(file, path))
        self._path, self._target, self._warn = path, target, warn
        self.holds_only_tables = False
        """The file is one object, and each of its fields is a collection of records."""

    def __iter__(self) -> Iterator[Entry]:
        first = list(islice(self._values, 2))
        is_whole = len(first) == 1 and first[0][2] and self._path.suffix.lower() == ".json"
        if is_whole and isinstance(whole := first[0][1], dict):
            with decoding_json(where := first[0][0]):
                placed = self._inside(whole)
            for place, record in placed:
                yield where, place if isinstance(place, str) else None, _as_row(record, where)
        else:
            for where, record, _ in chain(first, self._values):
                yield where, None, _as_row(record, where)

    def _inside(self, whole: Object) -> Iterable[tuple[Place, Any]]:
        """The records of a keyed object, or of a wrapper such as {"count": 2, "orders": [...]}."""
        lists = [key for key, value in whole.items() if holds_objects(value)]
        if len(lists) == 1 and not are_keyed([whole]):
            self._leave_out(lists[0], [key for key in whole if key not in lists])
            return enumerate(whole[lists[0]])
        if not self._is_to_be_one_row(whole):
            if are_keyed([whole]) or _are_alike([v for v in whole.values() if v is not None]):
                return entries(whole, is_keyed=True)
            row = flattened(whole, shape_of([whole]))
            if len(row.collections) == 1:
                ((label, found),) = row.collections.items()
                self._leave_out(label, list(row.cells))
                return entries(found.value, found.shape.kind == "keyed")
            if row.collections and all(cell in (None, []) for cell in row.cells.values()):
                self._leave_out(listed(list(row.collections)), list(row.cells))
                self.holds_only_tables = True
                return [(1, whole)]
        self._warn(notice("single-object", table=self._target.table))
        return [(1, whole)]

    def _is_to_be_one_row(self, whole: Object) -> bool:
        if self._target.settings.nested:
            return self._target.settings.nested == "columns"
        approved = self._target.approved_labels - {ROW_ID}
        return bool(approved) and approved <= as_one_row(whole)

    def _leave_out(self, read: str, others: list[str]) -> None:
        if others:
            self._warn(notice("wrapped-records", key=repr(read), others=", ".join(others[:10])))


def _as_row(record: Any, where: str) -> Object:
    if not isinstance(record, dict):
        raise SpecgenError("bad-row", "a row should be a JSON object.", where)
    return record


def _are_alike(values: list[Any]) -> bool:
    """Whether these are several objects, with at least half of their fields in common."""
    if len(values) < 2 or not all(isinstance(value, dict) for value in values):
        return False
    fields = {key for value in values for key in value}
    return sum(map(len, values)) * 2 > len(fields) * len(values)


def _values(scanner: _Scanner) -> Iterator[tuple[str, Any, bool]]:
    """Each top-level value or list item, with its position and whether it was outside a list."""
    while scanner.peek():
        if not scanner.take("["):
            yield *scanner.value(), True
            continue
        while not scanner.take("]"):
            yield *scanner.value(), False
            if not scanner.take(",") and scanner.peek() != "]":
                raise SpecgenError(
                    "bad-json", "this is not JSON: Expecting ',' or ']'.", scanner.where
                )
