"""A question's sentences, and which of them only say how text is to be matched."""

import re
from dataclasses import replace
from itertools import pairwise

from specgen.planning.builtin.lexicon import ENGLISH
from specgen.planning.builtin.link.lattice import Lattice, Span

_EXAMPLES = re.compile(r"\((?:e\.?g\b|such as|for example)[^)]*\)", re.IGNORECASE)
_RESTRICTS = ("value", "quoted", "number", "period", "compare", "superlative", "extreme", "top")


def in_sentences(lattice: Lattice) -> Lattice:
    if not lattice.tokens:
        return lattice
    cuts = [0, *(n for n in range(1, len(lattice.tokens)) if _opens(lattice, n))]
    first, *later = spans = list(pairwise([*cuts, len(lattice.tokens)]))
    asides = [span for span in later if _is_about_matching(lattice, span)]
    read = [span for span in spans if span == first or span not in asides]
    items = [i for i in lattice.items if any(a <= i.start and i.end <= b for a, b in read)]
    partly = any((item.tag, item.value) == ("manner", "partly") for item in lattice.items)
    return replace(lattice, items=items, sentences=read, asides=asides, may_match_parts=partly)


def _opens(lattice: Lattice, index: int) -> bool:
    before, token = lattice.tokens[index - 1 : index + 1]
    between = lattice.text[before.end : token.start]
    tags = {item.tag for item in lattice.items if item.start == index}
    if any(i.start < index < i.end and i.tag in ("value", "quoted") for i in lattice.items):
        return False
    # A full stop may also end a short form, as in `Acme Inc. orders`.
    is_new = token.text[0].isupper() or bool(tags & {"ask", "sort", "sorted"})
    is_stopped = re.search(r"\.\W*\s", between) and is_new and before.word != "g"
    return bool(re.search(r"[?;]", between) or is_stopped or "showing" in tags)


def _is_about_matching(lattice: Lattice, span: Span) -> bool:
    """`Match names whatever their case` chooses no rows, since values are looked up in the data."""
    examples = [range(*found.span()) for found in _EXAMPLES.finditer(lattice.text)]
    said = [
        item
        for item in lattice.items
        if span[0] <= item.start < span[1]
        if not any(lattice.tokens[item.start].start in example for example in examples)
    ]
    words = {token.word for token in lattice.tokens[slice(*span)]}
    return (
        any(item.tag == "manner" for item in said)
        and not any(item.tag in _RESTRICTS for item in said)
        and not words & set(ENGLISH.restricting)
    )
