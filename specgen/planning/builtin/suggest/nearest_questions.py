"""The questions that can be answered, and are nearest to one that cannot."""

from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from specgen.data.schema.profiling import is_identifier
from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.reader import Reader, Reading
from specgen.planning.builtin.semantics.dates import snapshot_date
from specgen.planning.builtin.semantics.items import Leftover
from specgen.planning.builtin.semantics.query import Unreadable
from specgen.planning.builtin.suggest.near_words import near_names, near_values, table_near
from specgen.text.english import stems
from specgen.text.names import spoken

_MOST_OFFERED = 3
_MOST_READ = 12
_MOST_RUN = 5
_OF_EACH_KIND = 2
_OPENS_A_PHRASE = ("link", "each", "by", "when", "and", "asof", "now")


def nearest_questions(
    lattice: Lattice,
    problem: Unreadable | None,
    reader: Reader,
    approved: Sequence[str],
    runs: Callable[[Reading], bool],
) -> list[str]:
    """`problem` is why the question was not read, where all of its words are known."""
    spans = lattice.unknown_spans()
    if isinstance(problem, Leftover):
        spans = [(problem.item.start, max(problem.item.end, problem.item.start + 1))]
    candidates = [
        *(_ended(lattice, ending) for ending in (problem.endings if problem else ())),
        *(_respelled(lattice, spans[0], reader) if len(spans) == 1 else ()),
        *_shortened(lattice, spans),
        *_similar(lattice.text, approved),
        *_plain(lattice, spans, reader),
    ]
    by_plan: dict[object, tuple[str, Reading]] = {}
    for text in list(dict.fromkeys(candidates))[:_MOST_READ]:
        if reading := reader.only_reading(text):
            by_plan.setdefault(reading.plan, (text, reading))
    answerable = (text for text, reading in islice(by_plan.values(), _MOST_RUN) if runs(reading))
    return [text[0].upper() + text[1:] for text in islice(answerable, _MOST_OFFERED)]


def _replaced(lattice: Lattice, span: Span, words: str) -> str:
    start, end = lattice.tokens[span[0]].start, lattice.tokens[span[1] - 1].end
    text = " ".join(f"{lattice.text[:start]}{words}{lattice.text[end:]}".split())
    return text.replace(" ?", "?").replace(" .", ".")


def _ended(lattice: Lattice, ending: str) -> str:
    last = len(lattice.tokens)
    return _replaced(lattice, (last - 1, last), f"{lattice.tokens[-1].text} {ending}")


def _respelled(lattice: Lattice, span: Span, reader: Reader) -> Iterator[str]:
    """With the word that may have been meant, or with what a superlative could go by."""
    words = lattice.words(*span)
    figures = (
        [a for a in reader.schema.of(table) if a.is_measurable]
        if (table := table_near(lattice, span, reader))
        else []
    )
    if ENGLISH.meaning("superlative", words.lower()):
        yield from (_ended(lattice, f"by {spoken(a.name)}") for a in figures[:_OF_EACH_KIND])
    elif lattice.unknown_spans():
        others = [*near_names(words, reader), *(v.text for v in near_values(words, reader))]
        yield from (_replaced(lattice, span, other) for other in others)


def _shortened(lattice: Lattice, spans: Sequence[Span]) -> Iterator[str]:
    """Without the adjective that was not read, or without the phrases from there on."""
    nouns = {item.start for item in lattice.items if item.tag in ("table", "attribute")}
    if len(spans) == 1 and spans[0][1] in nouns and lattice.unknown_spans():
        yield _replaced(lattice, spans[0], "")
    last = len(lattice.tokens)
    openings = [i for i in lattice.items if i.tag in _OPENS_A_PHRASE]
    # What is left must not end in a small word, or be a bare `which city`.
    small = [i for i in lattice.items if i.tag in (*_OPENS_A_PHRASE, "silent")]
    starts = {i.start for i in openings} - {i.end for i in small} - {1, 2}
    limit = spans[0][0] if spans else last
    cuts = [cut for cut in sorted(starts, reverse=True) if min(nouns, default=last) < cut <= limit]
    yield from (_replaced(lattice, (cut, last), "") for cut in cuts[:_OF_EACH_KIND])


def _similar(text: str, approved: Sequence[str]) -> list[str]:
    """Those that share a word with it. A year in common says nothing of the subject."""
    words = {word for word in stems(text) if word.isalpha() and not ENGLISH.is_grammar(word)}
    shared = {question: len(words & set(stems(question))) for question in approved}
    return sorted(filter(shared.get, shared), key=lambda q: -shared[q])[:_OF_EACH_KIND]


def _plain(lattice: Lattice, spans: Sequence[Span], reader: Reader) -> Iterator[str]:
    """The simplest questions about the nearest table."""
    table = table_near(lattice, spans[0] if spans else (0, 0), reader)
    columns = reader.schema.of(table) if table else []
    groups = [a for a in columns if len(reader.schema.categories(a)) > 1]
    kinds = [f" by {spoken(a.name)}" for a in sorted(groups, key=lambda a: is_identifier(a.plain))]
    for amount in [a for a in columns if a.is_additive][:1]:
        yield f"What is the total {spoken(amount.name)}{''.join(kinds[:1])}?"
    if table and not snapshot_date(table, reader.schema):
        yield f"How many {spoken(table)} are there{''.join(kinds[:1])}?"
