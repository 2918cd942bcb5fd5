"""Reading text and JSON files, and writing files atomically."""

import io
import json
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

from specgen.diagnostics import SpecgenError
from specgen.files.encodings import decoded, not_text
from specgen.files.size_limits import NESTING, TEXT_FILE

_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@contextmanager
def reading(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SpecgenError("unreadable", f"cannot be read: {error.strerror}.", str(path)) from None


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        message = f"cannot be written: {error.strerror}."
        raise SpecgenError("unwritable", message, str(path)) from None


@contextmanager
def open_text(path: Path, encoding: str = "") -> Iterator[io.TextIOWrapper]:
    """Stream a file of any size as text. Lines end in `\\n`."""
    with reading(path), path.open("rb") as file, decoded(file, str(path), encoding) as text:
        yield text


def read_text(path: Path) -> str:
    """The whole text of a file or a pipe. Lines end in `\\n`."""
    with reading(path), path.open("rb") as file:
        TEXT_FILE.check(path.stat().st_size, str(path))
        content = file.read(TEXT_FILE.most + 1)
    TEXT_FILE.check(len(content), str(path))  # a pipe has no size until it is read
    with decoded(io.BytesIO(content), str(path)) as stream:
        text = stream.read()
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise not_text(f"{path}:{line}")
    return text


def numbered_lines(path: Path) -> Iterator[tuple[str, str]]:
    """Each line that is not blank, with its position as `file:line`."""
    for number, line in enumerate(read_text(path).split("\n"), 1):
        if line.strip():
            yield f"{path}:{number}", line


def parse_json_line(line: str, where: str) -> Any:
    with decoding_json(where):
        return checked_json(json.loads(line, object_pairs_hook=unique_keys), line, where)


@contextmanager
def decoding_json(where: str) -> Iterator[None]:
    try:
        yield
    except UnicodeError:  # it comes from reading the stream, and `decoded` reports it
        raise
    except RecursionError:
        raise NESTING.exceeded(where) from None
    except ValueError as error:
        problem = getattr(error, "msg", str(error).partition(":")[0])
        if (line := getattr(error, "lineno", 1)) > 1:
            where = f"{where}:{line}"
        raise SpecgenError("bad-json", f"this is not JSON: {problem}.", where) from None


def unique_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        keys = sorted(key for key, _ in pairs)
        repeated = next(a for a, b in pairwise(keys) if a == b)
        raise ValueError(f"the key {repeated!r} is given twice")
    return fields


def checked_json(value: Any, text: str, where: str) -> Any:
    """Refuse JSON that is nested too deeply to walk, or has a lone surrogate."""
    if text.count("[") + text.count("{") > NESTING.most:
        level, depth = [value], 0
        while level := [v for v in level if isinstance(v, list | dict)]:
            NESTING.check(depth := depth + 1, where)
            level = [item for v in level for item in (v.values() if isinstance(v, dict) else v)]
    if _SURROGATE.search(text) and re.search(
        "[\ud800-\udfff]", json.dumps(value, ensure_ascii=False)
    ):
        raise SpecgenError("bad-json", "a \\u escape here is half of a character.", where)
    return value


def write_atomically(path: Path, text: str) -> None:
    """Replace a file in one step. A file that already holds the text is left alone."""
    content = text.encode()
    # The name is fixed, so that the next write replaces any file that a crash left behind.
    partial = path.with_name(f".{path.name}.partial")
    with writing(path):
        if path.is_file() and path.read_bytes() == content:
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with partial.open("wb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()
            raise
