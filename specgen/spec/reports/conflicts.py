"""Controllers that share a term and differ, or that the team defined twice. Neither is merged."""

import re
from collections import defaultdict
from dataclasses import dataclass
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

    def __str__(self) -> str:
        if not self.term:
            return (
                f"{self.first} and {self.second} have the same definition. If they mean one thing,"
                " keep one in the glossary, and list the other under its `words`."
            )
        return f'{self.first} and {self.second} both answer to "{self.term}", and differ.'


def conflicts(spec: Spec) -> list[Conflict]:
    claims = defaultdict(list)
    for controller in spec.controllers:
        for words, term in _terms(controller).items():
            claims[words].append((controller, term))
    found: dict[tuple[str, str], Conflict] = {}
    for rivals in claims.values():
        for (a, term), (b, _) in combinations(rivals, 2):
            if a.name not in b.uses and b.name not in a.uses:
                found.setdefault((a.name, b.name), Conflict(a.name, b.name, term))
    found |= {pair: Conflict(*pair, term="") for pair in _twins(spec)}
    return [found[pair] for pair in sorted(found)]


def _twins(spec: Spec) -> list[tuple[str, str]]:
    """Glossary terms with one clause. Minimizing merges all other duplicates."""
    names = defaultdict(list)
    for term in (c for c in spec.controllers if c.declared and c.clause):
        made = [term.name, *(column.name for column in term.output.columns)]
        anonymous = re.sub(rf"\b({'|'.join(map(re.escape, made))})\b", "_", term.clause)
        names[anonymous, *(parameter.table for parameter in term.inputs)].append(term.name)
    return [(first, twin) for first, *twins in names.values() for twin in twins]


def _terms(controller: Controller) -> dict[tuple[str, ...], str]:
    """Its words, its name up to any "by", and a column that it is named after."""
    if controller.fragment:
        return {}
    name = spoken(controller.name)
    made = [spoken(column.name) for column in controller.output.columns]
    named_after = [column for column in made if " " in column and column in name]
    return {stems(t): t for t in (*controller.words, name.partition(" by ")[0], *named_after)}
