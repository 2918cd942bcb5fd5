"""A guard with its theory read, and the source of each fact that the theory tests."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from specgen.diagnostics import Diagnostic, SpecgenError, suggest
from specgen.norms.guards.verdict import FactType
from specgen.norms.logic.language import NUMERIC, arguments, name_of
from specgen.norms.logic.problems import raise_problems
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.theory import Predicate, Theory
from specgen.norms.logic.theory_files import open_theory
from specgen.norms.logic.validation import check_clause, read_theory
from specgen.project.folder import Folder
from specgen.spec.guards import Guard
from specgen.spec.terms import Term, Var, call


@dataclass(frozen=True)
class Input:
    """A predicate that a table or the person supplies."""

    predicate: Predicate
    about: str
    """The sort of its first argument, if that is an entity that a table lists."""
    named_values: tuple[Term, ...]
    """The values that the rules name for it."""

    @property
    def value_sorts(self) -> tuple[str, ...]:
        return self.predicate.sorts[bool(self.about) :]

    @property
    def type(self) -> FactType:
        if not self.value_sorts:
            return "boolean"
        return "number" if self.value_sorts[0] in NUMERIC else "text"


@dataclass(frozen=True)
class OpenGuard:
    guard: Guard
    theory: Theory
    query: Term

    @cached_property
    def entity_columns(self) -> dict[str, str]:
        """For each table whose rows are entities, the column that is named after their sort."""
        predicates = self.theory.predicates.values()
        sorts = {p.sorts[0] for p in predicates if p.sorts} - {p.name for p in predicates}
        tables = self.guard.definition.facts.items()
        return {table: name for table, names in tables for name in names if name in sorts}

    @cached_property
    def inputs(self) -> dict[str, Input]:
        """Each predicate that bears on the query, and that no rule concludes."""
        tested = self.theory.tested_by(self.query)
        return {p.name: self._input(p) for p in self.theory.inputs if p.name in tested}

    def _input(self, predicate: Predicate) -> Input:
        about = next((s for s in predicate.sorts[:1] if s in self.entity_columns.values()), "")
        used = [a for rule in self.theory.rules for a in rule.atoms if name_of(a) == predicate.name]
        values = (value for atom in used for value in arguments(atom)[bool(about) :])
        named = dict.fromkeys(value for value in values if not isinstance(value, Var))
        return Input(predicate, about, tuple(named))


def open_guard(folder: Folder, reasoner: Reasoner, guard: Guard) -> OpenGuard:
    """Raises SpecgenError if its theory is faulty, or a fact has no source or has two."""
    definition = guard.definition
    if bool(definition.rules) == bool(definition.theory):
        raise SpecgenError("bad-guard", "A guard has either `rules` or the name of a `theory`.")
    if definition.theory:
        theory = open_theory(folder, reasoner, definition.theory)
    else:
        theory, problems = read_theory(folder, reasoner, guard.action, definition.rules)
        raise_problems([_in_rules(problem) for problem in problems])
    opened = OpenGuard(guard, theory, _query(reasoner, theory, guard.query))
    raise_problems(list(_source_problems(opened)))
    return opened


def _in_rules(problem: Diagnostic) -> Diagnostic:
    return Diagnostic(problem.code, problem.message, f"line {problem.where} of rules", problem.hint)


def _query(reasoner: Reasoner, theory: Theory, text: str) -> Term:
    query = reasoner.term(text)
    if name_of(query) not in ("perm", "obl"):
        raise SpecgenError("bad-query", f"{text} should be perm(L) or obl(L).", "query")
    reasoner.require("query", query)
    try:
        check_clause(theory, call("rule", "query", "strict", "c", query, []))
    except SpecgenError as error:
        raise SpecgenError.of(error.diagnostic.at(f"the query {text}")) from None
    return query


def _source_problems(opened: OpenGuard) -> Iterator[Diagnostic]:
    definition, inputs = opened.guard.definition, opened.inputs
    sources = [(name, "ask") for name in definition.ask]
    for table, names in definition.facts.items():
        about = opened.entity_columns.get(table, "")
        for name in (name for name in names if name != about):
            sources.append((name, table))
            if name in inputs and inputs[name].about != about:
                rows = f"a row for each {about}" if about else "one row"
                message = f"it has {rows}, so it cannot give {inputs[name].predicate}."
                yield Diagnostic("bad-fact", message, table)
    for name, source in sources:
        if name not in inputs:
            message = f"{name} is not a fact that the rules test."
            yield Diagnostic("unknown-fact", message, source, suggest(name, inputs))
    for name, found in inputs.items():
        count = sum(name == supplied for supplied, _ in sources)
        if count != 1:
            message = f"{name} has {'more than one source' if count else 'no source'}."
            hint = "Give it once: in `facts`, or in `ask` if only the person has it."
            yield Diagnostic("bad-fact", message, hint=hint)
        elif len(found.value_sorts) > 1:
            hint = f"List a column named {found.predicate.sorts[0]} in its table, or split it up."
            message = f"{found.predicate} has more than one value."
            yield Diagnostic("bad-fact", message, hint=hint)
