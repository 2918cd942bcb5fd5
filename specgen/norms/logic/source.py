"""The source text of a theory: splitting it into paragraphs, and locating quotations."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import Path

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.text_files import read_text
from specgen.project.folder import Folder

_MARKS = re.compile(
    r"\s*((?:\((?:\d+|[a-z]|[ivx]+|[A-Z])\))+|\d+(?:\.\d+)*(?=[.)]\s)|\d+\.\d+(?=\s))"
)
_ITEM = re.compile(r"\s*(?:[-*+•]|\d+[.)])\s")
_HEADING = re.compile(r"\s{0,3}#")
# The usual nesting of legal text: (a)(1)(i)(A).
_LEVELS = ("[a-z]", r"\d+", "[ivx]+", "[A-Z]")


@dataclass(frozen=True)
class Paragraph:
    label: str
    line: int
    text: str


@dataclass(frozen=True)
class Source:
    file: str
    """Its path under docs/."""
    title: str
    url: str
    text: str

    @classmethod
    def open(cls, folder: Folder, file: str, title: str = "", url: str = "") -> "Source":
        docs = folder.root / "docs"
        known = [path.relative_to(docs).as_posix() for path in folder.files("docs")]
        name = file if file in known else file.removeprefix("docs/")
        if name not in known:
            raise SpecgenError("no-source", f"docs/ has no {name}.", hint=suggest(name, known))
        text = read_text(docs / name)
        heading = re.search(r"(?m)^#+ *(.*?)[ #.]*$", text)
        return cls(name, title or (heading[1] if heading else Path(name).stem), url, text)

    @cached_property
    def paragraphs(self) -> list[Paragraph]:
        """A blank line or a list item starts a paragraph. Headings are left out."""
        blocks: list[tuple[int, list[str]]] = []
        previous = ""
        for number, line in enumerate(self.text.split("\n"), 1):
            line = "" if _HEADING.match(line) else line.strip()
            follows = previous and not _ITEM.match(line)
            # A wrapped line can begin with a cross-reference, such as "(d)(1) of this section".
            if follows and _MARKS.match(line) and re.search(r"([.:;]|\b(or|and))$", previous):
                follows = False
            if line and follows:
                blocks[-1][1].append(line)
            elif line:
                blocks.append((number, [line]))
            previous = line
        texts = [_spaced(" ".join(lines)) for _, lines in blocks]
        places = zip(_labels(texts), blocks, texts, strict=True)
        return [Paragraph(label, line, text) for label, (line, _), text in places]

    def cite(self, paragraph: Paragraph) -> str:
        runs_on = self.title[-1:].isdigit() and paragraph.label.startswith("(")
        return f"{self.title}{'' if runs_on else ' '}{paragraph.label}"

    def locate(self, quotation: str) -> Paragraph:
        """The paragraph in which a quotation starts. Only its spacing may differ."""
        words, whole = _spaced(quotation), " ".join(p.text for p in self.paragraphs)
        # "able to" is not a quotation of "unable to".
        edges = [r"\b" if re.match(r"\w", end) else "" for end in (words[:1], words[-1:])]
        found = list(re.finditer(re.escape(words).join(edges), whole)) if words else []
        if not found:
            run = SequenceMatcher(None, words, whole, autojunk=False).find_longest_match()
            start = max(0, run.b - run.a)
            hint = f'The nearest passage is: "{whole[start : start + len(words)]}"'
            message = f'"{words}" is not in docs/{self.file}.'
            raise SpecgenError("misquoted", message, hint=hint if run.size > 8 else "")
        starts = [0]
        for paragraph in self.paragraphs:
            starts.append(starts[-1] + len(paragraph.text) + 1)
        places = {bisect_right(starts, match.start()) - 1 for match in found}
        # No longer quotation could tell apart paragraphs that are the same word for word.
        if len({self.paragraphs[place].text for place in places}) > 1:
            message = f'"{words}" is in {len(places)} paragraphs of docs/{self.file}.'
            raise SpecgenError("ambiguous-quote", message, hint="Quote more of the passage.")
        return self.paragraphs[min(places)]


def _spaced(text: str) -> str:
    return " ".join(text.split())


def _labels(texts: list[str]) -> list[str]:
    """
    >>> _labels(["(a) A", "(1) B", "(i)(A) C", "(B) D", "(ii) E", "(b) F", "G", "3. H"])
    ['(a)', '(a)(1)', '(a)(1)(i)(A)', '(a)(1)(i)(B)', '(a)(1)(ii)', '(b)', '¶7', '§3']
    """
    labels: list[str] = []
    path: dict[int, str] = {}
    for number, text in enumerate(texts, 1):
        marks = found[1] if (found := _MARKS.match(text)) else ""
        for mark in re.findall(r"\((\w+)\)", marks):
            levels = [n for n, pattern in enumerate(_LEVELS) if re.fullmatch(pattern, mark)]
            is_next_letter = 0 in path and mark == chr(ord(path[0]) + 1)
            level = levels[0] if is_next_letter or not path else levels[-1]
            path = {n: kept for n, kept in path.items() if n < level} | {level: mark}
        if marks.startswith("("):
            label = "".join(f"({mark})" for mark in path.values())
        else:
            label = f"§{marks}" if marks else ""
        labels.append(label if label and label not in labels else f"¶{number}")
    return labels
