"""The known names and values that an unknown word may be a slip for."""

import difflib

from specgen.data.value_index import Value
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.link.vocabulary import spelling
from specgen.planning.builtin.reader import Reader

_ALIKE = 0.82


def near_names(words: str, reader: Reader) -> list[str]:
    return _nearest(words.lower(), sorted(reader.vocabulary.phrases))


def near_values(words: str, reader: Reader) -> list[Value]:
    """Only the values that the spec lists are searched, so that no private one can show."""
    values = {
        value.lower(): Value(table, column.name, value)
        for table, model in reader.schema.models.items()
        for column in model.columns
        for value in column.values
    }
    return [values[text] for text in _nearest(words.lower(), list(values))]


def table_near(lattice: Lattice, span: Span, reader: Reader) -> str:
    """The table that the words are most likely about. It is empty if nothing points to one."""
    ranked = sorted(
        (item.tag != "table", max(item.start - span[1], span[0] - item.end + 0.5), item.owner)
        for item in lattice.items
        if item.owner and item.tag not in ("period", "month") and not item.is_implied
    )
    if ranked:
        return ranked[0][2]
    unknown = (lattice.words(*other) for other in lattice.unknown_spans())
    names = (spelling(name) for words in unknown for name in near_names(words, reader))
    senses = (item for name in names for item in reader.vocabulary.senses.get(name, []))
    only = list(reader.schema.models)[: len(reader.schema.models) == 1]
    return next(filter(None, (*(item.owner for item in senses), *only)), "")


def _nearest(words: str, known: list[str]) -> list[str]:
    if ENGLISH.is_grammar(words):
        return []
    holding = [phrase for phrase in known if set(words.split()) < set(phrase.split())]
    # A slip seldom changes the first letter, and `rate` is no slip for `date`.
    rivals = [phrase for phrase in known if phrase[:1] == words[:1]]
    alike = difflib.get_close_matches(words, rivals, n=2, cutoff=_ALIKE)
    return list(dict.fromkeys([*alike, *holding]))[:2]
