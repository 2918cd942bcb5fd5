"""The value index has only a sample of a remote table. Before a word is a gap, ask the source."""

from collections.abc import Callable
from dataclasses import replace

from specgen.planning.bench import Bench, Planned
from specgen.planning.tokens import tokenize
from specgen.spec.spec import Spec

_LONGEST_VALUE = 8
_LONGEST_QUESTION = 100


def with_look_up(bench: Bench, spec: Spec, text: str, plan: Callable[[], Planned]) -> Planned:
    planned = plan()
    if planned.outcome or planned.readings or not spec.has_remote_tables:
        return planned
    tokens = tokenize(text)[:_LONGEST_QUESTION]
    phrases = {
        text[first.start : last.end]
        for start, first in enumerate(tokens)
        for last in tokens[start : start + _LONGEST_VALUE]
    }
    found, failures = bench.look_up(spec, phrases)
    planned = plan() if found else planned
    return planned if planned.outcome else replace(planned, gaps=[*planned.gaps, *failures])
