"""What a guard says of one call of an action."""

from typing import Literal, TypeAlias

from specgen.norms.logic.theory import Provision
from specgen.records import Record
from specgen.spec.guards import FactValue

FactType: TypeAlias = Literal["boolean", "number", "text"]
Origin: TypeAlias = Literal["data", "argument", "stated"]


class Reason(Record):
    """One ground for a refusal."""

    rule: str
    provisions: list[Provision]
    because: str
    """What is the case, as a clause."""
    unless: list[str]
    """What would have to be true for this ground to fall. Any one of these clauses would do."""

    def __str__(self) -> str:
        quoted = "".join(f"{p.citation} says: “{p.quotation}” " for p in self.provisions)
        remedy = f" It would have to be true that {', or that '.join(self.unless)}."
        return f"{quoted}Here {self.because}.{remedy * bool(self.unless)}"


class MissingFact(Record):
    """A fact that only the person has, and that the verdict waits for."""

    name: str
    question: str
    type: FactType
    choices: list[str] = []
    argument: str = ""
    """The argument of the call that would state it, if one would."""


class UsedFact(Record):
    name: str
    about: FactValue = None
    """The entity that it is about, if it is about one."""
    value: FactValue
    origin: Origin


class Verdict(Record):
    status: Literal["permitted", "refused", "incomplete", "failed", "unguarded"]
    """Only `permitted` is a permission. `unguarded` means that the action has no guard."""
    reasons: list[Reason] = []
    """Why it is `refused`."""
    missing: list[MissingFact] = []
    """What an `incomplete` verdict waits for."""
    problem: str = ""
    """Why the guard `failed` to decide."""
    facts: list[UsedFact] = []
    guard: str = ""
    """The hash of the guard that decided."""

    @property
    def provisions(self) -> list[Provision]:
        return list(dict.fromkeys(p for reason in self.reasons for p in reason.provisions))

    def __str__(self) -> str:
        match self.status:
            case "permitted":
                return "The policy permits this."
            case "refused":
                return " ".join(["The policy does not permit this.", *map(str, self.reasons)])
            case "incomplete":
                return " ".join(fact.question for fact in self.missing)
            case "failed":
                return f"This could not be checked against the policy. {self.problem}"
        return "This action has no guard."
