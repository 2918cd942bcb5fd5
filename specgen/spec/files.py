"""Reading people's text files, and writing ours so that a kill leaves the old one whole."""

import codecs
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError


def read_text(path: Path) -> str:
    """Decode UTF-8, UTF-16 with its byte order mark, or Windows-1252. Lines end in `\\n`."""
    try:
        raw = path.read_bytes()
    except OSError as error:
        raise SpecgenError("unreadable", f"cannot be read: {error.strerror}.", str(path)) from None
    is_utf16 = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if is_utf16 else ["utf-8-sig", "cp1252"]:
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.replace("\r\n", "\n").replace("\r", "\n")
    raise SpecgenError("encoding", "this is not a text file.", str(path), "Save it as UTF-8.")


def numbered_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, with its position as `file:line`."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield f"{path}:{number}", line


def parse_json_line(line: str, where: str) -> Any:
    try:
        return json.loads(line)
    except json.JSONDecodeError as error:
        raise SpecgenError("bad-json", f"this is not JSON: {error.msg}.", where) from None


def write_atomically(path: Path, text: str) -> None:
    """Replace a file in one step. A file that already holds the text is left alone."""
    content = text.encode()
    if path.is_file() and path.read_bytes() == content:
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    # A fixed name, so that the next write reuses whatever a kill left behind.
    partial = path.with_name(f".{path.name}.partial")
    with partial.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
