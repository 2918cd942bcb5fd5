"""Flagging or refusing arithmetic that no person has reviewed."""

from collections.abc import Iterator
from contextlib import suppress

from specgen.diagnostics import Diagnostic, Note, PlanError
from specgen.engine.client import Engine
from specgen.engine.outcome import UNREVIEWED_FORMULA, Outcome
from specgen.spec.plan import Plan
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols
from specgen.spec.terms import Compound, Term, walk, write

_OPERATORS = ("+", "-", "*", "/", "//", "mod")


def with_formulas_checked(
    outcome: Outcome, spec: Spec, engine: Engine, allow_unreviewed: bool
) -> Outcome:
    """The outcome with a finding for each unreviewed formula, or a refusal if none is allowed."""
    for formula in (f for f in outcome.formulas if not _is_reviewed(f, spec, engine)):
        finding = Note.of(
            UNREVIEWED_FORMULA, "No one has reviewed the formula {formula}.", formula=formula
        )
        if not allow_unreviewed:
            refusal = Diagnostic(finding.code, str(finding), hint="Use a controller for it.")
            return Outcome(plan=outcome.plan, diagnostics=[refusal])
        outcome.findings.append(finding)
    return outcome


def _is_reviewed(formula: str, spec: Spec, engine: Engine) -> bool:
    """Whether the whole formula occurs in a plan that a person approved."""
    needed = set(symbols([formula]))
    reviewed = (q for q in spec.questions if q.approval and not q.approval.automatic)
    for question in reviewed:
        # Comparing symbols first spares Prolog from reading most plans.
        if question.is_approved and needed.issubset(symbols(question.plan)):
            with suppress(PlanError):
                if formula in map(write, _whole_terms(engine.read_plan(question.plan))):
                    return True
    return False


def _whole_terms(plan: Plan) -> Iterator[Term]:
    """Every term of a plan that is not an operand of a larger formula."""
    for term in walk(plan.goals):
        if isinstance(term, list):
            yield from term
        elif isinstance(term, Compound) and term.name not in _OPERATORS:
            yield from term.args
