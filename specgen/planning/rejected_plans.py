"""Recognizing a rejected plan, however its question is worded and its variables are named."""

from specgen.spec.plan import ANSWER, Plan
from specgen.spec.questions import Question
from specgen.spec.spec import Rejection, Spec
from specgen.spec.terms import Compound, Var
from specgen.spec.views import STANDARD_VIEWS
from specgen.text.names import digest, wording


def plan_hash(plan: Plan) -> str:
    """A hash of what a plan computes. Its views and the names of its variables do not count."""
    goals = without_views(plan)
    names = {v: Var(f"V{n}") for n, v in enumerate(goals.variables) if v != ANSWER}
    return digest("plan", goals.renamed(lambda variable: names.get(variable, variable)).lines)


def without_views(plan: Plan) -> Plan:
    views = {view.name for view in STANDARD_VIEWS.values()}
    return Plan(goal for goal in plan if not (isinstance(goal, Compound) and goal.name in views))


def covers(rejection: Rejection, plan: Plan) -> bool:
    if rejection.kind != "plan":
        return False
    # The first two are hashes of the plan together with the question that it was rejected for.
    spellings = (digest(rejection.subject, p.lines) for p in (plan, without_views(plan)))
    return not {*spellings, plan_hash(plan)}.isdisjoint([rejection.hash, *rejection.also])


def rejection_of(spec: Spec, question: str, plan: Plan) -> Rejection | None:
    """The rejection that forbids this plan for this question, if there is one.

    Nothing can tell a new wording from a new question, so a rejected plan answers no question
    except another one for which a person has approved it.
    """
    found = [rejection for rejection in spec.rejections if covers(rejection, plan)]
    asked = wording(question)
    if own := next((r for r in found if wording(r.subject) == asked), None):
        return own
    is_allowed = found and any(
        has_personal_approval(q)
        for q in spec.questions
        if wording(q.text) == asked and q.plan == plan.lines
    )
    return found[0] if found and not is_allowed else None


def has_personal_approval(question: Question) -> bool:
    return bool(question.approval and question.is_approved and not question.approval.automatic)


def refusal(rejection: Rejection, question: str) -> str:
    is_own = wording(rejection.subject) == wording(question)
    # The other question is not quoted, since it may name a value of another scope.
    which = "this plan" if is_own else "this plan for a question that reads the same"
    return f"A reviewer rejected {which}: {rejection.reason}"
