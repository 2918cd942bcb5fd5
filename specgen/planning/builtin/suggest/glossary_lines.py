"""Lines for the glossary. Each is tried first, and offered only if the question is then read."""

import json

from specgen.data.schema.profiling import is_identifier
from specgen.data.value_index import Value
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.link.terms import is_term, stands_for_a_number
from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.reader import Reader
from specgen.planning.builtin.suggest.near_words import near_names, near_values, table_near
from specgen.spec.columns import Column, Parameter
from specgen.spec.components import Controller
from specgen.spec.implementations import Python
from specgen.spec.questions import Word
from specgen.spec.terms import write
from specgen.text.english import listed
from specgen.text.names import identifier, unused

_MOST_TRIED = 12
_MOST_NAMED = 6
_BEFORE_A_COLUMN = {"each", "by", "sort", "distinct", "common"}


def for_unknown_term(lattice: Lattice, span: Span, reader: Reader) -> str:
    """Where a term stands says what kind of entry it needs. Capitals are for the team to fill."""
    term, table = _term(lattice, span), table_near(lattice, span, reader)
    is_alone = len({lattice.words(*other).lower() for other in lattice.unknown_spans()}) == 1
    if not (is_alone and is_term(lattice, span)) or ENGLISH.is_grammar(term):
        return ""
    for name in near_names(term, reader):
        for word in (w for w in _synonyms(term, name, reader) if _reads(lattice, reader, w)):
            return f"If it means {name}, add to the glossary: {_line(word)}"
    for value in near_values(term, reader):
        if _reads_with_controller(lattice, reader, term, value.table, adds_a_column=False):
            return f"If it means {value.text}, add to the glossary: {_filter_line(term, value)}"
    before = {item.tag for item in lattice.items if item.end == span[0]}
    after = {item.tag for item in lattice.items if item.start == span[1]}
    table = table or next(iter(reader.schema.models), "")
    if not table:
        return ""
    if stands_for_a_number(lattice, span):
        return _for_number(lattice, reader, term, table)
    if "table" in after and _reads_with_controller(lattice, reader, term, table, False):
        line = f'`{term}: {{table: {table}, filter: "[COLUMN, VALUE]"}}`'
        return f"If it picks out rows, add to the glossary: {line}"
    if "count" in before:
        words = [Word(phrase=term, table=name) for name in reader.schema.models]
        tables = [word.table for word in words[:_MOST_TRIED] if _reads(lattice, reader, word)]
        return _choice(term, "a table", tables)
    follows_the = span[0] and lattice.tokens[span[0] - 1].word == "the"
    has_table = any(item.owner for item in lattice.items)
    is_noun = has_table and (before & _BEFORE_A_COLUMN or follows_the)
    return for_column(lattice, span, table, reader) if is_noun else ""


def for_column(lattice: Lattice, span: Span, table: str, reader: Reader) -> str:
    """The term as a column of a table, or of one that it refers to."""
    term, schema = _term(lattice, span), reader.schema
    near = [a for a in schema.attributes if schema.reaches(table, a.table) and not a.controller]
    near = sorted((a for a in near if not is_identifier(a.plain)), key=lambda a: a.table != table)
    words = [Word(phrase=term, table=a.table, column=a.name) for a in near[:_MOST_TRIED]]
    columns = [f"{word.table}.{word.column}" for word in words if _reads(lattice, reader, word)]
    return _choice(term, "a column", columns)


def for_superlative(lattice: Lattice, span: Span, reader: Reader) -> str:
    term, table = _term(lattice, span), table_near(lattice, span, reader)
    figures = [a.name for a in reader.schema.of(table) if a.is_measurable][:_MOST_TRIED]
    for word in (Word(phrase=term, table=table, column=figure) for figure in figures):
        if _reads(lattice, reader, word):
            return f"If it is by {word.column}, add to the glossary: {_line(word)}"
    return ""


def _for_number(lattice: Lattice, reader: Reader, term: str, table: str) -> str:
    if not _reads_with_controller(lattice, reader, term, table, adds_a_column=True):
        return ""
    return (
        f"Add to the glossary: `{term}: {{table: {table}, formula: EXPRESSION}}` or, for a Python"
        f" skeleton, `{term}: {{table: {table}, type: number}}`"
    )


def _choice(term: str, kind: str, targets: list[str]) -> str:
    if not targets:
        return ""
    others = f" (or {listed(targets[1:_MOST_NAMED], 'or')})" * bool(targets[1:])
    return f"If it is {kind}, add to the glossary: `{term}: {targets[0]}`{others}."


def _term(lattice: Lattice, span: Span) -> str:
    return " ".join(lattice.words(*span).lower().split())


def _synonyms(term: str, name: str, reader: Reader) -> list[Word]:
    """The term as another word for each table and stored column that has a name."""
    senses = reader.vocabulary.senses.get(spelling(name), [])
    tables = [Word(phrase=term, table=item.table) for item in senses if item.tag == "table"]
    columns = (item.attribute for item in senses if item.tag == "attribute" and item.attribute)
    stored = (a for a in columns if not (a.controller or a.part))
    return [*tables, *(Word(phrase=term, table=a.table, column=a.name) for a in stored)]


def _reads(lattice: Lattice, reader: Reader, word: Word) -> bool:
    return reader.knowing([word]).only_reading(lattice.text) is not None


def _reads_with_controller(
    lattice: Lattice, reader: Reader, term: str, table: str, adds_a_column: bool
) -> bool:
    """Try a controller with the interface that a formula or a filter would be given."""
    name = unused(identifier(term), [component.name for component in reader.schema.components])
    added = [Column(name=name, type="number")] * adds_a_column
    controller = Controller(
        kind="controller",
        name=name,
        definition=term,
        implementation=Python(),
        inputs=[Parameter(name="rows", type="table", table=table)],
        output=Parameter(name="result", type="table", columns=added, extends=True),
        words=[term],
    )
    return reader.with_component(controller).only_reading(lattice.text) is not None


def _line(word: Word) -> str:
    return f"`{word.phrase}: {'.'.join(filter(None, [word.table, word.column]))}`"


def _filter_line(term: str, value: Value) -> str:
    test = json.dumps(write([value.column, value.text]), ensure_ascii=False)
    return f"`{term}: {{table: {value.table}, filter: {test}}}`"
