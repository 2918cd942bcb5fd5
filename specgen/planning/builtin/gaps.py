"""Why a question was not read, with the nearest known words and any advice for the glossary."""

import re
from collections.abc import Iterator, Mapping, Sequence

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.link.terms import compound_term
from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.reader import Reader
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.builtin.suggest.glossary_lines import (
    for_column,
    for_superlative,
    for_unknown_term,
)
from specgen.planning.builtin.suggest.near_words import near_names, near_values, table_near
from specgen.spec.components import Controller
from specgen.spec.implementations import Norm
from specgen.spec.spec import Rejection
from specgen.text.english import listed

_MOST_GAPS = 5
_MOST_COLUMNS = 12
_DATE_IN_FIGURES = re.compile(r"\b\d\d?([./])\d\d?\1(?:\d\d){1,2}\b")


def unknown_words(lattice: Lattice, reader: Reader, rejections: Sequence[Rejection]) -> list[str]:
    if date := _DATE_IN_FIGURES.search(lattice.text):
        return [
            f'"{date[0]}" is not read, since day and month could be either way round.'
            " Write it as YYYY-MM-DD, or with the month's name."
        ]
    if duty := next((t.text for t in lattice.tokens if t.word in ENGLISH.obligations), ""):
        rules = [c.name for c in reader.schema.controllers.values() if _is_norm(c)]
        if rules:
            return [
                f'"{duty}" asks what the rules require, which the built-in planner cannot read.'
                f" Ask for {listed(rules, 'or')} by its words in the glossary, or name a model."
            ]
    turned_down = {spelling(r.subject): r.reason for r in rejections if r.kind == "component"}
    spans = {lattice.words(*span).lower(): span for span in reversed(lattice.unknown_spans())}
    first = sorted(spans.values())[:_MOST_GAPS]
    gaps: list[str] = []
    said: set[str] = set()
    for span in first:
        # A table's columns are listed once, however many words are near it.
        opening, *rest = _unknown(lattice, span, reader, turned_down)
        gaps.append(" ".join([opening, *(sentence for sentence in rest if sentence not in said)]))
        said.update(rest)
    return gaps


def obstacle(problem: Unreadable, lattice: Lattice, reader: Reader) -> str:
    """For a question whose every word is known."""
    if not isinstance(problem, Leftover):
        return str(problem)
    item = problem.item
    words = lattice.words(item.start, max(item.end, item.start + 1))
    table = table_near(lattice, (item.start, item.end), reader)
    scales = [a.name for a in reader.schema.of(table) if a.is_measurable] if table else []
    has_noun = any(i.tag == "table" and i.start == item.end for i in lattice.items)
    if item.tag == "superlative" and scales and has_noun:
        advice = for_superlative(lattice, (item.start, item.end), reader)
        return f'"{words}" does not say by what: {listed(scales, "or")}. {advice}'.strip()
    for span in compound_term(item, lattice):
        term, last = lattice.words(*span), _reading(item, f'"{words}"')
        advice = for_column(lattice, span, item.owner, reader)
        return f'"{term}" is not one column, though its parts name columns.{last} {advice}'.strip()
    return f'The built-in planner cannot tell how "{words}" fits this question.{_reading(item)}'


def _is_norm(controller: Controller) -> bool:
    return isinstance(controller.implementation, Norm)


def _unknown(
    lattice: Lattice, span: Span, reader: Reader, turned_down: Mapping[str, str]
) -> Iterator[str]:
    words = lattice.words(*span)
    if spelling(words) in turned_down:
        yield f'"{words}" was rejected in review: {turned_down[spelling(words)].rstrip(".")}.'
        yield "To use it, give it another definition in the glossary, and build again."
        return
    yield f'"{words}" is not a table, column, value or glossary term.'
    names, values = near_names(words, reader), near_values(words, reader)
    if names or values:
        spelled = [f"{value.text} in {value.table}.{value.column}" for value in values]
        yield f"The nearest known: {listed([*names, *spelled])}."
    elif table := table_near(lattice, span, reader):
        columns = [attribute.name for attribute in reader.schema.of(table)]
        columns[_MOST_COLUMNS:] = ["more"] * (len(columns) > _MOST_COLUMNS)
        yield f"The nearest table, {table}, has {listed(columns)}."
    if advice := for_unknown_term(lattice, span, reader):
        yield advice


def _reading(item: Item, subject: str = "It") -> str:
    attribute = item.attribute
    name = f"{attribute.table}.{attribute.name}" if attribute else item.table
    return f" {subject} was taken for {name}." if name else ""
