"""Asking which reading of a disputed term is meant, whichever planner would have answered."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from specgen.diagnostics import Note
from specgen.planning.bench import Bench
from specgen.planning.disputes.choosing import decided, questions_for, undecided, without_choices
from specgen.planning.judging import objection
from specgen.planning.planner import Planned
from specgen.planning.request import Request
from specgen.spec.disputes import Dispute, Reading
from specgen.spec.plan import Plan
from specgen.spec.reports.conflicts import names_of
from specgen.spec.spec import Spec
from specgen.spec.terms import Compound
from specgen.text.english import stems

Planning = Callable[[Request], Planned | None]


def with_one_meaning(bench: Bench, request: Request, plan: Planning) -> Planned | None:
    """Plan a question, or ask back if it leaves a term's reading open. None is a model's turn."""
    spec, text = request.spec, request.text
    if request.answer is not None or not spec.disputes:
        return plan(request)
    dispute = undecided(spec, text)
    planned = _planned(bench, request, plan)
    if dispute is None:
        return planned
    if planned and planned.outcome and not {*dispute.controllers} & {*planned.outcome.uses}:
        return planned  # The word is used in another sense, such as for a value.
    readings = questions_for(dispute, text)
    if planned and not (planned.outcome or planned.readings):
        return planned  # Choosing would not close this gap.
    return Planned(planned.planner if planned else "model", readings=readings)


def _planned(bench: Bench, request: Request, plan: Planning) -> Planned | None:
    """The planners read the question without its choices, and are judged by them."""
    bare = replace(request, text=without_choices(request.spec, request.text), asked=request.text)
    planned, choices = plan(bare), decided(request.spec, request.text)
    has_no_plan = not (planned and (planned.outcome or planned.readings))
    if choices and has_no_plan and not bench.settings.approved_plans_only:
        planned = _adapted(bench, bare, plan(replace(bare, asked=""))) or planned
    if planned and planned.outcome:
        planned.outcome.findings += [
            Note.of("term-reading", "Here {term} is {meaning}.", term=d.term, meaning=r.meaning)
            for d, r in choices
            if {*r.controllers} & {*planned.outcome.uses}
        ]
    return planned


def _adapted(bench: Bench, request: Request, rival: Planned | None) -> Planned | None:
    """A plan for another reading, with the chosen controller in the place of its own."""
    if not (rival and rival.outcome and rival.outcome.result):
        return None
    for dispute, reading in decided(request.spec, request.asked):
        for plan in _substitutions(request.spec, rival.outcome.plan, dispute, reading):
            outcome = bench.run(request.spec, plan, caller=request.caller)
            is_alike = outcome.result and outcome.result.columns == rival.outcome.result.columns
            if is_alike and not objection(request, outcome, for_model=False):
                return Planned("builtin", outcome)
    return None


def _substitutions(spec: Spec, plan: Plan, dispute: Dispute, reading: Reading) -> Iterator[Plan]:
    """Only controllers that give the term itself can stand in for each other."""
    givers = {
        c.name
        for c in spec.controllers
        if c.name in dispute.controllers
        if stems(dispute.term) in {*names_of(c), *(stems(made.name) for made in c.output.columns)}
    }
    for name in (name for name in reading.controllers if name in givers):
        yield Plan(
            Compound(name, goal.args)
            if isinstance(goal, Compound) and goal.name in givers
            else goal
            for goal in plan
        )
