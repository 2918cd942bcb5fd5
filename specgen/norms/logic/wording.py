"""Conditions and rules in English, from the readings that a theory gives its predicates."""

import re

from specgen.norms.logic.language import COMPARISONS, MISSING, arguments, in_mode, show
from specgen.norms.logic.theory import Rule, Theory, signature
from specgen.spec.terms import Compound, Term, Var, map_leaves, write

_MODES = {"obl": "obligatory", "perm": "permitted"}
_STRENGTHS = {"strict": "Without exception", "defeasible": "As a rule"}


def phrase(theory: Theory, condition: Term) -> str:
    match condition:
        case Compound("if", (supposed, then)):
            return f"supposing that {phrase(theory, supposed)}, {phrase(theory, then)}"
        case Compound("obl", (Compound("~", (atom,)),)):
            return f"it is forbidden that {phrase(theory, atom)}"
        case Compound("perm", (Compound("~", (atom,)),)):
            return f"it need not be that {phrase(theory, atom)}"
        case Compound("obl" | "perm" as name, (atom,)):
            return f"it is {_MODES[name]} that {phrase(theory, atom)}"
        case Compound("~", (Compound("obl" | "perm") as inner,)):
            return f"it does not follow that {phrase(theory, inner)}"
        case Compound("~", (atom,)):
            return f"it is not the case that {phrase(theory, atom)}"
        case Compound(name, (left, right)) if name in COMPARISONS:
            return f"{phrase_of_value(left)} {COMPARISONS[name]} {phrase_of_value(right)}"
    predicate = theory.predicates.get(signature(condition))
    if not predicate or not predicate.reading:
        return show(condition)
    values = arguments(condition)
    return re.sub(
        r"\{(\d+)\}", lambda slot: phrase_of_value(values[int(slot[1]) - 1]), predicate.reading
    )


def all_of(phrases: list[str]) -> str:
    """Readings have commas and conjunctions of their own, so longer lists take semicolons."""
    if len(phrases) < 3:
        return ", and ".join(phrases)
    return f"{'; '.join(phrases[:-1])}; and {phrases[-1]}"


def sentence(text: str) -> str:
    """Add a capital and a full stop. A leading name, such as q2 or p(a), keeps its case."""
    return (text[:1].upper() + text[1:] if re.match(r"[a-z]+ ", text) else text) + "."


def read_back(theory: Theory, rule: Rule) -> str:
    """A rule in English, made from the rule alone, with its priorities."""
    claim = phrase(theory, in_mode(rule.mode, rule.head))
    if rule.kind == "defeater":
        text = f"Without proving it, this blocks the opposite of: {claim}"
    else:
        text = f"{_STRENGTHS[rule.kind]}, {claim}"
    if rule.body:
        text += f", if {all_of([phrase(theory, condition) for condition in rule.body])}"
    beaten = [loser for winner, loser in theory.priorities if winner == rule.id]
    over = "".join(f" This prevails over {name} ({theory.cite(name)})." for name in beaten)
    return f"{text}.{over}"


def phrase_of_value(term: Term) -> str:
    if term == MISSING:
        return "…"
    if isinstance(term, Var):
        return "…" if term.name == "_" else term.name
    if isinstance(term, Compound):
        blanked = map_leaves(term, lambda leaf: Var("_") if leaf == MISSING else leaf)
        return re.sub(r"\b_\b", "…", write(blanked))
    return term if isinstance(term, str) else write(term)
