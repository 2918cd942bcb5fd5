"""What the neighbours of an unread phrase say about it."""

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span
from specgen.planning.builtin.semantics.items import Item

_LONGEST_TERM = 3


def compound_term(item: Item, lattice: Lattice) -> list[Span]:
    """A column that was left over, with the one before it: `unit weight`, `size of the fee`."""
    reach = item.start
    while reach and lattice.tokens[reach - 1].word in ENGLISH.function_words:
        reach -= 1
    before = [i.start for i in lattice.items if i.end == reach and i.tag == "attribute"]
    return [(min(before), item.end)] if before and item.tag == "attribute" else []


def stands_for_a_number(lattice: Lattice, span: Span) -> bool:
    """As `risk` does in `the average risk` and in `a risk over 5`."""
    before = {item.tag for item in lattice.items if item.end == span[0]}
    after = {item.tag for item in lattice.items if item.start == span[1]}
    return bool(before & {"aggregate", "superlative"}) or "compare" in after


def is_term(lattice: Lattice, span: Span) -> bool:
    return span[1] - span[0] <= _LONGEST_TERM and lattice.words(*span).replace(" ", "").isalpha()
