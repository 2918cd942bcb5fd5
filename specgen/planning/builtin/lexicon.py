"""english.yaml, typed."""

from functools import cached_property
from pathlib import Path

from specgen.files.yaml_files import load_yaml
from specgen.records import Record
from specgen.text.english import stems

_GRAMMAR_TAGS = ("silent", "ask", "link", "and", "or", "not", "compare", "when", "count", "howmuch")


class Scale(Record):
    columns: list[str]
    words: tuple[str, str, str, str, str]


class Lexicon(Record):
    words: dict[str, dict[str, str]]
    yes_or_no: list[str]
    durations: dict[str, int]
    implied_units: dict[str, str]
    numbers: list[str]
    weekdays: list[str]
    day_groups: dict[str, list[str]]
    restricting: list[str]
    scales: list[Scale]
    recent: list[str]
    days_ahead: dict[str, int]
    periods_ahead: dict[str, int]
    to_date: dict[str, str]
    currencies: list[str]
    valid_states: list[str]
    starts: list[str]
    ends: list[str]
    particles: list[str]
    rates: dict[str, int]
    latest: dict[str, str]
    date_parts: dict[str, tuple[str, str]]
    synonyms: dict[str, str]
    abbreviations: dict[str, str]
    trades: list[str]
    participles: list[str]
    obligations: list[str]
    columns: dict[str, list[str]]

    def says(self, column: str, what: str) -> bool:
        """Whether a word in a column's name marks it as, say, a quantity."""
        return any(word in self.columns[what] for word in stems(column))

    def meaning(self, tag: str, phrase: str) -> str:
        """Which unit a word names, say, or which way a superlative points. Empty if it does not."""
        return self._meanings.get((tag, phrase), "")

    def is_grammar(self, phrase: str) -> bool:
        """Whether it opens or ends with a word of the grammar's own phrases, such as `than`."""
        words = phrase.lower().split()
        return bool({*words[:1], *words[-1:]} & self._grammar_words)

    @cached_property
    def _grammar_words(self) -> set[str]:
        phrases = (phrase for tag, phrase in self._meanings if tag in _GRAMMAR_TAGS)
        return {word for phrase in phrases for word in phrase.split()} | set(self.restricting)

    def is_participle(self, word: str) -> bool:
        return word in self.participles or (len(word) > 4 and word.endswith("ed"))

    @cached_property
    def function_words(self) -> set[str]:
        tags = ("silent", "link", "and", "or", "by", "each")
        return {phrase for tag, phrase in self._meanings if tag in tags} | {"when", "whether", "if"}

    @cached_property
    def _meanings(self) -> dict[tuple[str, str], str]:
        return {
            (tag, phrase): meaning
            for tag, meanings in self.words.items()
            for meaning, listing in meanings.items()
            for phrase in phrases(listing)
        }


def phrases(listing: str) -> list[str]:
    """Split at commas. A phrase in double quotes may be one."""
    return [phrase.strip('"') for phrase in listing.split(", ") if phrase]


ENGLISH = load_yaml(Path(__file__).with_name("english.yaml")).validate(Lexicon)
