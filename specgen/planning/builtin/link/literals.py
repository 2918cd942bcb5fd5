"""The senses of a number, a date, a period or a day of the week."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from specgen.data.value_index import ValueIndex
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.semantics.items import LOOSE, Item, sense
from specgen.planning.builtin.semantics.periods import (
    UNITS,
    Period,
    calendar_period,
    period_to_date,
    recent_period,
    unit_of_period,
)
from specgen.planning.builtin.semantics.query import Attribute, Test
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.tokens import MONTHS, ORDINALS, Token
from specgen.spec.terms import call
from specgen.text.english import singular, stems

_MOST_UNITS = 1000
_BARE_YEAR = 0.4
"""A column of years need not say when a row happened, so any date is its rival."""


class Literals:
    def __init__(
        self, schema: Schema, moments: Mapping[Attribute, float], values: ValueIndex
    ) -> None:
        self._schema, self._moments, self._values = schema, moments, values

    def senses(self, tokens: Sequence[Token]) -> Iterator[Item]:
        for period in _relative_periods(tokens):
            yield from self._in_dates(period)
            if period.unit == "month":
                month = call("substring", call("to_text", period.first), 1, 7)
                yield from self._in_text_months("=", Period(month, month, period.words))
        if len(tokens) == 2 and tokens[1].word == "quarter" and tokens[0].word in ORDINALS:
            yield from self._in_dates(ORDINALS.index(tokens[0].word) % 4 + 1, part="quarter")
        if len(tokens) == 1:
            yield from self._of_one(tokens[0])

    def _of_one(self, token: Token) -> Iterator[Item]:
        if (number := _number(token)) is not None:
            yield sense("number", value=number)
        yield from (sense("number", value=rival) for rival in token.rival_numbers)
        if token.period or token.is_year:
            yield from self._in_dates(token.period or token.text)
        elif re.fullmatch("q[1-4]", token.word):
            yield from self._in_dates(int(token.word[1]), part="quarter")
        elif token.month:
            yield from self._in_dates(token.month, part="month")
        else:
            yield from self._weekdays(singular(token.word))
        if token.period or token.month or token.is_year:
            yield from self._in_number_columns(token)
        if token.is_year or unit_of_period(token.period) == "month":
            operator = "starts_with" if token.is_year else "="
            yield from self._in_text_months(operator, token.period or f"{token.text}-")

    def _in_text_months(self, operator: str, value: Period | str) -> Iterator[Item]:
        for column in self._text_months:
            yield sense("month", attribute=column, value=(Test(column, operator, value),))

    @cached_property
    def _text_months(self) -> list[Attribute]:
        """The text columns that hold a year and a month, such as `2024-05`."""
        stored = (a for a in self._schema.attributes if self._schema.models[a.table].source)
        texts = [a for a in stored if a.type == "text" and not a.controller]
        return [
            column
            for column in texts
            if {"month", "period"} & set(stems(column.plain))
            for text in self._values.examples(column.table, column.name, 1)
            if unit_of_period(text) == "month"
        ]

    def _in_dates(self, value: Period | str | int, part: str = "") -> Iterator[Item]:
        for date in (a for a in self._schema.attributes if a.is_dated):
            yield sense(
                "period",
                attribute=replace(date, part=part),
                value=value,
                cost=self._moments.get(date, LOOSE),
                form="" if date in self._moments else "aside",
            )

    def _weekdays(self, word: str) -> Iterator[Item]:
        is_one = word.capitalize() in ENGLISH.weekdays
        days = (word.capitalize(),) if is_one else tuple(ENGLISH.day_groups.get(word, ()))
        for date, cost in self._moments.items() if days else ():
            weekday = replace(date, part="day_name")
            yield sense("value", attribute=weekday, value=days, cost=cost + LOOSE * is_one)

    def _in_number_columns(self, token: Token) -> Iterator[Item]:
        for column in (a for a in self._schema.attributes if a.type == "integer"):
            holds_years = "year" in stems(column.plain) and not column.name.endswith("of_year")
            if token.is_year and holds_years:
                yield sense("period", attribute=column, value=token.number, cost=_BARE_YEAR)
            elif token.month and column.name == "month":
                yield sense("period", attribute=column, value=token.month)
            elif column.plain == "year" and re.fullmatch(r"\d{4}-\d\d", token.period):
                yield from self._month_of_year(column, *map(int, token.period.split("-")))

    def _month_of_year(self, years: Attribute, year: int, month: int) -> Iterator[Item]:
        for months in (a for a in self._schema.of(years.table) if a.plain == "month"):
            found = self._values.find([MONTHS[month - 1]]).get(MONTHS[month - 1], [])
            spelled = [v.text for v in found if (v.table, v.column) == (months.table, months.name)]
            if values := (month,) if months.type == "integer" else tuple(spelled):
                tests = Test(years, "=", year), Test(months, "in", values)
                yield sense("month", attribute=years, value=tests, cost=LOOSE)


def _number(token: Token) -> int | float | None:
    return ENGLISH.numbers.index(token.word) if token.word in ENGLISH.numbers else token.number


def _relative_periods(tokens: Sequence[Token]) -> Iterator[Period]:
    words = [token.word for token in tokens]
    phrase = " ".join(words)
    match words:
        case [day] if day in ENGLISH.days_ahead:
            yield calendar_period("day", ENGLISH.days_ahead[day], phrase)
        case _ if phrase in ENGLISH.to_date:
            yield period_to_date(ENGLISH.to_date[phrase], phrase)
        case ["the", "last", unit] if unit in UNITS:
            yield calendar_period(unit, -1, f"the last calendar {unit}")
            yield recent_period(unit, 1, f"the {unit} up to today")
        case [which, unit] if which in ENGLISH.periods_ahead and unit in UNITS[1:]:
            yield calendar_period(unit, ENGLISH.periods_ahead[which], phrase)
        case ["past", unit] if unit in UNITS:
            yield recent_period(unit, 1, phrase)
        case [which, _, units] if which in ENGLISH.recent and singular(units) in UNITS:
            if isinstance(number := _number(tokens[1]), int) and 0 < number < _MOST_UNITS:
                yield recent_period(singular(units), number, phrase)
