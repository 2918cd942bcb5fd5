"""Explaining an answer in English, from its proof."""

from collections.abc import Iterable, Iterator

from specgen.norms.logic.language import is_comparison, lacks_value, negated
from specgen.norms.logic.proof import Condition, Goal, Instance, Proof
from specgen.norms.logic.theory import Provision, Theory
from specgen.norms.logic.timeline import Moment
from specgen.norms.logic.wording import all_of, phrase, sentence
from specgen.spec.terms import walk


class Explanation:
    """One sentence for each step, from the answer down, and the provisions that they cite."""

    def __init__(self, theory: Theory, moment: Moment, proof: Proof, answer: Condition) -> None:
        self._theory, self._proof = theory, proof
        self._causes = {interval.literal: interval for interval in moment.intervals}
        self._cited: list[str] = []
        self._waiting: list[int] = []
        self._seen: set[int] = set()
        is_weak = strength(proof, answer) == "weak"
        steps = ["it is permitted only in the weak sense, that nothing forbids it"] * is_weak
        self._follow([answer])
        for number in self._waiting:
            goal = proof.goals[number]
            supposed = "" if goal.world == "[]" else "on that supposition, "
            steps += [supposed + step for step in self._steps(goal, number in answer.goals)]
        self.sentences = [sentence(step) for step in dict.fromkeys(steps)]
        self.provisions: list[Provision] = list(
            dict.fromkeys(found for rule in self._cited for found in theory.provisions(rule))
        )

    def _follow(self, conditions: Iterable[Condition]) -> None:
        for condition in conditions:
            goals = condition.goals
            if len(goals) == 2:
                # A permission rests on a strong one, or else on whether it is forbidden.
                strong, forbidden = (self._proof.goals[number].value for number in goals)
                if strong == "true":
                    goals = goals[:1]
                elif strong == "false" or forbidden == "false":
                    goals = goals[1:]
            self._visit(*goals)

    def _visit(self, *goals: int) -> None:
        self._waiting += [number for number in goals if number not in self._seen]
        self._seen.update(goals)

    def _steps(self, goal: Goal, is_asked: bool) -> Iterator[str]:
        claim = phrase(self._theory, goal.query)
        cause = self._causes.get(goal.literal) or self._causes.get(negated(goal.literal))
        if cause and (goal.given or goal.denied) and goal.world == "[]":
            event = phrase(self._theory, cause.cause)
            yield f"since {event}, {phrase(self._theory, cause.literal)}"
        elif goal.value == "true" and not goal.given:
            yield from self._why(goal, claim)
        elif goal.value != "true" and goal.supporters:
            yield from self._why_not(goal, claim)
        elif goal.duty is not None and goal.value == "undefined":
            self._visit(goal.duty)
        elif goal.mode != "c":
            yield f"no rule provides that {claim}"
        elif is_asked:
            state = {"true": "is a fact", "undefined": "is not known"}.get(goal.value)
            state = state or ("is denied" if goal.opposite == "true" else "is not established")
            yield f"that {claim} {state}"

    def _why(self, goal: Goal, claim: str) -> Iterator[str]:
        applying = [rule for rule in goal.supporters if rule.value == "true"]
        if goal.duty is not None and (not applying or self._proof.goals[goal.duty].value == "true"):
            self._visit(goal.duty)
            yield f"{claim}, because it is obligatory"
            return
        rule = min(applying, key=lambda rule: goal.definite == "true" and rule.kind != "strict")
        yield f"under {self._cite(rule)}, {claim}{self._because(rule)}"
        for attacker in (rule for rule in goal.attackers if rule.value == "true"):
            other = self._cite(attacker, beside=[rule])
            against = f"{other} points the other way{self._because(attacker)}"
            if stronger := self._proof.stronger(goal, attacker):
                winner = "the first" if stronger[0] == rule else self._cite(stronger[0])
                reason = "" if stronger[0] == rule else self._because(stronger[0])
                yield f"{against}; but {winner} prevails over it{reason}"
            else:
                yield f"{against}; but it cannot undo what follows strictly from the facts"

    def _why_not(self, goal: Goal, claim: str) -> Iterator[str]:
        live = [rule for rule in goal.supporters if rule.value != "false"]
        for rule in live or goal.supporters:
            provides = f"{self._cite(rule)} would provide that {claim}"
            if rule.value == "false":
                yield f"{provides}, if {self._failures(rule)}"
            elif rule.value == "undefined" and goal.value == "undefined":
                yield f"{provides}, if {self._open(rule)}"
            else:
                yield provides + (self._because(rule) if rule.value == "true" else "")
        if live and goal.blocked == "true":
            yield "but the opposite is a fact, or follows strictly from the facts"
        for attacker in goal.attackers if live else ():
            if attacker.value != "false" and not self._proof.stronger(goal, attacker):
                yield from self._objection(goal, attacker, live)

    def _objection(self, goal: Goal, attacker: Instance, live: list[Instance]) -> Iterator[str]:
        if attacker.value == "true":
            prevails = all((attacker.id, rule.id) in self._proof.priorities for rule in live)
            verb = "prevails over it" if prevails else "stands against it, and is not overridden"
            yield f"but {self._cite(attacker, beside=live)} {verb}{self._because(attacker)}"
        elif goal.value == "undefined":
            yield f"{self._cite(attacker)} would stand against it, if {self._open(attacker)}"
        if goal.value == "undefined":
            for rule in self._proof.stronger(goal, attacker, "undefined"):
                yield f"{self._cite(rule)} would prevail over that, if {self._open(rule)}"

    def _cite(self, rule: Instance, beside: Iterable[Instance] = ()) -> str:
        self._cited.append(rule.id)
        citation = self._theory.cite(rule.id)
        is_shared = any(self._theory.cite(other.id) == citation for other in beside)
        return f"another part of {citation}" if is_shared else citation

    def _list(self, conditions: list[Condition]) -> str:
        self._follow(conditions)
        return all_of([phrase(self._theory, condition.term) for condition in conditions])

    def _because(self, rule: Instance) -> str:
        return f", because {self._list(list(rule.body))}" if rule.body else ""

    def _open(self, rule: Instance) -> str:
        return self._list(
            [c for c in rule.body if c.value == "undefined" or any(map(lacks_value, walk(c.term)))]
        )

    def _failures(self, rule: Instance) -> str:
        failed = [condition for condition in rule.body if condition.value == "false"]
        if not failed:
            return f"{self._list(list(rule.body))}; but no entities meet all of that"
        if any(is_comparison(condition.term) for condition in failed):
            return f"{self._list(self._with_their_facts(rule, failed))}; but that is not so"
        refuted = all(c.goals and self._proof.goals[c.goals[0]].opposite == "true" for c in failed)
        verdict = "the opposite is established" if refuted else "that is not established"
        return f"{self._list(failed)}; but {verdict}"

    @staticmethod
    def _with_their_facts(rule: Instance, failed: list[Condition]) -> list[Condition]:
        """Add the facts that supplied the numbers, since "12 is more than 30" alone says little."""
        numbers = {p for c in failed for p in walk(c.term) if type(p) in (int, float)}
        return [
            condition
            for condition in rule.body
            if condition in failed or (condition.goals and numbers & set(walk(condition.term)))
        ]


def strength(proof: Proof, answer: Condition) -> str | None:
    """A permission is strong if a rule grants it, and weak if merely nothing forbids it."""
    if len(answer.goals) != 2 or answer.is_denial or answer.value != "true":
        return None
    return "strong" if proof.goals[answer.goals[0]].value == "true" else "weak"
