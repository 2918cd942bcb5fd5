"""The gap that names the team's nearest operations, which the built-in planner cannot call."""

from itertools import islice

from specgen.planning.bench import Bench
from specgen.planning.request import Request
from specgen.text.english import listed

_MOST_NAMED = 4


def operations_gap(bench: Bench, request: Request, words: str) -> str:
    """Empty where no read shares a word with `words`, and the tables may have the answer."""
    advice = nearest_operations(bench, request, words, has_effect=False)
    if not advice and bench.settings.apis and not request.spec.models:
        # Naming the words also keeps unrelated questions apart in the team's list of gaps.
        unmet = f'the words "{words}"' if words else "its words"
        return f"No approved plan fits this question, and no operation is described in {unmet}."
    return advice and f"No approved plan fits this question. {advice}"


def nearest_operations(bench: Bench, request: Request, words: str, *, has_effect: bool) -> str:
    """Sentences that name the nearest reads or actions, and say how to use one."""
    if not bench.settings.apis:
        return ""
    spec = request.spec
    catalog = bench.engine.operations(spec)
    names = (
        f"{c.name} ({c.operation.title})" if c.operation and c.operation.path else c.name
        for c in (catalog[name] for name in catalog.nearest_names(words))
        if c.is_action == has_effect and not spec.rejection(c.content_hash)
    )
    if not (nearest := list(islice(names, _MOST_NAMED))):
        return ""
    subject = "operations are" if nearest[1:] else "operation is"
    advice = "give this seed a `plan`" if request.is_for_a_build else "add a seed with a `plan`"
    return (
        f"The nearest {subject} {listed(nearest)}."
        f" In questions.yaml, {advice} that calls one, or name a model to write it."
    )
