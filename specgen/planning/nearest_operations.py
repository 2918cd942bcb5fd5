"""The gap that names the team's nearest operations, which the built-in planner cannot call."""

from specgen.planning.bench import Bench
from specgen.planning.request import Request
from specgen.text.english import listed

_MOST_NAMED = 3


def operations_gap(bench: Bench, request: Request, words: str) -> str:
    """Empty where no operation shares a word with `words`."""
    if not bench.settings.apis:
        return ""
    spec = request.spec
    nearest = bench.engine.operations(spec).nearest(words, _MOST_NAMED)
    names = [
        f"{c.name} ({c.operation.title})" if c.operation and c.operation.path else c.name
        for c in nearest
        if not spec.rejection(c.content_hash)
    ]
    if not names:
        return ""
    subject = "operations are" if names[1:] else "operation is"
    advice = "Give this seed a `plan`" if request.is_for_a_build else "Add a seed with a `plan`"
    return (
        f"No approved plan fits this question. The nearest {subject} {listed(names)}."
        f" {advice} that calls one, or name a model to write it."
    )
