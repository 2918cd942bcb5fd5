"""The team's docs/, as passages that can be searched and cited."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from specgen.files.text_files import read_text
from specgen.project.folder import Folder
from specgen.text.similarity import Index

_TEXTS = (".md", ".markdown", ".txt", ".rst")
_LONGEST_PASSAGE = 1500
_HEADING = re.compile(r" {0,3}(#{1,6})\s+(.*?)(?:\s+#+)?\s*")
_UNDERLINE = re.compile(r"(=|-)\1{2,}\s*")


@dataclass(frozen=True)
class Passage:
    file: str
    heading: str
    """The headings above the passage, outermost first."""
    text: str

    @property
    def citation(self) -> str:
        return f"{self.file} § {self.heading}" if self.heading else self.file


class Documents:
    """Searches a domain's docs/. The files are read at the first search."""

    def __init__(self, folder: Folder) -> None:
        self.root = folder.root.absolute()
        self._files: dict[str, Path] = {
            path.relative_to(folder.root).as_posix(): path.absolute()
            for path in folder.files("docs")
            if path.suffix.lower() in _TEXTS
        }

    def search(self, query: str, most: int) -> list[Passage]:
        return self._index.nearest(query, most)

    @cached_property
    def _index(self) -> Index[Passage]:
        passages = (
            Passage(name, heading, text)
            for name, path in self._files.items()
            for heading, lines in _sections(read_text(path))
            for text in _pieces(lines)
        )
        # A heading says what all of its text is about, so its words count twice.
        return Index(passages, lambda p: f"{p.heading} {p.heading} {p.text}")


def _sections(text: str) -> Iterator[tuple[str, list[str]]]:
    headings: dict[int, str] = {}
    lines: list[str] = []
    in_code = False
    for line in text.split("\n"):
        in_code ^= line.lstrip().startswith(("```", "~~~"))
        if not in_code and (found := _HEADING.fullmatch(line)):
            level, title = len(found[1]), found[2]
        elif not in_code and lines and lines[-1].strip() and _UNDERLINE.fullmatch(line):
            level, title = 1 if line[0] == "=" else 2, lines.pop().strip()
        else:
            lines.append(line)
            continue
        yield " > ".join(headings.values()), lines
        headings = {**{n: outer for n, outer in headings.items() if n < level}, level: title}
        lines = []
    yield " > ".join(headings.values()), lines


def _pieces(lines: list[str]) -> list[str]:
    pieces = [""]
    for line in lines:
        for part in textwrap.wrap(line, _LONGEST_PASSAGE) or [""]:
            if len(pieces[-1]) + len(part) > _LONGEST_PASSAGE:
                pieces.append("")
            pieces[-1] += f"{part}\n"
    return [piece.strip() for piece in pieces if piece.strip()]
