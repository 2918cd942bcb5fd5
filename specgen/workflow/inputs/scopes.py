"""Keeping the values of one scope's rows out of the examples that all scopes share."""

from specgen.diagnostics import PlanError
from specgen.planning.bench import Bench
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.terms import walk


def with_private_questions(spec: Spec, bench: Bench) -> Spec:
    """Mark as private the questions that name a scoped value, so that no prompt shows them."""
    marked = (q.but(is_private=True) for q in spec.questions if _names_scoped_value(q, spec, bench))
    return spec.with_questions(*marked)


def without_values_from_rows(spec: Spec, bench: Bench) -> Spec:
    """When a table gains a scope, drop the expanded questions that name values from its rows."""
    kept = (
        q.but(assumptions=[])
        for q in spec.questions
        if q.origin != "expanded" or not _names_scoped_value(q, spec, bench)
    )
    return spec.but(questions=list(kept))


def _names_scoped_value(question: Question, spec: Spec, bench: Bench) -> bool:
    if not spec.scopes:
        return False
    shared = {value for model in spec.models for c in model.columns for value in c.values}
    names = {name for m in spec.models for name in (m.table, *(c.name for c in m.columns))}
    said = " ".join([question.text, *_constants(question, bench)])
    return any(
        value.table in spec.scopes and value.text not in shared | names
        for value in bench.values.named_in(said, in_any_scope=True)
    )


def _constants(question: Question, bench: Bench) -> list[str]:
    """The names and values in its plan. All of a plan that cannot be read may be private."""
    try:
        plan = bench.engine.read_plan(question.plan)
    except PlanError:
        return question.plan
    return [str(part) for part in walk(plan.goals) if isinstance(part, str | int | float)]
