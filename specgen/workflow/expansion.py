"""Growing a seed into related questions, none of them a repeat."""

import itertools
from collections.abc import Iterable, Iterator

from specgen.engine.caller import Caller
from specgen.planning.builtin.planner import BuiltinPlanner
from specgen.planning.builtin.variation import variations
from specgen.planning.model.designer import Designer
from specgen.planning.request import Request
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.text.names import digest, question_id, wording

_TRIES_PER_QUESTION = 4


def question_hash(text: str) -> str:
    return digest(wording(text))


def expand(
    spec: Spec, seed: Question, builtin: BuiltinPlanner, model: Designer | None, caller: Caller
) -> list[Question]:
    """As many new questions as the seed lacks, or fewer if there are no more to be had."""
    wanted = spec.expand - (len(spec.family(seed.id)) - 1)
    if wanted <= 0:
        return []
    if model:
        texts = _new(spec, model.expand(spec, seed, wanted))
    else:
        varied = _new(spec, variations(seed.text, builtin.reader(spec)))
        tried = itertools.islice(varied, wanted * _TRIES_PER_QUESTION)
        texts = _answerable(spec, tried, builtin, caller)
    return [
        Question(
            id=question_id(text),
            text=text,
            origin="expanded",
            seed=seed.id,
            varied=not model,
            status="gap",
        )
        for text in itertools.islice(texts, wanted)
    ]


def _new(spec: Spec, texts: Iterable[str]) -> Iterator[str]:
    seen = {"", *(wording(question.text) for question in spec.questions)}
    for text in (" ".join(text.split()) for text in texts):
        if wording(text) not in seen and not spec.rejection(question_hash(text)):
            seen.add(wording(text))
            yield text


def _answerable(
    spec: Spec, texts: Iterable[str], builtin: BuiltinPlanner, caller: Caller
) -> Iterator[str]:
    """Keep the variations that have one unambiguous plan, which is new and returns rows."""
    plans = [question.plan for question in spec.questions]
    for text in texts:
        outcome = builtin.plan(Request(spec, text, caller)).outcome
        if (
            outcome
            and outcome.plan.lines not in plans
            and (not outcome.result or outcome.result.rows)
        ):
            plans.append(outcome.plan.lines)
            yield text
