"""Why an answer is undefined: facts that are unknown, or a loop in the theory."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from specgen.norms.logic.language import atom_of, show
from specgen.norms.logic.proof import Condition, Goal, Instance, Proof
from specgen.spec.terms import Term


@dataclass(frozen=True)
class Causes:
    unknown: list[Term]
    loops: list[list[Goal]]


def causes_of_undefined(proof: Proof, answers: Iterable[Condition]) -> Causes:
    """Trace the undefined goals that could still change the answers down to their causes."""
    numbers = list(dict.fromkeys(n for answer in answers for n, _ in _open(proof, answer)))
    seen, edges = set(numbers), []
    for number in numbers:
        for other, against in _waits_for(proof, proof.goals[number]):
            edges.append((number, other, against))
            if other not in seen:
                seen.add(other)
                numbers.append(other)
    goals = [proof.goals[number] for number in numbers]
    unknown = {show(atom_of(goal.literal)): atom_of(goal.literal) for goal in goals if goal.unknown}
    loops = [[proof.goals[number] for number in loop] for loop in _loops(edges)]
    return Causes(list(unknown.values()), loops)


def _open(proof: Proof, condition: Condition) -> Iterator[tuple[int, bool]]:
    """The undefined goals of a condition, and whether each is read through a negation."""
    if condition.value == "undefined":
        for place, number in enumerate(condition.goals):
            if proof.goals[number].value == "undefined":
                yield number, condition.is_denial or place > 0


def _waits_for(proof: Proof, goal: Goal) -> Iterator[tuple[int, bool]]:
    def conditions(rules: Iterable[Instance], against: bool) -> Iterator[tuple[int, bool]]:
        for rule in (rule for rule in rules if rule.value == "undefined"):
            for condition in rule.body:
                yield from ((n, against or negative) for n, negative in _open(proof, condition))

    if goal.duty is not None and proof.goals[goal.duty].value == "undefined":
        yield goal.duty, False
    if goal.definite == "undefined":
        yield from conditions((rule for rule in goal.supporters if rule.kind == "strict"), False)
    support = {rule.value for rule in goal.supporters}
    if support <= {"false"}:
        return
    if "true" not in support:
        yield from conditions(goal.supporters, False)
    for attacker in (rule for rule in goal.attackers if rule.value != "false"):
        if not proof.stronger(goal, attacker):
            yield from conditions([attacker, *proof.stronger(goal, attacker, "undefined")], True)
        elif attacker.kind == "strict" and goal.blocked == "undefined":
            yield from conditions([attacker], True)


def _loops(edges: list[tuple[int, int, bool]]) -> list[list[int]]:
    """The cycles through a negation. A cycle of support alone leaves nothing undefined."""
    if not any(against for _, _, against in edges):
        return []
    import networkx

    graph = networkx.DiGraph(edge[:2] for edge in edges)
    groups = list(networkx.strongly_connected_components(graph))
    group_of = {number: place for place, group in enumerate(groups) for number in group}
    looping = {group_of[a] for a, b, against in edges if against and group_of[a] == group_of[b]}
    return sorted(sorted(groups[place]) for place in looping)
