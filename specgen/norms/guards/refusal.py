"""The grounds of a refusal, from its proof: the provisions, and what would have to be true."""

from collections.abc import Iterator, Sequence

from specgen.norms.guards.verdict import Reason
from specgen.norms.logic.language import atom_of, is_comparison, negated
from specgen.norms.logic.proof import Goal, Instance, Proof
from specgen.norms.logic.theory import Theory
from specgen.norms.logic.wording import all_of, phrase, phrase_of_value
from specgen.spec.terms import Compound, Term, Var, walk

_OPPOSITES = {"<": ">=", ">": "=<", "=<": ">", ">=": "<", "=": "\\=", "\\=": "="}
_BOUNDS = {
    "<": "less than",
    ">": "more than",
    "=<": "at most",
    ">=": "at least",
    "\\=": "other than",
}


def reasons_for_refusal(theory: Theory, proof: Proof, refused: Sequence[Goal]) -> list[Reason]:
    reasons = (reason for goal in refused for reason in _reasons(theory, proof, goal))
    return list({str(reason): reason for reason in reasons}.values())


def _reasons(theory: Theory, proof: Proof, goal: Goal) -> Iterator[Reason]:
    standing = [
        rule
        for rule in goal.attackers
        if rule.value == "true" and not proof.stronger(goal, rule)
        if not proof.stronger(goal, rule, "undefined")
    ]
    for rule in standing:
        exceptions = proof.stronger(goal, rule, "false")
        yield Reason(
            rule=rule.id,
            provisions=theory.provisions(rule.id),
            because=_all(theory, [c.term for c in rule.body]) or "that applies",
            unless=_unique([*_denials(theory, rule), *(_needs(theory, e) for e in exceptions)]),
        )
    if standing:
        return
    for rule in (rule for rule in goal.supporters if rule.value == "false"):
        yield Reason(
            rule=rule.id,
            provisions=theory.provisions(rule.id),
            because=_all(theory, _shortfall(rule)) or "that does not apply",
            unless=_unique([_needs(theory, rule)]),
        )


def _denials(theory: Theory, rule: Instance) -> list[str]:
    """Each way in which a rule that applies would not."""
    comparisons = [c.term for c in rule.body if is_comparison(c.term)]
    compared = [part for comparison in comparisons for part in walk(comparison)]
    denials = []
    for term in (condition.term for condition in rule.body):
        if is_comparison(term):
            denials.append(_about_value(theory, rule, _opposite(term)))
        elif not _gives_value(term, compared):
            denials.append(phrase(theory, _opposite(term)))
    return denials


def _needs(theory: Theory, rule: Instance) -> str:
    """The conditions that a rule lacks."""
    failed = [condition.term for condition in rule.body if condition.value == "false"]
    return all_of(
        [_about_value(theory, rule, t) if is_comparison(t) else phrase(theory, t) for t in failed]
    )


def _shortfall(rule: Instance) -> list[Term]:
    """What is the case, in place of the conditions that a rule lacks."""
    failed = [condition for condition in rule.body if condition.value == "false"]
    compared = [part for c in failed if is_comparison(c.term) for part in walk(c.term)]
    values = [c.term for c in rule.body if c.value == "true" and _gives_value(c.term, compared)]
    return [*values, *(_opposite(condition.term) for condition in failed)]


def _about_value(theory: Theory, rule: Instance, comparison: Term) -> str:
    """Word `7 =< 5` through the fact that gave the 7: "it has at most 5 pages"."""
    assert isinstance(comparison, Compound)
    value, limit = comparison.args
    fact = next((c.term for c in rule.body if _gives_value(c.term, [value])), None)
    if not isinstance(fact, Compound):
        return phrase(theory, comparison)
    if comparison.name == "=":
        return phrase(theory, Compound(fact.name, (*fact.args[:-1], limit)))
    bound = Var(f"{_BOUNDS[comparison.name]} {phrase_of_value(limit)}")
    return phrase(theory, Compound(fact.name, (*fact.args[:-1], bound)))


def _gives_value(term: Term, compared: Sequence[Term]) -> bool:
    is_fact = isinstance(term, Compound) and not is_comparison(term) and term == atom_of(term)
    return is_fact and isinstance(term, Compound) and term.args[-1] in compared


def _opposite(term: Term) -> Term:
    if isinstance(term, Compound) and is_comparison(term):
        return Compound(_OPPOSITES[term.name], term.args)
    return negated(term)


def _all(theory: Theory, terms: Sequence[Term]) -> str:
    """A comparison of a value that a fact gives is left out, since the remedy has the bound."""
    stated = [t for t in terms if not any(_gives_value(fact, _compared(t)) for fact in terms)]
    return all_of([phrase(theory, term) for term in stated])


def _compared(term: Term) -> Sequence[Term]:
    return term.args[:1] if isinstance(term, Compound) and is_comparison(term) else ()


def _unique(clauses: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, clauses)))
