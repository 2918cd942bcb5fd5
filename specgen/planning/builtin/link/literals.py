"""The senses of a number, a date, a month or a day of the week."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace

from specgen.data.value_index import ValueIndex
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.vocabulary import LOOSE, sense
from specgen.planning.builtin.semantics.items import Item
from specgen.planning.builtin.semantics.query import Attribute, Test, days_ago
from specgen.planning.builtin.semantics.schema import Schema
from specgen.planning.tokens import MONTHS, Token
from specgen.spec.terms import Term
from specgen.text.english import singular, stems

_BARE_YEAR = 0.4
"""A column of years need not say when a row happened, so any date is its rival."""


class Literals:
    def __init__(
        self, schema: Schema, moments: Mapping[Attribute, float], values: ValueIndex
    ) -> None:
        self._schema, self._moments, self._values = schema, moments, values

    def senses(self, token: Token) -> Iterator[Item]:
        is_spelled = token.word in ENGLISH.numbers
        number = ENGLISH.numbers.index(token.word) if is_spelled else token.number
        if number is not None:
            yield sense("number", value=number)
        yield from (sense("number", value=rival) for rival in token.rival_numbers)
        if token.period or token.is_year:
            yield from self._in_dates("period", token.period or token.text)
        elif token.word in ENGLISH.days_ago:
            yield from self._in_dates("period", days_ago(ENGLISH.days_ago[token.word]))
        elif token.word in ENGLISH.recent:
            yield from self._in_dates("recent")
        elif token.month:
            yield from self._in_dates("period", token.month, part="month")
        else:
            yield from self._weekdays(singular(token.word))
        if token.period or token.month or token.is_year:
            yield from self._in_number_columns(token)

    def _in_dates(self, tag: str, value: Term = "", part: str = "") -> Iterator[Item]:
        for date in (a for a in self._schema.attributes if a.is_dated):
            yield sense(
                tag,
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
