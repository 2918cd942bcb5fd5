"""Splitting a SQL script into its statements, whether or not they end with semicolons."""

import re
from collections.abc import Iterator
from pathlib import Path

from specgen.diagnostics import SpecgenError
from specgen.files.text_files import read_text

_PIECE = re.compile(
    r"(?P<end>;|^GO\b|^[ \t]*(?:[Gg][Oo]|/)[ \t]*$)|(?P<comment>--[^\n]*|/\*.*?(?:\*/|\Z))"
    r"|(?P<rows>^COPY [^\n]* FROM stdin;.*?(?:^\\\.$|\Z))|^\\[^\n]*"
    r"|(?P<code>'(?:[^'\\]++|\\'(?=\w)|\\\\?)*+'|\"[^\"]*\"|`[^`]*`|(?P<tag>\$\w*\$).*?(?P=tag)|\w+|\S)",
    re.DOTALL | re.MULTILINE,
)
# Outside parentheses, these words can only begin a statement.
_BEGINS = re.compile(
    r"(?i)CREATE\s+(\w+\s+){0,3}?(TABLE|TYPE|VIEW|INDEX|SEQUENCE|PROC|PROCEDURE|FUNCTION|TRIGGER)\s"
    r"|(ALTER|DROP)\s+TABLE\s|COMMENT\s+ON\s|INSERT\s+INTO\s|(GRANT|EXEC|EXECUTE|PRINT|USE)\s"
)
_BEFORE_NAME = {"TABLE", "EXISTS", "ADD", "COLUMN", "REFERENCES", "CONSTRAINT", "TO", ".", "[", ","}
# What these hold is not a statement of the script's own.
_ENCLOSES = re.compile(
    r"(?i)CREATE\s+(\w+\s+){0,3}?(PROC|PROCEDURE|FUNCTION|TRIGGER)\s|(GRANT|REVOKE|SHOW)\s"
)


def statements(path: Path) -> Iterator[tuple[str, str]]:
    """Each statement, with its file and line."""
    text = f"{read_text(path)}\n;"
    start, counted, line, depth, previous = None, 0, 1, 0, ""
    for piece in _PIECE.finditer(text):
        code = piece["code"] or ""
        is_free = (
            start is not None and not depth and code.isalpha() and previous not in _BEFORE_NAME
        )
        if start is not None and is_free and _begins_another(text, start, piece.start()):
            yield f"{path}:{line}", text[start : piece.start()]
            start = None
        if start is None and (code or piece["rows"]):
            start, depth = piece.start(), 0
            line, counted = line + text.count("\n", counted, start), start
        depth += (code == "(") - (code == ")")
        previous = code.upper() or previous
        if start is not None and (piece["end"] or piece["rows"]):
            yield f"{path}:{line}", text[start : piece.end() if piece["rows"] else piece.start()]
            start = None
    if start is not None:
        raise SpecgenError("bad-sql", "this statement does not end.", f"{path}:{line}")


def _begins_another(text: str, start: int, place: int) -> bool:
    if not _BEGINS.match(text, place):
        return False
    # A routine's own statements are indented, and those that follow it are not.
    return not _ENCLOSES.match(text, start) or text[place - 1] == "\n"


def depths(text: str) -> Iterator[tuple[int, int]]:
    """The nesting depth and the offset after each parenthesis."""
    depth = 0
    for piece in _PIECE.finditer(text):
        if piece[0] in ("(", ")"):
            depth += 1 if piece[0] == "(" else -1
            yield depth, piece.end()
