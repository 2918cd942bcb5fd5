"""Reading an action's arguments from a person's words, with no model.

Every word must be accounted for, so that no condition is dropped.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import zip_longest
from typing import Any

from specgen.agent.conversation.assent import pattern, phrases, plain_words
from specgen.planning.tokens import Token, tokenize
from specgen.spec.components import Controller
from specgen.spec.implementations import PLACEHOLDER, ActionSkeleton
from specgen.spec.operations import Argument
from specgen.spec.spec import Spec
from specgen.text.english import singular

Row = Mapping[str, Any]


def requested_action(spec: Spec, text: str) -> Controller | None:
    """The one action whose name or summary begins with the request's verb."""
    words = [singular(w) for w in plain_words(text).split() if w not in phrases("filling")]
    found = [
        action
        for action in spec.controllers
        if action.is_action and action.is_approved and words
        if words[0] in (name[0] for name in _names(action) if name)
    ]
    shared = [len(set(words) & set(_names(action)[0])) for action in found]
    best = [action for action, count in zip(found, shared, strict=True) if count == max(shared)]
    return best[0] if len(best) == 1 else None


def values_in(
    text: str, action: Controller, offers: Sequence[Row], today: date, asked: str = ""
) -> Row | None:
    """Values by argument, or by column of the offers. None if some word is not understood."""
    found: dict[str, Any] = {}
    for spelled, meanings in sorted(_spellings(action, offers).items(), key=lambda s: -len(s[0])):
        text, count = re.subn(rf"(?i)(?<!\w){re.escape(spelled)}(?:e?s)?(?!\w)", " ", text)
        if count and (len(meanings) > 1 or meanings.keys() & found.keys()):
            return None
        found |= meanings if count else {}
    own = {word for name in _names(action) for word in name}
    own |= {singular(word) for a in arguments_of(action) for word in a.name.split("_")}
    text = re.sub(pattern("numbers"), _as_digits, text.casefold())
    tokens = tokenize(re.sub("['\u2019#]", "", text))
    tokens = [
        token
        for token, following in zip_longest(tokens, tokens[1:])
        if not (following and _day(following, today) and token.word in phrases("dating"))
    ]
    numbers = [a.name for a in arguments_of(action) if type_of(a) in ("integer", "number")]
    days = [a.name for a in arguments_of(action) if a.accepts.get("format") == "date"]
    for place, token in enumerate(tokens):
        day = _day(token, today)
        if day or token.number is not None:
            near = [*tokens[:place][-1:], *tokens[place + 1 : place + 2]]
            name = _meant(days if day else numbers, offers, near, asked)
            if not name or name in found:
                return None
            found[name] = day or token.number
        elif not (token.word in [*phrases("filling"), *".,!?"] or singular(token.word) in own):
            return None
    return found


def implied_count(text: str, action: Controller) -> Row:
    has_article = re.search(r"(?i)\ban?\b", text)
    return {
        a.name: 1 for a in arguments_of(action) if has_article and a.name in phrases("counting")
    }


def new_detail(text: str) -> str:
    """
    >>> [new_detail(text) for text in ("Actually, make it two", "No, 3", "no onions")]
    ['two', '3', 'no onions']
    """
    return re.sub(rf"(?i)^(?:(?!no \w){pattern('reconsidering')}[\s,.!]*)+", "", text.strip())


def arguments_of(action: Controller) -> list[Argument]:
    return list(action.operation.arguments) if action.operation else []


def type_of(argument: Argument) -> str:
    kinds = argument.accepts.get("type", "string")
    return kinds if isinstance(kinds, str) else str(kinds[0])


def _as_digits(word: re.Match[str]) -> str:
    return str(phrases("numbers").index(word[0]) + 1)


def _day(token: Token, today: date) -> str:
    """The day that it names, in ISO 8601. A month or a quarter is no day."""
    if token.word in phrases("days"):
        return (today + timedelta(phrases("days").index(token.word))).isoformat()
    return token.period if token.period.count("-") == 2 else ""


def _names(action: Controller) -> list[list[str]]:
    """The words of its name, and those of its summary."""
    skeleton = action.implementation
    summary = skeleton.wording if isinstance(skeleton, ActionSkeleton) else ""
    texts = action.name.replace("_", " "), re.sub(PLACEHOLDER, "", summary)
    return [[singular(word) for word in plain_words(text).split()] for text in texts]


def _spellings(action: Controller, offers: Sequence[Row]) -> dict[str, dict[str, Any]]:
    listed = [(a.name, value) for a in arguments_of(action) for value in a.accepts.get("enum", ())]
    spellings: dict[str, dict[str, Any]] = {}
    for name, value in [*listed, *(cell for row in offers for cell in row.items())]:
        if isinstance(value, str) and value.strip():
            spellings.setdefault(value.casefold(), {})[name] = value
    return spellings


def _meant(names: Sequence[str], offers: Sequence[Row], near: Sequence[Token], asked: str) -> str:
    """The argument that a value is for: the one named beside it, or the only one it could be."""
    words = {singular(token.word) for token in near}
    named = [name for name in names if words & set(map(singular, name.split("_")))]
    free = [name for name in names if not (offers and name in offers[0])]
    candidates = named or [name for name in names if name == asked] or free or names
    return candidates[0] if len(candidates) == 1 else ""
