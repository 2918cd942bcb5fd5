"""The forms of English words, as far as matching names and wording messages needs them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import Any

from specgen.text.names import unaccented

_IRREGULAR = {"people": "person", "children": "child", "men": "man", "women": "woman"}
_PLURAL_ENDINGS = (
    (r"(?<=[^aeiou])ies$", "y"),
    (r"(?:(?<=ss|sh|ch|zz)|(?<=x)|(?<=[bt]us)|(?<=[at][tr]o))es$", ""),
    (r"(?<=[^sui])s$", ""),
)
# Spelling alone cannot tell `analyses` from `doses`, `menus` from `status`, `movies` from `cities`.
_AMBIGUOUS_ENDINGS = ((r"(?<=[oy]s)is$", "e"), (r"(?<=.[ui])s$", ""), (r"(?<=..)ie$", "y"))


@cache
def singular(word: str) -> str:
    """The singular of a word, by spelling rules.

    Approved definitions and plans hold its results, even wrong ones such as "sery" for "series",
    so changing a result would reopen approvals. Use `stems` to compare words.

    >>> [singular(w) for w in ["cities", "boxes", "statuses", "status", "sales", "people"]]
    ['city', 'box', 'status', 'status', 'sale', 'person']
    """
    if word in _IRREGULAR or len(word) < 3:
        return _IRREGULAR.get(word, word)
    for ending, replacement in _PLURAL_ENDINGS:
        if re.search(ending, word):
            return re.sub(ending, replacement, word)
    return word


def stems(text: str) -> tuple[str, ...]:
    """The words of a name or phrase, spelled so that singular and plural are equal."""
    plain = text if text.isascii() else unicodedata.normalize("NFC", unaccented(text))
    words = (singular(word) for word in re.findall(r"[^\W_]+", plain.lower()))
    return tuple(map(_without_ambiguous_ending, words))


@cache
def _without_ambiguous_ending(word: str) -> str:
    for ending, replacement in _AMBIGUOUS_ENDINGS:
        word = re.sub(ending, replacement, word)
    return word


def listed(items: Sequence[str], conjunction: str = "and") -> str:
    """
    >>> listed(["a", "b", "c"])
    'a, b and c'
    """
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def readable(cell: Any) -> str:
    """A value for people. A reply's `rows` keep every digit.

    >>> [readable(cell) for cell in (None, True, 35 / 6, ["a", 2.0])]
    ['undefined', 'true', '5.8333', 'a, 2']
    """
    if cell is None or isinstance(cell, bool):
        return {None: "undefined", True: "true", False: "false"}[cell]
    if isinstance(cell, float):
        return f"{cell:.4f}".rstrip("0").removesuffix(".") if abs(cell) >= 1 else f"{cell:.4g}"
    return ", ".join(map(readable, cell)) if isinstance(cell, list) else str(cell)
