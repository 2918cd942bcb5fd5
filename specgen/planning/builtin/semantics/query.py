"""The logical form of a question: a query, with its attributes, conditions and measures."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Self

from specgen.data.schema.profiling import is_identifier
from specgen.diagnostics import Note
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.spec.value_types import DATED, NUMERIC
from specgen.text.english import singular, stems

PERIOD_PARTS = ("date", "week_start", "month_start", "quarter_start", "year")
EXTREMES = {"desc": "max", "asc": "min"}


class Unreadable(Exception):
    """These senses form no query. The message gives the reason."""

    def __init__(self, reason: str = "", endings: Sequence[str] = ()) -> None:
        super().__init__(reason)
        self.endings = endings
        """Phrases that may make the question readable, if one is added at its end."""


@dataclass(frozen=True)
class Attribute:
    """A value of each row of a table: a column, a part of a date, or what a controller adds."""

    table: str
    name: str
    type: str
    controller: str = ""
    part: str = ""
    unit: str = ""
    alias: str = ""
    quotient: "tuple[Attribute, ...]" = ()
    """For a ratio, the two that it divides."""
    lookup: "tuple[Attribute, ...]" = ()
    """For the label of the row that a column refers to: that column, and the label."""
    conversion: tuple[str, int] | None = None
    """An operator and a number, which turn an amount for a year into one for a month, say."""
    is_balance: bool = False
    """Its table is a snapshot, and it can be added up only within one date."""
    no_and_yes: tuple[str, ...] = ()
    """For text that is only ever no or yes, how it spells the two."""

    @property
    def plain(self) -> str:
        """Its name as people would say it."""
        return self.alias or self.name

    @property
    def is_numeric(self) -> bool:
        return self.type in NUMERIC and not self.part

    @property
    def is_measurable(self) -> bool:
        return self.is_numeric and not is_identifier(self.plain)

    @property
    def is_additive(self) -> bool:
        """Whether its name says that the values are meant to be added up, as amounts are."""
        words = stems(self.plain)
        named = [word for word in words if not ENGLISH.meaning("unit", word)] or words
        return self.is_balance or (self.is_numeric and ENGLISH.says(named[-1], "additive"))

    @property
    def is_tally(self) -> bool:
        """Whether it says how many of something a row stands for, as `seats` does."""
        is_named_so = singular(self.plain) != self.plain or "num" in stems(self.plain)
        is_grade = self.plain.split("_")[-1] in ENGLISH.implied_units.values()
        can_add = self.type == "integer" or (self.is_numeric and not is_grade)
        return self.is_additive or (can_add and is_named_so)

    @property
    def is_flag(self) -> bool:
        is_named_so = self.plain.startswith(("is_", "has_"))
        is_number = self.type == "integer" and is_named_so
        return self.type == "boolean" or is_number or bool(self.no_and_yes)

    @property
    def is_dated(self) -> bool:
        return self.type in DATED and not self.part


@dataclass(frozen=True)
class Test:
    attribute: Attribute
    operator: str
    value: Any
    """For the operator `among`, a query whose first column holds the values. A measure stands
    for its value over the whole table. For `latest`, the parts of the date within each of which
    the latest date is kept."""
    negated: bool = False
    is_absence: bool = False
    """The question negates it, and the plan compares with false, null or 0."""
    unit: str = ""
    """The unit in which the question gave the value."""

    @property
    def denies(self) -> bool:
        return self.negated or self.is_absence


@dataclass(frozen=True)
class Condition:
    """Holds for a row of `table` that passes any of the tests, or that a controller keeps."""

    table: str
    tests: tuple[Test, ...] = ()
    controller: str = ""
    joined_by_and: bool = False
    """Its values were listed with `and`. Related rows may then have to cover all of them."""
    wording: str = field(default="", compare=False)
    """How a question back names it, where its tests would be hard to read."""

    @property
    def is_plain(self) -> bool:
        """It can be written as a filter."""
        return not self.controller and all(
            test.operator not in ("among", "latest") for test in self.tests
        )

    @property
    def compares_with_average(self) -> bool:
        return any(isinstance(test.value, Measure) for test in self.tests)


@dataclass(frozen=True)
class Measure:
    """One number for a group of rows. `function` is an aggregate or a controller's name."""

    table: str
    function: str
    attribute: Attribute | None = None
    is_controller: bool = False
    distinct: bool = False
    where: tuple[Condition, ...] = ()
    parts: "tuple[Measure, ...]" = ()
    """For a ratio or a percentage, the two that it divides."""
    is_shared: bool = False
    """A row counts once in each group that it is linked to."""
    figure: str = ""
    """Which column is meant, of a controller that gives several."""

    @property
    def reads(self) -> list[Attribute]:
        tested = [test.attribute for condition in self.where for test in condition.tests]
        divided = [attribute for part in self.parts for attribute in part.reads]
        return [*filter(None, [self.attribute]), *tested, *divided]

    @property
    def is_count(self) -> bool:
        return self.function in ("count", "count_distinct")


@dataclass(frozen=True)
class Query:
    """One reading of a question, with nothing left to decide but the names of variables."""

    subject: str
    """The table whose rows are listed or measured."""
    conditions: tuple[Condition, ...] = ()
    related: tuple[str, ...] = ()
    """Tables in which a row must have a related row."""
    unrelated: tuple[str, ...] = ()
    shown: tuple[Attribute, ...] = ()
    """The columns to list. With measures, the columns to group by."""
    measures: tuple[Measure, ...] = ()
    every: str = ""
    """A table whose rows each make a group, even those with nothing to count."""
    every_period: bool = False
    """Each day, week or month makes a group, even one with nothing to count."""
    having: tuple[tuple[Measure, str, Any], ...] = ()
    order: tuple[Attribute | Measure, str] | None = None
    top: int | None = None
    per: tuple[Attribute, ...] = ()
    divisor: "Query | None" = None
    """The query whose figure, for the same groups, this query's one figure is divided by."""
    is_percentage: bool = False
    """That quotient is given in percent."""
    remarks: tuple[Note, ...] = field(default=(), compare=False)
    """What was assumed in reading it, for the reply to say."""
    then: str = ""
    """A last step over the rows so far: exists, distinct, count, or an aggregate of the measure."""

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)

    @property
    def tests(self) -> list[Test]:
        return [test for condition in self.conditions for test in condition.tests]


def one_test(attribute: Attribute, operator: str, value: Any, **options: Any) -> Condition:
    return Condition(attribute.table, (Test(attribute, operator, value, **options),))
