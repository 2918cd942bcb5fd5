"""Abduction: finding the minimal sets of answers that make a query true.

A set suffices whatever the other unknowns turn out to be, so it also rules out the exceptions.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, product
from typing import Literal

from specgen.norms.logic.language import atom_of, lacks_value, negated, show
from specgen.norms.logic.proof import Condition, Proof
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.solver import Encoding
from specgen.norms.logic.undefined import causes_of_undefined
from specgen.spec.terms import Term

MOST_ENUMERATED = 6
MOST_SETS = 200


@dataclass(frozen=True)
class Abduced:
    sets: list[list[Term]]
    method: Literal["enumeration", "clingo"]
    complete: bool
    matters: list[Term]
    needs_value: list[Term]
    """Unknown numbers. They stay unknown, so more sets may appear once they are given."""


def abduce(
    reasoner: Reasoner, theory: str, situation: Situation, proof: Proof, answer: Condition
) -> Abduced:
    unknown = {
        show(atom_of(g.literal)): atom_of(g.literal) for g in proof.reach(answer) if g.unknown
    }
    encoding = Encoding(proof, answer, list(unknown.values()))
    causes = causes_of_undefined(proof, [answer])
    free = [atom for atom in causes.unknown if not lacks_value(atom)]

    def suffice(sets: Sequence[Sequence[Term]]) -> list[list[Term]]:
        situations = [replace(situation, facts=[*situation.facts, *added]) for added in sets]
        values = reasoner.values(theory, situations, [answer.term])
        return [
            list(added) for added, (value,) in zip(sets, values, strict=True) if value == "true"
        ]

    found: list[list[Term]] = []
    if len(free) <= MOST_ENUMERATED:
        for size in range(len(free) + 1):
            signed = (
                product(*[(a, negated(a)) for a in atoms]) for atoms in combinations(free, size)
            )
            fresh = [s for sets in signed for s in sets if not any({*f} <= {*s} for f in found)]
            found += suffice(fresh)
        complete = True
    else:
        proposed = encoding.sufficient(MOST_SETS + 1)
        # Under a loop, clingo's models are not the well-founded one. So each set is checked.
        found = suffice(proposed[:MOST_SETS])
        complete = len(found) == len(proposed)
    return Abduced(
        sorted(found, key=lambda literals: (len(literals), sorted(map(show, literals)))),
        "enumeration" if len(free) <= MOST_ENUMERATED else "clingo",
        complete,
        encoding.matters() if answer.value == "undefined" else [],
        [atom for atom in causes.unknown if lacks_value(atom)],
    )
