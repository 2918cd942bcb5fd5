"""The predicates that a plan can call beside the kernel, as read from library.pl."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field

from specgen.diagnostics import PlanError
from specgen.spec.components import Component, Controller
from specgen.spec.interfaces import parameters
from specgen.spec.terms import Compound, Term, Var, conjuncts, map_leaves, walk, write, write_clause
from specgen.text.names import unused

Indicator = tuple[str, int]
ASSERTS = ("assert", "asserta", "assertz")


@dataclass(frozen=True)
class Clause:
    head: Compound
    body: Term

    def term(self) -> Term:
        return Compound(":-", (self.head if self.head.args else self.head.name, self.body))


@dataclass(frozen=True)
class Library:
    components: Mapping[str, Component] = field(default_factory=dict)
    clauses: Mapping[Indicator, list[Clause]] = field(default_factory=dict)
    built_ins: Mapping[Indicator, tuple[Term, ...]] = field(default_factory=dict)
    """The allow-list, with the mode of each argument."""

    def component(self, indicator: Indicator) -> Component | None:
        """None for a fact or a rule, whose arguments have no fixed modes."""
        found = self.components.get(indicator[0])
        return found if found and len(parameters(found)) == indicator[1] else None


def as_goal(term: Term) -> Compound | None:
    """A callable term as a compound, which may have no arguments."""
    if isinstance(term, bool | str):
        return Compound(str(term).lower() if isinstance(term, bool) else term, ())
    return term if isinstance(term, Compound) else None


def clauses_of(terms: Iterable[Term]) -> dict[Indicator, list[Clause]]:
    """Group clauses by predicate. A directive is never run."""
    grouped: dict[Indicator, list[Clause]] = {}
    for term in terms:
        match term:
            case Compound(":-", (written, body)):
                pass
            case _:
                written, body = term, True
        head = as_goal(written)
        if head is None or head.name in (":", ",", "-->"):
            raise PlanError("bad-clause", f"{write(written)} cannot be the head of a clause.")
        if head.name not in (":-", "?-"):
            grouped.setdefault((head.name, len(head.args)), []).append(Clause(head, body))
    return grouped


def tabled_in(terms: Iterable[Term]) -> list[Term]:
    """The predicates that `:- table` names. Other directives may only be declarations."""
    tabled: list[Term] = []
    for term in terms:
        match term:
            case Compound(":-", (Compound("table", (indicators,)),)):
                tabled += [
                    i for i in conjuncts(indicators) if isinstance(i, Compound) and i.name == "/"
                ]
            case Compound(
                ":-",
                (Compound("dynamic" | "discontiguous" | "encoding" | "module" | "use_module"),),
            ):
                pass
            case Compound(":-" | "?-", (directive,)):
                raise PlanError("refused", f"the directive {write(directive)} is not run here.")
    return tabled


def asserted_in(goals: Term) -> dict[Indicator, list[Clause]]:
    """The clauses that a plan asserts for itself."""
    asserts = (
        g for g in walk(goals) if isinstance(g, Compound) and g.name in ASSERTS and len(g.args) == 1
    )
    return clauses_of(goal.args[0] for goal in asserts)


def require_undefined(defined: Iterable[Indicator], taken: Container[Indicator]) -> None:
    for name, arity in (indicator for indicator in defined if indicator in taken):
        raise PlanError(
            "refused", f"{name}/{arity} is already defined.", hint="Choose another name."
        )


def tidy_definition(controller: Controller, terms: list[Term]) -> str:
    """A controller's clauses, laid out for the library. They may define nothing else."""
    indicator = controller.name, len(parameters(controller))
    clauses = clauses_of(terms).get(indicator, [])
    if not clauses or len(clauses) != len(terms):
        raise PlanError(
            "bad-clause",
            f"every clause of {controller.name} must have the head {indicator[0]}/{indicator[1]}.",
            hint="Its arguments are the inputs in order, then the output.",
        )
    return "\n".join(map(_tidy_clause, clauses))


def _tidy_clause(clause: Clause) -> str:
    """Name variables as SWI-Prolog expects, so that the library loads without a warning."""
    whole = [clause.head, clause.body]
    uses = Counter(part.name for part in walk(whole) if isinstance(part, Var))
    names = {"_": "_"}
    for name, count in uses.items():
        proper = unused(f"V{name}", uses) if name.startswith("_") else name
        names.setdefault(name, "_" if count == 1 else proper)
    head, body = map_leaves(
        whole, lambda leaf: Var(names[leaf.name]) if isinstance(leaf, Var) else leaf
    )
    return f"{write(head)}." if body is True else write_clause(head, conjuncts(body))
