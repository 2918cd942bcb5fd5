"""What the asker should know about how a question was read."""

from collections.abc import Callable, Iterator

from specgen.diagnostics import Note
from specgen.engine.outcome import Outcome
from specgen.planning.builtin.link.lattice import Lattice
from specgen.planning.builtin.reader import Reading
from specgen.planning.builtin.semantics.items import LOOSE
from specgen.planning.builtin.semantics.query import PERIOD_PARTS, Query
from specgen.text.english import counted
from specgen.text.names import spoken


def findings(lattice: Lattice, reading: Reading, outcome: Outcome) -> list[Note]:
    said = [*reading.query.remarks, *_loose_words(lattice, reading)]
    return [*said, *_unread(lattice), *_ties(reading, outcome)]


def _loose_words(lattice: Lattice, reading: Reading) -> Iterator[Note]:
    """The words that were learned, or that match only a part of a column's name."""
    for item in reading.path:
        is_loose = (item.tag == "attribute" and item.cost >= LOOSE) or (
            item.word and item.word.seeds
        )
        if not (is_loose and item.attribute) or item.attribute.part or item.is_implied:
            continue
        words = lattice.words(item.start, item.end)
        place = {"words": words, "table": item.owner, "column": item.attribute.name}
        if item.tag == "graded":
            wording = '"{words}" was read as {table}.{column} above {above:,}.'
            yield Note.of("word-read-as-threshold", wording, above=item.value, **place)
        elif words.lower() != spoken(item.attribute.name):
            yield Note.of("word-read-as", '"{words}" was read as {table}.{column}.', **place)


def _unread(lattice: Lattice) -> Iterator[Note]:
    for span in lattice.asides:
        yield Note.of(
            "sentence-not-read",
            'Values were matched whole, in any case, and this was not read: "{words}".',
            words=" ".join(lattice.words(*span).split()),
        )


def empty_periods(query: Query, outcome: Outcome, run: Callable[[Query], Outcome]) -> list[Note]:
    """How many days or months a series leaves out, because they have nothing to count."""
    by = query.shown[0] if len(query.shown) == 1 else None
    is_whole = query.measures and not (query.top or query.having or query.then or query.divisor)
    if not (outcome.result and is_whole and by and (by.is_dated or by.part in PERIOD_PARTS)):
        return []
    padded = run(query.but(every_period=True)).result
    number = padded.row_count - outcome.result.row_count if padded else 0
    unit = "day" if by.part in ("", "date") else by.part.removesuffix("_start")
    note = Note.of(
        "empty-periods-left-out",
        "The series leaves out {periods} with no {measured}.",
        periods=counted(number, unit),
        measured=spoken(query.measures[0].table),
    )
    return [note] if number > 0 else []


def _ties(reading: Reading, outcome: Outcome) -> Iterator[Note]:
    top, result = reading.query.top, outcome.result
    if top and result and result.row_count > top and not reading.query.per:
        wording = "There are {rows:,} rows, not {top}, because of a tie."
        yield Note.of("tie", wording, rows=result.row_count, top=top)
