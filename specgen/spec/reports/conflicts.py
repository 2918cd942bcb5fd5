"""Controllers that share a term and differ, or that the team defined twice. Neither is merged."""

import re
from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations

from specgen.spec.components import Controller
from specgen.spec.spec import Spec
from specgen.text.english import stems
from specgen.text.names import spoken


@dataclass(frozen=True)
class Conflict:
    first: str
    second: str
    term: str
    """Empty for twins, which compute the same under two names."""
    readings: tuple[str, ...] = ()
    """How each computes the term, in English, where their clauses show it."""

    def __str__(self) -> str:
        if not self.term:
            return (
                f"{self.first} and {self.second} have the same definition. If they mean one thing,"
                " keep one in the glossary, and list the other under its `words`."
            )
        if self.readings:
            return f'{self.first} and {self.second} compute "{self.term}" differently.'
        return f'{self.first} and {self.second} both answer to "{self.term}", and differ.'


def conflicts(spec: Spec) -> list[Conflict]:
    claims = defaultdict(list)
    for controller in spec.controllers:
        for words, term in names_of(controller).items():
            claims[words].append((controller, term))
    found: dict[tuple[str, str], Conflict] = {}
    for rivals in claims.values():
        for (a, term), (b, _) in combinations(rivals, 2):
            if a.name not in b.uses and b.name not in a.uses:
                found.setdefault((a.name, b.name), Conflict(a.name, b.name, term))
    found |= _disputed(spec)
    found |= {pair: Conflict(*pair, term="") for pair in _twins(spec)}
    return [found[pair] for pair in sorted(found)]


def _disputed(spec: Spec) -> dict[tuple[str, str], Conflict]:
    """Each controller of a disputed term, against the first of every reading before its own."""
    found: dict[tuple[str, str], Conflict] = {}
    for dispute in spec.disputes:
        for earlier, later in combinations(dispute.readings, 2):
            for name in later.controllers:
                sides = sorted([(earlier.controllers[0], earlier.meaning), (name, later.meaning)])
                pair = sides[0][0], sides[1][0]
                known = found.get(pair, Conflict(*pair, dispute.term))
                readings = (f"In {own}, {dispute.term} is {meaning}." for own, meaning in sides)
                found[pair] = replace(known, readings=(*known.readings, *readings))
    return found


def _twins(spec: Spec) -> list[tuple[str, str]]:
    """Glossary terms with one clause. Minimizing merges all other duplicates."""
    names = defaultdict(list)
    for term in (c for c in spec.controllers if c.declared and c.clause):
        made = [term.name, *(column.name for column in term.output.columns)]
        anonymous = re.sub(rf"\b({'|'.join(map(re.escape, made))})\b", "_", term.clause)
        names[anonymous, *(parameter.table for parameter in term.inputs)].append(term.name)
    return [(first, twin) for first, *twins in names.values() for twin in twins]


def names_of(controller: Controller) -> dict[tuple[str, ...], str]:
    """Its words, its name up to any "by", and a column that it is named after."""
    if controller.fragment:
        return {}
    name = spoken(controller.name)
    made = [spoken(column.name) for column in controller.output.columns]
    named_after = [column for column in made if " " in column and column in name]
    return {stems(t): t for t in (*controller.words, name.partition(" by ")[0], *named_after)}
