"""Which encoding a text file has, found without holding the file in memory."""

import codecs
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from specgen.diagnostics import SpecgenError

WINDOWS = "cp1252"
_CHUNK = 1 << 20
# UTF-32's little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# Nearly any bytes decode as Windows-1252. These are what UTF-8 and other scripts look like in it.
_NOT_WESTERN = re.compile("Ã[\xa1-\xbf]|â€|[\xc0-\xff]{5}")


def encoding_of(path: Path, declared: str = "") -> str:
    """An encoding in which the whole file is text."""
    with path.open("rb") as file:
        start = file.read(200)
    marked = next((name for mark, name in _MARKS.items() if start.startswith(mark)), "")
    certain = marked or declared or _unmarked_utf16(start)
    for encoding in [certain] if certain else ["utf-8", WINDOWS]:
        line = _first_bad_line(path, encoding, is_guess=not certain and encoding == WINDOWS)
        if not line:
            return encoding
    message = f"this is not {certain or 'UTF-8, UTF-16 or Windows-1252'} text, or holds a NUL."
    raise SpecgenError("encoding", message, f"{path}:{line}", "Save it as UTF-8.")


def _unmarked_utf16(start: bytes) -> str:
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) <= len(start) / 4:
        return ""
    return "utf-16-le" if odd > even else "utf-16-be"


def _first_bad_line(path: Path, encoding: str, is_guess: bool) -> int:
    line = 1
    try:
        for text in _decoded(path, encoding):
            foreign = _NOT_WESTERN.search(text) if is_guess else None
            if (bad := foreign.start() if foreign else text.find("\0")) >= 0:
                return line + text.count("\n", 0, bad)
            line += text.count("\n")
    except UnicodeDecodeError as error:
        return line + error.object.count(b"\n", 0, error.start)
    except UnicodeError:  # UTF-16 was declared, and its mark is missing
        return line
    return 0


def _decoded(path: Path, encoding: str) -> Iterator[str]:
    with path.open("rb") as file:
        yield from codecs.iterdecode(iter(partial(file.read, _CHUNK), b""), encoding)
