"""Whether two encodings of a paragraph mean the same, by trying valuations of the facts."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from math import prod

from specgen.norms.authoring.variants import Variant
from specgen.norms.logic.cases import blank_case
from specgen.norms.logic.language import NUMERIC, atom_from, atom_of, negated
from specgen.norms.logic.reasoner import Reasoner, Situation
from specgen.norms.logic.theory import Rule, Signature, Theory, signature
from specgen.spec.terms import Term, call, walk

MOST_VALUATIONS = 3**8
_BATCH = 3**4


@dataclass(frozen=True)
class Comparison:
    differs: bool
    valuations: int
    """How many were tried. The first difference ends the search."""
    sampled: bool
    """Whether only a sample was tried. A sample can prove a difference, but not equivalence."""


def compare(reasoner: Reasoner, theory: Theory, first: Variant, second: Variant) -> Comparison:
    """Compare the paragraph's conclusions, with each relevant fact true, false or unstated.

    No other conclusion of the theory can differ unless one of these does.
    """
    own = [*first.own.rules, *second.own.rules]
    rules = [*own, *first.rest.rules]
    entities = list(blank_case(theory).entities)
    members = _members(reasoner.entities(theory.text, Situation(entities=entities)), rules)
    heads = dict.fromkeys(signature(atom_of(rule.head)) for rule in own)
    queries = [
        call(":", mode, literal)
        for head in heads
        for parts in product(*(members[sort] for sort in theory.predicates[head].sorts))
        for literal in (atom_from(head[0], *parts), negated(atom_from(head[0], *parts)))
        for mode in "cop"
    ]
    used = _conditions_under(set(heads), rules)
    inputs = [key for found in theory.inputs if (key := signature(found.pattern)) in used]
    choices = [choice for key in inputs for choice in _choices(theory, key, members)]
    is_sample = prod(map(len, choices)) > MOST_VALUATIONS
    situations = [Situation(facts, entities) for facts in _valuations(choices, is_sample)]
    sampled = is_sample or any(theory.predicates[key].has_number for key in inputs)
    texts = [variant.text(theory) for variant in (first, second)]
    for start in range(0, len(situations), _BATCH):
        batch = situations[start : start + _BATCH]
        ours, theirs = (reasoner.values(text, batch, queries) for text in texts)
        if ours != theirs:
            return Comparison(True, start + len(batch), sampled)
    return Comparison(False, len(situations), sampled)


def _members(entities: list[tuple[str, Term]], rules: list[Rule]) -> dict[str, list[Term]]:
    """The entities of each sort. The numbers are those on and beside the rules' thresholds."""
    members: dict[str, list[Term]] = {}
    for sort, name in entities:
        members.setdefault(sort, []).append(name)
    named = [part for rule in rules for part in walk([rule.head, *rule.body])]
    numbers = {n + step for n in named if isinstance(n, int | float) for step in (-1, 0, 1)}
    return members | {sort: [*sorted(numbers | {0, 1})] for sort in NUMERIC}


def _conditions_under(heads: set[Signature], rules: list[Rule]) -> set[Signature]:
    found: set[Signature] = set()
    while True:
        above = [rule for rule in rules if signature(atom_of(rule.head)) in heads | found]
        more = {signature(atom) for rule in above for atom in rule.atoms[1:]}
        if more <= found:
            return found
        found |= more


def _choices(
    theory: Theory, key: Signature, members: dict[str, list[Term]]
) -> Iterator[list[list[Term]]]:
    """For each choice of entities, the facts that a case could state about them."""
    predicate = theory.predicates[key]
    groups = product(
        *([members[s]] if s in NUMERIC else [[m] for m in members[s]] for s in predicate.sorts)
    )
    for group in groups:
        stated = [atom_from(predicate.name, *parts) for parts in product(*group)]
        denied = [] if predicate.has_number else [[negated(stated[0])]]
        yield [*([atom] for atom in stated), *denied, []]


def _valuations(choices: Sequence[list[list[Term]]], is_sample: bool) -> list[list[Term]]:
    pick = random.Random(0)
    if is_sample:
        chosen = [tuple(map(pick.choice, choices)) for _ in range(MOST_VALUATIONS)]
    else:
        chosen = list(product(*choices))
        pick.shuffle(chosen)
    return [[fact for facts in valuation for fact in facts] for valuation in chosen]
