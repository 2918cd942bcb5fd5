"""Judging an outcome: a plan must check, run, not have been rejected, and equal a known answer."""

from collections.abc import Sequence, Sized
from typing import Any

from specgen.engine.outcome import Outcome
from specgen.planning.disputes.choosing import wrong_reading
from specgen.planning.planner import Planned
from specgen.planning.privacy import without_data
from specgen.planning.rejected_plans import refusal, rejection_of
from specgen.planning.request import Request
from specgen.spec.answers import as_rows, matches
from specgen.spec.differences import Difference, WrongColumn, difference
from specgen.spec.questions import Planner
from specgen.text.english import counted, listed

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
    if request.answer is None:
        return wrong_reading(request.spec, request.asked or request.text, outcome)
    return mismatch(request.answer, outcome, for_model=for_model)


def mismatch(answer: Any, outcome: Outcome, *, for_model: bool = False) -> str:
    """How the result differs from a known answer, or an empty string."""
    result = outcome.result
    if answer is None or result is None:
        return ""
    if result.row_count == len(result.rows) and matches(answer, result.rows):
        return ""
    known = as_rows(answer)
    if outcome.is_private or for_model:
        shapes = _shape(result.row_count, result.columns), _shape(len(known), *known[:1])
        verdict = "The result ({}) is not the known answer ({}).".format(*shapes)
    else:
        verdict = f"The plan gives {_brief(result.rows)}, and the known answer is {_brief(known)}."
    if not (known and result.rows) or result.row_count > len(result.rows):
        return verdict
    is_one_value = len(known) == len(known[0]) == 1
    found = difference(answer, result.columns, result.rows)
    return " ".join(
        [verdict, *_row_faults(found), *(_fault(c, is_one_value) for c in found.columns)]
    )


def tool_failure(planner: Planner, outcome: Outcome, problem: str) -> Planned | None:
    """A result that ends the search if a tool failed or an action was refused, to hide neither."""
    has_failed = any(diagnostic.code in _TOOL_FAILURES for diagnostic in outcome.diagnostics)
    return (
        Planned(planner, gaps=[problem], failure=outcome)
        if has_failed or outcome.is_refused
        else None
    )


def _shape(rows: int, columns: Sized = ()) -> str:
    return f"{counted(rows, 'row')} of {counted(len(columns), 'column')}" if rows else "no rows"


def _row_faults(found: Difference) -> list[str]:
    if not found.keys:
        return []
    missing, extra = (
        f"{counted(count, 'row')} {'is' if count == 1 else 'are'}" if count else "no row is"
        for count in (found.missing, found.extra)
    )
    return [f"Going by {_named(found.keys)}, {missing} missing and {extra} extra."]


def _fault(column: WrongColumn, is_one_value: bool) -> str:
    names = _named(column.candidates, "or")
    wanted = "the known value" if is_one_value else f"the known answer's column {column.position}"
    if column.slip == "scale":
        return f"{names} is off by a factor of 100, as a ratio is from a percentage."
    if column.slip == "rounding":
        return f"{names} differs only in that {wanted} is rounded."
    if column.rows:
        return f"{names} is wrong in {counted(column.rows, 'row')} that both have."
    if column.candidates:
        return f"No value of {names} is right for {wanted}."
    return f"The result has no column for {wanted}."


def _named(columns: Sequence[str], conjunction: str = "and") -> str:
    return listed([f"`{name}`" for name in columns], conjunction)


def _brief(rows: Sequence[Sequence[Any]]) -> str:
    """
    >>> _brief([[3]]), _brief([["sea", 4], ["river", None]]), _brief([])
    ('3', '“sea | 4; river | no value”', 'no rows')
    """
    cells = [["no value" if cell is None else str(cell) for cell in row] for row in rows]
    text = "; ".join(map(" | ".join, cells)) or "no rows"
    if sum(map(len, cells)) > 1:
        text = f"“{text}”"
    return text if len(text) <= 200 else f"{text[:197]}..."
