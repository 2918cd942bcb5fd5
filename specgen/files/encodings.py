"""Turning a file's bytes into text."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from specgen.diagnostics import SpecgenError

WINDOWS = "cp1252"
_ENCODINGS = ["utf_8", "utf_16", "utf_32", WINDOWS]
_BLOCK = 1 << 16


@contextmanager
def decoded(file: BinaryIO, where: str, declared: str = "") -> Iterator[io.TextIOWrapper]:
    """Stream a seekable file as text. A byte order mark overrides the declared encoding."""
    encoding = _encoding(_sample(file), declared)
    if not encoding:
        raise not_text(where)
    file.seek(0)
    try:
        yield io.TextIOWrapper(file, encoding)
    except UnicodeError:
        raise not_text(where, declared) from None


def not_text(where: str, encoding: str = "") -> SpecgenError:
    message = f"this is not {encoding or 'UTF-8, UTF-16 or Windows-1252'} text, or holds a NUL."
    return SpecgenError("encoding", message, where, "Save it as UTF-8.")


def _encoding(sample: bytes, declared: str) -> str:
    from charset_normalizer import from_bytes

    # Left to its statistics, the library misreads one short UTF-8 file in twelve. So it is offered
    # UTF-16 without a mark only where there are NULs, in the byte order that makes them the high
    # bytes, and otherwise valid UTF-8 ranks first.
    has_nul = b"\0" in sample
    unmarked = "utf_16_be" if sample[::2].count(0) > sample[1::2].count(0) else "utf_16_le"
    offered = _ENCODINGS + [unmarked] * has_nul
    found = from_bytes(sample, cp_isolation=offered, threshold=math.inf, preemptive_behaviour=False)
    best = min(found, key=lambda match: has_nul or match.encoding != "utf_8", default=None)
    if best is None or (declared and not best.bom):
        return declared
    return "utf_8_sig" if best.encoding == "utf_8" else best.encoding


def _sample(file: BinaryIO) -> bytes:
    """The first block that is not plain ASCII, so that a large file is never held in memory."""
    while block := file.read(_BLOCK):
        if b"\0" in block or not block.isascii():
            # End on a space, digit or punctuation mark, which is never half of a character.
            while block[-1] > ord(";") and len(block) < 2 * _BLOCK and (more := file.read(4)):
                block += more
            return block
    return b""
