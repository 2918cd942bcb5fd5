"""The records of a JSON or JSON Lines file, one at a time."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TextIO

from specgen.data.notices import Warn, notice
from specgen.diagnostics import SpecgenError
from specgen.files.size_limits import JSON_VALUE
from specgen.files.text_files import checked_json, decoding_json, unique_keys

_CHUNK = 1 << 20
_NOT_SPACE = re.compile(r"\S")
_DECODER = json.JSONDecoder(object_pairs_hook=unique_keys)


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
        if more := self._file.read(min(max(_CHUNK, held), JSON_VALUE.most + 1 - held)):
            self._text, self._place = self._text[self._place :] + more, 0
        return bool(more)


def json_records(file: TextIO, path: Path, warn: Warn) -> Iterator[dict[str, Any]]:
    """Each record, with its nested objects flattened to keys such as `home.city`."""
    records = _values(_Scanner(file, path))
    first = list(islice(records, 2))
    if len(first) == 1 and first[0][2] and path.suffix.lower() == ".json":
        where, whole, _ = first[0]
        first = [(where, record, False) for record in _unwrapped(whole, warn)]
    for where, record, _ in chain(first, records):
        if not isinstance(record, dict):
            raise SpecgenError("bad-row", "a row should be a JSON object.", where)
        with decoding_json(where):
            flat = unique_keys(list(_flattened(record)))
        yield flat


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


def _unwrapped(whole: Any, warn: Warn) -> list[Any]:
    """The records of a file such as {"count": 2, "orders": [...]}."""
    fields = whole if isinstance(whole, dict) else {}
    lists = [k for k, v in fields.items() if isinstance(v, list) and v and isinstance(v[0], dict)]
    if len(lists) != 1:
        warn(notice("single-object"))
        return [whole]
    if others := [key for key in fields if key not in lists]:
        warn(notice("wrapped-records", key=repr(lists[0]), others=", ".join(others[:10])))
    return list(fields[lists[0]])


def _flattened(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
