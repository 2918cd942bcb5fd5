"""The other forms in which a word may stand in a name or a value."""

import re
from collections.abc import Iterator

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.text.english import singular


def value_forms(words: str) -> list[str]:
    if not (words[0].isalnum() and (words[-1].isalnum() or words[-1] in "+#")):
        return []
    if len(words) < 4:
        return [words]
    noun = singular(words.lower())
    # `cancellations` are the rows that are `cancelled`, however that is spelled.
    verbs = [re.sub(ending, "ed", noun) for ending in ("(?<=...)ation$", "(?<=...)ion$")]
    verbs = verbs if noun != words.lower() else [noun]
    spellings = (re.sub("ll?ed$", ending, verb) for verb in verbs for ending in ("led", "lled"))
    return list(dict.fromkeys([words, noun, *(verb for verb in spellings if len(verb) > 7)]))


def other_forms(word: str) -> Iterator[tuple[str, bool]]:
    """What else a word may be called in a name, and whether it is here a verb."""
    if other := ENGLISH.synonyms.get(singular(word)):
        yield other, word in ENGLISH.trades
    if word.endswith("ate"):
        yield f"{word[:-1]}ion", True
    if found := re.fullmatch(r"(\w{3,}?)(\w)?(?(2)\2)(ed|ing)", word):
        root = found[1] + (found[2] or "")
        forms = {root, f"{root}e", f"{root}ing", f"{root}ion", word.removesuffix(found[3])} - {word}
        yield from ((form, True) for form in sorted(forms))
