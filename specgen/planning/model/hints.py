"""Which examples and values are worth a model's attention for a question."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from specgen.spec.questions import Question
from specgen.text.similarity import Index, content_words

if TYPE_CHECKING:
    from specgen.data.value_index import Value

_SHORTEST_WORD = 3
_SHORTEST_NUMBER = 5
"""A shorter number in a question is more likely a count, an amount or a year than a code."""


def examples_for(text: str, questions: Sequence[Question], most: int) -> list[Question]:
    """The questions that cover a text's words. A plan's own names count as its question's words."""
    return Index(questions, lambda q: " ".join([q.text, *q.uses])).covering(text, most)


def is_accident(value: "Value", question: str) -> bool:
    """Whether a question probably spells a value by chance, as "in" spells the state IN."""
    words = content_words(value.text)
    letters, digits = ("".join(filter(test, "".join(words))) for test in (str.isalpha, str.isdigit))
    is_code = bool(letters and digits) or not letters.isascii()
    if is_code or len(letters) >= _SHORTEST_WORD or len(digits) >= _SHORTEST_NUMBER:
        return False
    spelled = re.escape(value.text)
    if re.search(rf"['\"‘“`]{spelled}['\"’”`]", question, re.IGNORECASE):  # noqa: RUF001
        return False
    if value.text.isupper() and len(value.text) > 1 and re.search(rf"\b{spelled}\b", question):
        return False
    is_column_named = bool({*content_words(value.column)} & {*content_words(question)})
    # A stop word is in most questions, so its column's name is not enough: its case must agree too.
    is_as_stored = re.search(rf"(?<!\w){spelled}(?!\w)", question)
    return not (is_column_named and (words or is_as_stored))
