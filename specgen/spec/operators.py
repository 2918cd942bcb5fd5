"""The operators of filters and conditions, in English."""

from specgen.text.names import spoken

# A glossary term's definition is worded from these, and is part of its approval's hash.
_WORDING = {
    **dict.fromkeys(["=", "==", "=:="], "is"),
    **dict.fromkeys(["\\=", "\\==", "=\\="], "is not"),
    "<": "is below",
    ">": "is above",
    "=<": "is at most",
    ">=": "is at least",
    "in": "is one of",
    "has": "includes",
    "between": "is between",
}
COMPARISONS = frozenset(_WORDING) - {"in", "has", "between"}


def in_words(operator: str) -> str:
    """
    >>> in_words("=<"), in_words("starts_with")
    ('is at most', 'starts with')
    """
    return _WORDING.get(operator, spoken(operator))
