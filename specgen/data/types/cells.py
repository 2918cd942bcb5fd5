"""Queries over one staged column of text, and a reading: a way to convert it to a type."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from specgen.data.sql import Connection, literal, one_row
from specgen.spec.value_types import ValueType
from specgen.text.spellings import MISSING, spells

_SAMPLE_ROWS = 300
_MARKS = f"({', '.join(map(literal, MISSING))})"


@dataclass(frozen=True)
class Reading:
    type: ValueType
    sql: str
    convention: str = ""
    """The setting that this reading takes for granted, such as `decimal: comma`."""
    note: str = ""
    """How a notice describes the conversion. It is empty for plain formats, which need none."""
    doubtful_year: str = ""
    """A date whose year of two digits is read as far in the future, and may be in the past."""


@dataclass(frozen=True)
class Cells:
    connection: Connection
    source: str
    """The table or view that holds the column."""
    text: str
    """SQL for the column's raw text."""

    @property
    def value(self) -> str:
        """SQL for the column, with markers such as `N/A` turned into nulls."""
        return f"(CASE WHEN {self.text} NOT IN {_MARKS} THEN {self.text} END)"

    @property
    def _given(self) -> str:
        return f"FROM {self.source} WHERE {self.value} NOTNULL"

    @cached_property
    def sample(self) -> list[str]:
        query = f"SELECT {self.value} {self._given} LIMIT {_SAMPLE_ROWS}"
        return [value for (value,) in self.connection.execute(query).fetchall()]

    def matches(self, pattern: str) -> str:
        return f"regexp_full_match({self.value}, {literal(pattern)})"

    def find(self, condition: str) -> str | None:
        """The first value that meets a condition."""
        query = f"SELECT {self.text} {self._given} AND ({condition}) LIMIT 1"
        return next((value for (value,) in self.connection.execute(query).fetchall()), None)

    def all_match(self, pattern: str, converted: str = "") -> bool:
        """Whether every value matches and converts. The sample is tried first, to fail fast."""
        if not all(spells(pattern, value) for value in set(self.sample)):
            return False
        fails = f" OR ({converted}) ISNULL" if converted else ""
        return self.find(f"NOT {self.matches(pattern)}{fails}") is None

    def aggregate(self, sql: str) -> tuple[Any, ...]:
        return one_row(self.connection, f"SELECT {sql} FROM {self.source}")

    def read(self, value: str, reading: Reading) -> str:
        """The result of converting one value with a reading."""
        query = f"SELECT {reading.sql} {self._given} AND {self.text} = {literal(value)} LIMIT 1"
        return str(one_row(self.connection, query)[0])

    def missing_marks(self) -> tuple[int, str]:
        """How many cells hold a mark in place of a value, and one such mark."""
        marked = f"FROM {self.source} WHERE {self.text} IN {_MARKS}"
        count, mark = one_row(self.connection, f"SELECT count(*), min({self.text}) {marked}")
        return count, mark
