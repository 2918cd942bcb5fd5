"""Putting the facts of one call to a guard's theory."""

from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any

from specgen.norms.guards.refusal import reasons_for_refusal
from specgen.norms.guards.situation import situation_of
from specgen.norms.guards.verdict import MissingFact, UsedFact, Verdict
from specgen.norms.guards.vocabulary import OpenGuard
from specgen.norms.logic.defects import contradiction, loop
from specgen.norms.logic.language import arguments, name_of
from specgen.norms.logic.proof import Condition, Proof
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.undefined import causes_of_undefined
from specgen.norms.logic.wording import phrase
from specgen.spec.terms import call, variables

_MOST_ANSWERS_TRIED = 16


def prove(reasoner: Reasoner, opened: OpenGuard, facts: Sequence[UsedFact]) -> Proof:
    return reasoner.prove(opened.theory.text, situation_of(opened, facts), [opened.query])


def decide(reasoner: Reasoner, opened: OpenGuard, facts: Sequence[UsedFact]) -> Verdict:
    """The verdict. The person is not asked if the data leaves it open whatever they answer."""
    if _is_plainly_permitted(reasoner, opened, facts):
        return Verdict(status="permitted")
    verdict = _verdict(opened, prove(reasoner, opened, facts))
    answers = [_possible_answers(opened, fact) for fact in verdict.missing]
    if not answers or not 0 < prod(map(len, answers)) <= _MOST_ANSWERS_TRIED:
        return verdict
    supposed = []
    for answer in product(*answers):
        supposed.append(_verdict(opened, prove(reasoner, opened, [*facts, *answer])))
        if supposed[-1].status in ("permitted", "incomplete"):
            return verdict
    return next((other for other in supposed if other.status == "failed"), verdict)


def _is_plainly_permitted(reasoner: Reasoner, opened: OpenGuard, facts: Sequence[UsedFact]) -> bool:
    """A permission needs no explanation, and a proof takes ten times as long as a value."""
    if variables(opened.query):
        return False
    mode = "p" if name_of(opened.query) == "perm" else "o"
    strong = call(":", mode, *arguments(opened.query))
    situations = [situation_of(opened, facts)]
    return reasoner.checked_values(opened.theory.text, situations, strong) == [("true", [])]


def _possible_answers(opened: OpenGuard, fact: MissingFact) -> list[UsedFact]:
    """None are listed for a number."""
    named = [*opened.inputs[fact.name].named_values, "something else"]
    values: Any = {"boolean": [True, False], "text": fact.choices or named}.get(fact.type, [])
    return [UsedFact(name=fact.name, value=value, origin="stated") for value in values]


def _verdict(opened: OpenGuard, proof: Proof) -> Verdict:
    """A query with a variable must hold of every entity, and there must be one."""
    # Only the strong permission counts: that nothing is known to forbid an action is not enough.
    answers = [Condition(a.term, proof.goals[a.goals[0]].value, a.goals[:1]) for a in proof.answers]
    if not answers:
        return _failed("The lookups found nothing that the call is about.")
    if clashes := [goal for goal in proof.goals if goal.value == goal.opposite == "true"]:
        return _failed(contradiction(clashes[0].query).message)
    if refused := [proof.goals[answer.goals[0]] for answer in answers if answer.value == "false"]:
        return Verdict(status="refused", reasons=reasons_for_refusal(opened.theory, proof, refused))
    if all(answer.value == "true" for answer in answers):
        return Verdict(status="permitted")
    causes = causes_of_undefined(proof, answers)
    if causes.loops:
        return _failed(loop(causes.loops[0]).message)
    unknown = {name_of(atom) for atom in causes.unknown}
    missing = [
        MissingFact(name=name, type=opened.inputs[name].type, **asked.model_dump())
        for name, asked in opened.guard.definition.ask.items()
        if name in unknown
    ]
    if missing:
        return Verdict(status="incomplete", missing=missing)
    return _failed(f"The data does not say whether {phrase(opened.theory, causes.unknown[0])}.")


def _failed(problem: str) -> Verdict:
    return Verdict(status="failed", problem=problem)
