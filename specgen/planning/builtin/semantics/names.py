"""What people would call a table or a column, whatever its schema's conventions."""

import re
from collections.abc import Collection
from itertools import takewhile

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.lexicon import ENGLISH

_LONGEST_PHRASE = 4


def plain_names(names: Collection[str]) -> dict[str, str]:
    """Each name without the prefix that all of them share, and with its short forms spelled out.

    >>> list(plain_names(["xinvid", "xinvduedate", "xinvamt", "xinvisopen"]).values())
    ['id', 'due_date', 'amount', 'is_open']
    >>> list(plain_names(["start_date", "status", "stage"]).values())
    ['start_date', 'status', 'stage']
    """
    shared = takewhile(lambda letters: len(set(letters)) == 1, zip(*names, strict=False))
    prefix = "".join(letters[0] for letters in shared) if len(names) > 2 else ""
    is_run_together = len(names) > 3 and len(prefix) > 1 and not any("_" in n for n in names)
    if not is_run_together:
        prefix = prefix[: prefix.rfind("_") + 1]
    rests = {name: name.removeprefix(prefix) for name in names}
    if not all(rest[:1].isalpha() for rest in rests.values()):
        return {name: name for name in names}
    return {
        name: "_".join(
            ENGLISH.abbreviations.get(word, word)
            for word in (_parted(rest) if is_run_together else rest).split("_")
        )
        for name, rest in rests.items()
    }


def _parted(name: str) -> str:
    endings = [*ENGLISH.columns["label"], "date", "code", "type", *["id"] * is_identifier(name)]
    return re.sub(rf"^is(?!su)(?=...)|(?<=...)(?=(?:{'|'.join(endings)})$)", r"\g<0>_", name)


def description_phrases(description: str) -> list[str]:
    """The noun phrase that a description opens with, alone and with what follows its `of`.

    >>> description_phrases("The maker of the engine, if known")
    ['maker', 'maker of the engine']
    >>> description_phrases("Number of doors that it has")
    ['number of doors']
    """
    opening = re.match(r"(?:(?:the|an?) )?([a-z -]*)", description.lower())
    assert opening is not None
    if description[opening.end() :].startswith(("'", "\u2019")):
        return []  # `the owner's share` is not the owner
    head, _, rest = opening[1].partition(" of ")
    words, object_words = _content(head), _content(rest.removeprefix("the "))
    object_words[:0] = ["the"] * bool(object_words and rest.startswith("the "))
    if not words or len(words) > _LONGEST_PHRASE:
        return []
    alone = [] if words[-1] in ("number", "count") else [" ".join(words)]
    is_whole = object_words and words == head.split()
    return [*alone, *([" ".join([*words, "of", *object_words])] if is_whole else [])]


def _content(text: str) -> list[str]:
    return list(takewhile(lambda word: word not in ENGLISH.function_words, text.split()))
