"""A question's status, from what its plan did."""

from collections.abc import Iterable

from specgen.engine.outcome import Outcome
from specgen.planning.bench import Bench
from specgen.planning.judging import mismatch
from specgen.planning.privacy import without_data
from specgen.spec.questions import Question, Status
from specgen.spec.spec import Spec


def with_outcome(question: Question, outcome: Outcome) -> Question:
    """Record a plan's outcome. A failing plan is kept, since fixing the data may restore it."""
    is_discreet = outcome.is_checked and outcome.is_scoped
    gaps = list(map(without_data if is_discreet else str, outcome.diagnostics))
    if not outcome.is_checked:
        return question.but(status="gap", gaps=gaps, waits_for=[])
    status: Status = "typed"
    if outcome.result:
        gaps = list(filter(None, [mismatch(question.answer, outcome)]))
        status = "ran" if gaps or question.answer is None else "matched"
    return question.but(
        status=status,
        gaps=gaps,
        plan=outcome.plan.lines,
        uses=outcome.uses,
        flow=outcome.flow,
        waits_for=outcome.waits_for,
        is_private=outcome.names_scoped_value,
        drafted=question.drafted if outcome.plan.lines == question.plan else None,
    )


def rechecked(spec: Spec, questions: Iterable[Question], bench: Bench) -> Spec:
    planned = (question for question in questions if question.plan)
    return spec.with_questions(*(with_outcome(q, bench.run(spec, q.plan)) for q in planned))
