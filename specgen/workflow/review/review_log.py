"""The review log, reviews.jsonl, to which decisions are only ever appended."""

import json
import os
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import numbered_lines, parse_json_line, writing
from specgen.files.yaml_files import first_problem
from specgen.project.storage import require_format
from specgen.workflow.review.reviews import LOG_FORMAT, Entry


class ReviewLog:
    """The log is what makes a decision durable. A build only ever reads decisions from here."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._lines())

    def find(self, review: str) -> Entry | None:
        entries = (
            _entry(parse_json_line(line, where), where)
            for where, line in self._lines()
            if review in line
        )
        standing = None
        for entry in (entry for entry in entries if entry.review == review):
            standing = None if entry.undoes else standing or entry
        return standing

    def last(self, since: int) -> Entry | None:
        """The latest decision that stands, from that line on."""
        standing: dict[str, Entry] = {}
        for where, line in self._lines()[since:]:
            entry = _entry(parse_json_line(line, where), where)
            standing.pop(entry.review, None)
            standing |= {} if entry.undoes else {entry.review: entry}
        return next(reversed(standing.values()), None)

    def append(self, entry: Entry) -> None:
        line = json.dumps(entry.model_dump(exclude_defaults=True), ensure_ascii=False) + "\n"
        with writing(self._path), self._path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            # An editor or a merge may have left the last line without its end.
            file.seek(max(size - 1, 0))
            left = (b"" if file.read(1) in b"\n" else b"\n") + line.encode()
            try:
                while left:
                    left = left[file.write(left) :]
                os.fsync(file.fileno())
            except BaseException:
                file.truncate(size)  # half a line would stop every later build
                raise

    def _lines(self) -> list[tuple[str, str]]:
        return list(numbered_lines(self._path)) if self._path.exists() else []


def _entry(data: Any, where: str) -> Entry:
    require_format(data.get("format") if isinstance(data, dict) else None, LOG_FORMAT, where)
    try:
        return Entry.model_validate(data)
    except ValidationError as error:
        raise SpecgenError("bad-log", first_problem(error)[1], where) from None
