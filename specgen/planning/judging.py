"""Judging an outcome: a plan must check, run, not have been rejected, and equal a known answer."""

from collections.abc import Sequence
from typing import Any

from specgen.engine.outcome import Outcome
from specgen.planning.planner import Planned
from specgen.planning.privacy import without_data
from specgen.planning.rejected_plans import refusal, rejection_of
from specgen.planning.request import Request
from specgen.spec.answers import as_rows, matches
from specgen.spec.questions import Planner
from specgen.text.english import counted

_TOOL_FAILURES = (
    *("tool-failed", "service-failed", "service-refused", "not-found", "not-owned"),
    *("bad-reply", "cut-list", "call-limit", "reply-limit", "bad-environment"),
)
"""The codes of the errors that a skeleton or a service gives to a sound plan."""


def objection(request: Request, outcome: Outcome, *, for_model: bool) -> str:
    """Why a plan is refused, or an empty string. What a model is told quotes no row."""
    if outcome.is_faulty:
        withholds_data = outcome.is_checked and (outcome.is_scoped or for_model)
        return " ".join(map(without_data if withholds_data else str, outcome.diagnostics))
    if rejection := rejection_of(request.spec, request.text, outcome.plan):
        return refusal(rejection, request.text)
    return mismatch(request.answer, outcome, for_model=for_model)


def mismatch(answer: Any, outcome: Outcome, *, for_model: bool = False) -> str:
    """How the result differs from a known answer, or an empty string."""
    result = outcome.result
    if answer is None or result is None:
        return ""
    if result.row_count == len(result.rows) and matches(answer, result.rows):
        return ""
    if outcome.is_private or for_model:
        shapes = _shape(result.rows), _shape(as_rows(answer))
        return "The result ({}) is not the known answer ({}).".format(*shapes)
    return f"The plan gives {_brief(result.rows)}, and the known answer is {_brief(answer)}."


def tool_failure(planner: Planner, outcome: Outcome, problem: str) -> Planned | None:
    """A result that ends the search if a tool failed or an action was refused, to hide neither."""
    has_failed = any(diagnostic.code in _TOOL_FAILURES for diagnostic in outcome.diagnostics)
    return (
        Planned(planner, gaps=[problem], failure=outcome)
        if has_failed or outcome.is_refused
        else None
    )


def _shape(rows: Sequence[Sequence[Any]]) -> str:
    if not rows:
        return "no rows"
    return f"{counted(len(rows), 'row')} of {counted(len(rows[0]), 'column')}"


def _brief(value: Any) -> str:
    text = str(value)
    return text if len(text) <= 200 else f"{text[:197]}..."
