"""Why a question was not read, with what is nearest and the line of glossary that would help."""

import difflib
import json
import re
from collections.abc import Iterator, Mapping, Sequence

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.link.terms import compound_term, is_term, stands_for_a_number
from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.reader import Reader
from specgen.planning.builtin.semantics.items import Item, Leftover
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.spec.components import Controller
from specgen.spec.implementations import Norm
from specgen.spec.spec import Rejection
from specgen.text.english import listed

_MOST_GAPS = 5
_MOST_COLUMNS = 12
_ALIKE = 0.75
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
    return [" ".join(_unknown(lattice, span, reader, turned_down)) for span in first]


def obstacle(problem: Unreadable, lattice: Lattice, reader: Reader) -> str:
    """For a question whose every word is known."""
    if not isinstance(problem, Leftover):
        return str(problem)
    item = problem.item
    words = lattice.words(item.start, max(item.end, item.start + 1))
    table = _table_near(lattice, (item.start, item.end), reader)
    scales = [a.name for a in reader.schema.of(table) if a.is_measurable] if table else []
    has_noun = any(i.tag == "table" and i.start == item.end for i in lattice.items)
    if item.tag == "superlative" and scales and has_noun:
        return (
            f'"{words}" does not say by what: {listed(scales, "or")}. Name one, or add to the'
            f" glossary: {_line(words, f'{table}.{scales[0]}')}"
        )
    for span in compound_term(item, lattice):
        term, last = lattice.words(*span), _reading(item, f'"{words}"')
        return (
            f'"{term}" is not one column, though its parts name columns.{last}'
            f" If it is one, add to the glossary: {_line(term, f'{item.owner}.COLUMN')}"
        )
    return (
        f'The built-in planner cannot tell how "{words}" fits this question.{_reading(item)}'
        " Ask it in simpler steps, give it as a seed with a plan, or name a model."
    )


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
    names = _nearest(words.lower(), sorted(reader.vocabulary.phrases))
    values = _nearest_values(words.lower(), reader)
    table = _table_near(lattice, span, reader)
    if names or values:
        yield f"The nearest known: {listed([*names, *values])}."
    elif table:
        columns = [attribute.name for attribute in reader.schema.of(table)]
        columns[_MOST_COLUMNS:] = ["more"] * (len(columns) > _MOST_COLUMNS)
        yield f"The nearest table, {table}, has {listed(columns)}."
    if not table or not is_term(lattice, span):
        yield "Say it in the data's own words, or name a model."
    elif names and (target := _target(reader.vocabulary.senses[spelling(names[0])])):
        yield f"If it means {names[0]}, add to the glossary: {_line(words, target)}"
    else:
        yield _entry(lattice, span, table, next(iter(values.values()), None))


def _entry(lattice: Lattice, span: Span, table: str, value: tuple[str, str, str] | None) -> str:
    """Where a word stands says what kind of entry it needs. Capitals are for the team to fill."""
    words = lattice.words(*span)
    after = {item.tag for item in lattice.items if item.start == span[1]}
    if stands_for_a_number(lattice, span):
        formula = _line(words, f"{{table: {table}, formula: EXPRESSION}}")
        skeleton = _line(words, f"{{table: {table}, type: number}}")
        return f"Add to the glossary: {formula} or, for a Python skeleton, {skeleton}"
    if value or "table" in after or (span[0] and words[0].isupper()):
        table, column, text = value or (table, "COLUMN", "VALUE")
        quoted = "'{}'".format(text.replace("\\", "\\\\").replace("'", "\\'"))
        test = json.dumps(f"[{column}, {quoted}]", ensure_ascii=False)
        entry = _line(words, f"{{table: {table}, filter: {test}}}")
        return f"If it picks out rows, add to the glossary: {entry}"
    entry = _line(words, f"{table}.COLUMN")
    return f"Seeds with known answers can teach it. If it is a column, add to the glossary: {entry}"


def _line(words: str, entry: str) -> str:
    return f"`{words.lower()}: {entry}`"


def _nearest(words: str, known: list[str]) -> list[str]:
    holding = [phrase for phrase in known if set(words.split()) < set(phrase.split())]
    # A slip seldom changes the first letter, and `rate` is no slip for `date`.
    rivals = [phrase for phrase in known if phrase[:1] == words[:1]]
    alike = difflib.get_close_matches(words, rivals, n=2, cutoff=_ALIKE)
    return list(dict.fromkeys([*alike, *holding]))[:2]


def _nearest_values(words: str, reader: Reader) -> dict[str, tuple[str, str, str]]:
    """Among the values that the spec lists, so that none that is private can show."""
    places = {
        value.lower(): (table, column.name, value)
        for table, model in reader.schema.models.items()
        for column in model.columns
        for value in column.values
    }
    found = (places[value] for value in _nearest(words, list(places)))
    return {f"{text} in {table}.{column}": (table, column, text) for table, column, text in found}


def _target(senses: list[Item]) -> str:
    for item in senses:
        attribute = item.attribute
        if item.tag == "table":
            return item.table
        if attribute and item.tag == "attribute" and not (attribute.controller or attribute.part):
            return f"{attribute.table}.{attribute.name}"
    return ""


def _table_near(lattice: Lattice, span: Span, reader: Reader) -> str:
    """The table that the words are most likely about."""
    ranked = sorted(
        (item.tag != "table", max(item.start - span[1], span[0] - item.end + 0.5), item.owner)
        for item in lattice.items
        if item.owner
    )
    return ranked[0][2] if ranked else next(iter(reader.schema.models), "")


def _reading(item: Item, subject: str = "It") -> str:
    attribute = item.attribute
    name = f"{attribute.table}.{attribute.name}" if attribute else item.table
    return f" {subject} was taken for {name}." if name else ""
