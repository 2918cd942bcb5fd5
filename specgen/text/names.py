"""Identifiers made from people's words."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Container, Sequence

# In a plan these atoms are values, so nothing can be named by them.
_CONSTANTS = {"null", "true", "false"}


def unaccented(text: str) -> str:
    return re.sub(r"[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text))


def snake_case(text: str) -> str:
    """
    >>> [snake_case(t) for t in ["Order ID", "unitPrice", "Année", "2024 total", "東京"]]
    ['order_id', 'unit_price', 'annee', '2024_total', '東京']
    """
    plain = unaccented(text)
    spaced = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", plain)
    name = unicodedata.normalize("NFC", "_".join(re.findall(r"[^\W_]+", spaced)).lower())
    return f"{name}_" if name in _CONSTANTS else name


def identifier(text: str) -> str:
    """A name that is valid unquoted in Prolog, Python and tool schemas."""
    name = re.sub(r"[^a-z0-9_]+", "", snake_case(text)).strip("_")
    return name if name[:1].isalpha() else f"n_{name or digest(text)[:6]}"


def camel_case(name: str) -> str:
    return "".join(word.capitalize() for word in identifier(name).split("_"))


def spoken(name: str) -> str:
    return name.replace("_", " ").strip()


def unused(name: str, taken: Container[str], separator: str = "_") -> str:
    candidate, number = name, 1
    while candidate in taken:
        number += 1
        candidate = f"{name}{separator}{number}"
    return candidate


def distinct_names(labels: Sequence[str]) -> list[str]:
    """snake_case names, all different. A label that already is such a name keeps it.

    >>> distinct_names(["Order ID", "order_id", ""])
    ['order_id_2', 'order_id', 'column_3']
    """
    exact = {label for label in labels if label and label == snake_case(label)}
    names: list[str] = []
    for position, label in enumerate(labels, 1):
        if label in exact and label not in names:
            names.append(label)
        else:
            names.append(unused(snake_case(label) or f"column_{position}", {*exact, *names}))
    return names


def digest(*parts: object) -> str:
    """A short, stable hash of JSON values."""
    text = json.dumps(parts, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def wording(question: str) -> str:
    """Normalize a question's case, spacing and final punctuation, to compare it with others."""
    return " ".join(question.casefold().split()).rstrip(" ?.!")


def question_id(question: str) -> str:
    return f"q{digest(wording(question))[:8]}"
