"""Slots for text that no table holds, such as an id or a name that a plan gives to a service.

No index can say whether a phrase is such a value. So a phrase is taken for one only where its form
or the words before it show that, and "how many urgent orders" never becomes `state = urgent`.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from specgen.planning.recall.places import Place
from specgen.planning.tokens import Token
from specgen.spec.plan import Plan
from specgen.spec.terms import walk
from specgen.text.english import stems
from specgen.text.periods import span

_QUOTED = re.compile(r"""(?<!\w)(?:"([^"]+)"|'([^']+)'|`([^`]+)`|\u201c([^\u201d]+)\u201d)(?!\w)""")
_NOT_NAMES = frozenset(
    re.findall(
        r"\w+",
        "a all an another any anybody anyone anything both each either else every everybody"
        " everyone everything he her here him his i it its last latest me mine most my myself"
        " neither next no nobody none not nothing one other others our ours she some somebody"
        " someone something that the their them there these they this those today tomorrow twice"
        " us we what which who whom yesterday you your",
    )
)
_SHARED_LETTERS = 4
"""How much of a word must equal a name's, as "assigned" and `assignee` do."""


@dataclass(frozen=True)
class FreeText:
    """What a seed shows of the texts that may take the place of its own."""

    example: str
    choices: tuple[str, ...]
    takes_any_word: bool
    """It is a key, or the words before it say what it is, as "labelled" does."""

    def read(self, text: str, tokens: Sequence[Token]) -> str | None:
        """The value that these tokens of a question spell, if they surely spell one."""
        phrase, is_quoted = _phrase(text, tokens)
        if self.choices:
            return next((c for c in self.choices if c.lower() == phrase.lower()), None)
        if is_quoted:
            return phrase
        words, start, end = phrase.split(), tokens[0].start, tokens[-1].end
        is_cut = re.search(r"[\w.-]$", text[:start]) or re.match(r"[\w-]|[.:]\w", text[end:])
        is_list = re.search(r"[,;&+|]", phrase)
        if is_cut or is_list or _NOT_NAMES.issuperset(map(str.lower, words)):
            return None
        if any(token.period or token.month for token in tokens) and not span(self.example):
            return None
        if len(words) > 1:
            return phrase if _is_a_title(phrase) and _is_a_title(self.example) else None
        is_alike = _is_a_title(phrase) and _is_a_title(self.example)
        if _has_digit(self.example):
            is_alike = _outline(phrase) == _outline(self.example)
        return phrase if is_alike or self.takes_any_word else None


def free_texts(
    text: str, tokens: Sequence[Token], plan: Plan, found: Sequence[Place]
) -> Iterator[tuple[int, int, FreeText]]:
    """The first and the end of each run of tokens that spells a text value of the plan."""
    atoms = [term for term in walk(plan.goals) if isinstance(term, str)]
    for value in dict.fromkeys(p.value for p in found if isinstance(p.value, str)):
        its = [place for place in found if place.value == value]
        choices = tuple(str(choice) for p in its for choice in p.accepts.get("enum", ()))
        is_date = span(value) and any(_may_be_a_date(place) for place in its)
        # A value such as `kind = parcel` may have decided what the plan calls, or a choice which
        # columns it reads.
        others = plan.names - {value} if choices else plan.functors
        has_echo = (value.islower() or choices) and {*stems(value)} <= {*stems(" ".join(others))}
        if is_date or has_echo or len(set(choices)) == 1 or atoms.count(value) != len(its):
            continue
        for first in range(len(tokens)):
            for end in range(first + 1, len(tokens) + 1):
                phrase, _ = _phrase(text, tokens[first:end])
                if phrase == value or (choices and phrase.lower() == value.lower()):
                    is_plain = any(p.is_key or _is_introduced(p, tokens[:first]) for p in its)
                    yield first, end, FreeText(value, tuple(dict.fromkeys(choices)), is_plain)


def _phrase(text: str, tokens: Sequence[Token]) -> tuple[str, bool]:
    """The tokens' text and whether it is quoted. Quotes may hold marks that are not tokens."""
    start, end = tokens[0].start, tokens[-1].end
    for quoted in _QUOTED.finditer(text):
        around = text[quoted.start() : start] + text[end : quoted.end()]
        if quoted.start() < start and end < quoted.end() and not re.search(r"[^\W_]", around):
            return quoted[0][1:-1], True
    return text[start:end], False


def _is_introduced(place: Place, before: Sequence[Token]) -> bool:
    named = {word[:_SHARED_LETTERS] for word in stems(place.name) if len(word) > 2}
    last = [token.word for token in before[-2:] if token.word not in ("to", "by", "is", "as")][-1:]
    return any(word[:_SHARED_LETTERS] in named for word in last)


def _may_be_a_date(place: Place) -> bool:
    is_plain_text = place.accepts.keys().isdisjoint({"format", "description"})
    return place.kind == "filter" or not (place.is_key or is_plain_text)


def _is_a_title(phrase: str) -> bool:
    return all(word[0].isupper() and word not in ("And", "Or") for word in phrase.split())


def _has_digit(phrase: str) -> bool:
    return any(character.isdigit() for character in phrase)


def _outline(phrase: str) -> str:
    """
    >>> _outline("#W12-b"), _outline("#X9034-cd")
    ('#a0-a', '#a0-a')
    """
    return re.sub(r"\d+", "0", re.sub(r"[^\W\d_]+", "a", phrase))
