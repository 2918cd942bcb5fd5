"""Reading whether a message agrees to a proposal. No model reads it, and doubt is not a yes."""

import re
from functools import cache

from specgen.agent.proposal import Proposal
from specgen.files.yaml_files import load_yaml
from specgen.resources import bundled

_LONGEST = 2000
_CLAUSE = re.compile(r"(?:[^.,!;:\n\u2014]|(?<=\d)[.,:](?=\d))+")


def after_yes(text: str, proposal: Proposal) -> str | None:
    """What else a yes asks for, which may be nothing. None if the text is not a plain yes."""
    if len(text) > _LONGEST or not begins_with("agreeing", text):
        return None
    harmless = {*phrases("agreeing"), *phrases("assenting"), *_own_words(proposal)}
    for clause in _CLAUSE.finditer(text):
        if not _is_made_of(plain_words(clause[0]), harmless):
            rest = text[clause.start() :].strip()
            return _separate_matter(rest, proposal)
    return ""


def begins_with(name: str, text: str) -> bool:
    return bool(re.match(pattern(name), plain_words(text)))


def plain_words(text: str) -> str:
    """Lower-case words without punctuation. Any other sign, such as "?", stays as a word."""
    bare = re.sub("['\u2019]", "", text.casefold())
    return " ".join(re.findall(r"\w+|[^\w\s.,!;:#\u2014]", bare))


@cache
def phrases(name: str) -> list[str]:
    listed = load_yaml(bundled("templates") / "conversation.yaml").data[name]
    return [phrase.strip() for phrase in listed.split(",")]


def pattern(name: str) -> str:
    return rf"\b(?:{'|'.join(sorted(phrases(name), key=len, reverse=True))})\b"


def _separate_matter(rest: str, proposal: Proposal) -> str | None:
    if not begins_with("adding", rest):
        return None
    matter = re.sub(rf"^{pattern('adding')}[\s,:]*", "", rest, flags=re.IGNORECASE)
    words = plain_words(matter)
    arguments = [item for step in proposal.steps for item in step.arguments.items()]
    own = {plain_words(str(value)) for _, value in arguments}
    own |= {plain_words(name.replace("_", " ")) for name, _ in arguments}
    if re.search(pattern("qualifying"), words) or any(f" {w} " in f" {words} " for w in own):
        return None
    # A few words, as in "also, two", can only be about the proposal.
    return matter if len(words.split()) > 2 else None


def _own_words(proposal: Proposal) -> list[str]:
    """The words that may repeat a lone step. Of several steps or items, they might pick some."""
    if len(proposal.steps) != 1:
        return ["both"] * (len(proposal.steps) == 2)
    step = proposal.steps[0]
    texts = [value for value in step.arguments.values() if isinstance(value, str)]
    numbers = [value for value in step.arguments.values() if type(value) in (int, float)]
    # Of two numbers, one might be meant in the other's place.
    repeated = [*texts, *(map(str, numbers) if len(numbers) == 1 else [])]
    return [*step.action.split("_"), *map(plain_words, repeated)]


def _is_made_of(words: str, allowed: set[str]) -> bool:
    longest_first = "|".join(map(re.escape, sorted(filter(None, allowed), key=len, reverse=True)))
    return not re.sub(rf"(?<!\S)(?:{longest_first})(?!\S)", "", words).strip()
