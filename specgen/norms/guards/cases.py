"""Trying a guard's theory on its examples. A case gives the facts, so nothing is looked up."""

from collections.abc import Iterator
from dataclasses import dataclass

from specgen.diagnostics import Diagnostic, SpecgenError, suggest
from specgen.norms.guards.decision import decide, prove
from specgen.norms.guards.verdict import UsedFact, Verdict
from specgen.norms.guards.vocabulary import OpenGuard
from specgen.norms.logic.reasoner import Reasoner
from specgen.spec.guards import GuardCase


@dataclass(frozen=True)
class Trial:
    case: GuardCase
    verdict: Verdict
    applying: frozenset[str]
    """The rules whose conditions hold in it."""


def try_cases(reasoner: Reasoner, opened: OpenGuard) -> list[Trial]:
    return [_try_case(reasoner, opened, case) for case in opened.guard.definition.cases]


def failed_cases(reasoner: Reasoner, opened: OpenGuard) -> Iterator[Diagnostic]:
    for trial in try_cases(reasoner, opened):
        if trial.verdict.status != trial.case.expect:
            message = f"it should be {trial.case.expect}, and is {trial.verdict.status}."
            yield Diagnostic("failed-case", message, _place(trial.case), str(trial.verdict))


def rules_without_a_case(reasoner: Reasoner, opened: OpenGuard) -> list[str]:
    tried = {rule for trial in try_cases(reasoner, opened) for rule in trial.applying}
    return [rule.id for rule in opened.theory.rules_behind(opened.query) if rule.id not in tried]


def _try_case(reasoner: Reasoner, opened: OpenGuard, case: GuardCase) -> Trial:
    """A case has one entity of each sort, such as "the parcel"."""
    sorts = set(opened.entity_columns.values())
    values = {sort: f"the {sort.replace('_', ' ')}" for sort in sorted(sorts)}
    given = opened.guard.definition.cases[0].facts | case.facts
    try:
        for name in sorted(given.keys() - opened.inputs.keys() - sorts):
            hint = suggest(name, opened.inputs)
            raise SpecgenError("unknown-fact", f"the rules test no fact {name}.", hint=hint)
        facts = [UsedFact(name=n, value=v, origin="data") for n, v in (values | given).items()]
        proof = prove(reasoner, opened, facts)
    except SpecgenError as error:
        raise SpecgenError.of(error.diagnostic.at(_place(case))) from None
    rules = (rule for goal in proof.goals for rule in (*goal.team, *goal.attackers))
    applying = frozenset(rule.id for rule in rules if rule.value == "true")
    return Trial(case, decide(reasoner, opened, facts), applying)


def _place(case: GuardCase) -> str:
    return f'the case "{case.name}"'
