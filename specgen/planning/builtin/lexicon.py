"""english.yaml, typed."""

from pathlib import Path

from specgen.spec.english import stems
from specgen.spec.types import Record
from specgen.spec.yaml_files import load_yaml


class Scale(Record):
    columns: list[str]
    words: tuple[str, str, str, str]


class Lexicon(Record):
    words: dict[str, dict[str, str]]
    yes_or_no: list[str]
    durations: list[str]
    numbers: list[str]
    weekdays: list[str]
    scales: list[Scale]
    recent: list[str]
    days_ago: dict[str, int]
    latest: dict[str, str]
    date_parts: dict[str, tuple[str, str]]
    synonyms: dict[str, str]
    trades: list[str]
    columns: dict[str, list[str]]

    def says(self, column: str, what: str) -> bool:
        """Whether a word in a column's name marks it as, say, a quantity."""
        return any(word in self.columns[what] for word in stems(column))

    def is_superlative(self, word: str) -> bool:
        return any(word in phrases(listing) for listing in self.words["superlative"].values())

    def unit_named(self, word: str) -> str:
        units = self.words["unit"].items()
        return next((unit for unit, spellings in units if word in phrases(spellings)), "")


def phrases(listing: str) -> list[str]:
    """Split at commas. A phrase in double quotes may be one."""
    return [phrase.strip('"') for phrase in listing.split(", ") if phrase]


ENGLISH = load_yaml(Path(__file__).with_name("english.yaml")).validate(Lexicon)
