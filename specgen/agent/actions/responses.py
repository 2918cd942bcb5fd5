"""Reading what a person types in answer to a proposal. No model reads it."""

import re
from contextlib import suppress

from specgen.agent.proposal import WantedFact
from specgen.spec.guards import FactValue

_YES = {"yes", "y", "yeah", "yep", "ok", "okay", "sure", "confirm", "go ahead", "do it"}
_NO = {"no", "n", "nope", "stop", "dont", "do not", "never mind", "nevermind", "forget it"}
_COURTESIES = re.compile(r"\b(?:please|thanks|thank you)\b")


def yes_or_no(text: str) -> bool | None:
    """None unless the whole text says one of them, since "yes, but two" is another request.

    >>> [yes_or_no(text) for text in ("Yes, please!", "no thanks", "yes, but two", "ok?")]
    [True, False, None, None]
    """
    words = _COURTESIES.sub("", re.sub(r"[.,!]", " ", re.sub("['\u2019]", "", text.casefold())))
    said = " ".join(words.split())
    for meaning, phrases in ((True, _YES), (False, _NO)):
        if re.fullmatch(f"(?:(?:{'|'.join(phrases)})(?: |$)){{1,3}}", said):
            return meaning
    return None


def fact_value(fact: WantedFact, text: str) -> FactValue:
    """The answer that a text gives to a fact's question, or None if it gives none."""
    said = text.strip().rstrip(".!")
    if fact.type == "boolean":
        return yes_or_no(said)
    if fact.type == "number":
        with suppress(ValueError):
            return int(said) if said.isdecimal() else float(said)
        return None
    if not fact.choices:
        return said or None
    spelled = {choice.casefold().replace("_", " "): choice for choice in fact.choices}
    return spelled.get(said.casefold().replace("_", " "))
