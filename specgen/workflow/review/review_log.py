"""The review log, reviews.jsonl, to which decisions are only ever appended."""

import json
import os
from functools import lru_cache
from pathlib import Path

from pydantic import ValidationError

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import numbered_lines, parse_json_line, write_atomically, writing
from specgen.files.yaml_files import first_problem
from specgen.project.git_conflicts import is_marker
from specgen.project.storage import require_format
from specgen.workflow.review.reviews import LOG_FORMAT, Entry
from specgen.workflow.review.rulings import Rulings, standing_entries


class ReviewLog:
    """The log is what makes a decision durable. A build only ever reads decisions from here."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def __len__(self) -> int:
        return len(self._lines())

    def rulings(self) -> Rulings:
        return Rulings(self._entries())

    def find(self, review: str) -> Entry | None:
        """The entry that decided a review, unless it was taken back."""
        entries = (_entry(line, where) for where, line in self._lines() if review in line)
        standing = standing_entries([entry for entry in entries if entry.review == review])
        return next((entry for _, entry in standing), None)

    def last(self, since: int) -> Entry | None:
        """The latest decided review that stands, from that line on."""
        standing = [entry for line, entry in standing_entries(self._entries()) if line >= since]
        return standing[-1] if standing else None

    def append(self, entry: Entry) -> None:
        attributes = self._path.with_name(".gitattributes")
        if not attributes.exists():
            write_atomically(attributes, f"{self._path.name} merge=union\n")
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

    def _entries(self) -> list[Entry]:
        return [_entry(line, where) for where, line in self._lines()]

    def _lines(self) -> list[tuple[str, str]]:
        """Both sides of a merge conflict count."""
        lines = numbered_lines(self._path) if self._path.exists() else ()
        return [(where, line) for where, line in lines if not is_marker(line)]


@lru_cache(maxsize=4096)  # A build reads the whole log at each review.
def _entry(line: str, where: str) -> Entry:
    data = parse_json_line(line, where)
    require_format(data.get("format") if isinstance(data, dict) else None, LOG_FORMAT, where)
    try:
        return Entry.model_validate(data)
    except ValidationError as error:
        raise SpecgenError("bad-log", first_problem(error)[1], where) from None
