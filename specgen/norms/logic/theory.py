"""A theory: its rules, its vocabulary, and the provisions that it quotes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.logic.language import (
    NUMERIC,
    arguments,
    atom_from,
    atom_of,
    atoms,
    name_of,
    show,
)
from specgen.norms.logic.source import Paragraph, Source
from specgen.project.approved_theories import theory_digest
from specgen.records import Record
from specgen.spec.terms import Compound, Term, Var, write

Signature: TypeAlias = tuple[str, int]
TODAY = "today"
ANY = "any"


def signature(atom: Term) -> Signature:
    return name_of(atom), len(arguments(atom))


@dataclass(frozen=True)
class Predicate:
    name: str
    sorts: tuple[str, ...]
    reading: str
    """A sentence, with {1} for the first argument."""

    @property
    def pattern(self) -> Term:
        return atom_from(self.name, *[Var("_")] * len(self.sorts))

    @property
    def is_event(self) -> bool:
        return self.sorts[-1:] == ("day",) and self.name != TODAY

    @property
    def has_number(self) -> bool:
        return any(sort in NUMERIC for sort in self.sorts)

    def __str__(self) -> str:
        return write(atom_from(self.name, *self.sorts))


@dataclass(frozen=True)
class Rule:
    id: str
    kind: str
    mode: str
    head: Term
    body: tuple[Term, ...]

    @property
    def atoms(self) -> list[Term]:
        return [atom for part in (self.head, *self.body) for atom in atoms(part)]

    def __str__(self) -> str:
        body = ", ".join(map(show, self.body))
        return f"rule({self.id}, {self.kind}, {self.mode}, {show(self.head)}, [{body}])."


class Provision(Record):
    citation: str
    quotation: str
    link: str
    """The official text's URL, or else the line in docs/."""

    def __str__(self) -> str:
        return f"{self.citation}: “{self.quotation}” ({self.link})"


@dataclass(frozen=True)
class Theory:
    name: str
    text: str
    clauses: Sequence[tuple[int, Term]]
    source: Source | None = None
    quotes: dict[str, list[tuple[Paragraph, str]]] = field(default_factory=dict)
    """Each rule's quotations. The first is from the paragraph that the rule encodes."""

    def parts(self, name: str) -> Iterator[tuple[int, tuple[Term, ...]]]:
        """The line and the arguments of each clause of one kind."""
        for line, clause in self.clauses:
            if isinstance(clause, Compound) and clause.name == name:
                yield line, clause.args

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule_from(parts) for _, parts in self.parts("rule")]

    @cached_property
    def priorities(self) -> list[tuple[str, str]]:
        return [(show(winner), show(loser)) for _, (winner, loser) in self.parts("sup")]

    @cached_property
    def askable(self) -> list[Term]:
        return [atom for _, (atom,) in self.parts("askable")]

    @cached_property
    def authors(self) -> set[str]:
        """The models that translated it."""
        return {str(name) for _, (name,) in self.parts("translated_by")}

    @cached_property
    def predicates(self) -> dict[Signature, Predicate]:
        """The declared predicates. If there are none, they are inferred from the clauses."""
        declared = {
            signature(atom): Predicate(
                name_of(atom), tuple(map(name_of, arguments(atom))), str(says)
            )
            for _, (atom, says) in self.parts("predicate")
        }
        used = [signature(atom) for _, clause in self.clauses for atom in atoms_in(clause)]
        return declared or {(name, n): Predicate(name, (ANY,) * n, "") for name, n in used}

    @cached_property
    def inputs(self) -> list[Predicate]:
        """The predicates that a case supplies: the askable ones, and those no rule concludes."""
        concluded = {signature(atom_of(rule.head)) for rule in self.rules if rule.mode == "c"}
        concluded -= set(map(signature, self.askable))
        return [found for key, found in self.predicates.items() if key not in concluded]

    @property
    def digest(self) -> str:
        return theory_digest(self.text, self.source.text if self.source else "")

    @property
    def required_source(self) -> Source:
        """The source. Raises SpecgenError if the theory names none."""
        if not self.source:
            hint = 'Add source("FILE", "TITLE"), and a quote for each rule.'
            raise SpecgenError("no-source", f"{self.name} names no source.", hint=hint)
        return self.source

    def predicate(self, atom: Term) -> Predicate:
        """Find an atom's predicate, and check the atom's arity and numeric arguments."""
        name, _ = key = signature(atom)
        if key not in self.predicates:
            same_name = [str(found) for found in self.predicates.values() if found.name == name]
            if same_name:
                message = f"{show(atom)} has the wrong number of arguments."
                raise SpecgenError("arity", message, hint=f"It is {same_name[0]}.")
            hint = suggest(name, (found.name for found in self.predicates.values()))
            raise SpecgenError("unknown-predicate", f"There is no predicate {name}.", hint=hint)
        predicate = self.predicates[key]
        for sort, argument in zip(predicate.sorts, arguments(atom), strict=True):
            if sort in NUMERIC and type(argument) not in (int, float, Var) and argument != "?":
                message = f"{show(argument)} in {show(atom)} is not a number."
                raise SpecgenError("not-a-number", message, hint=f"It is {predicate}.")
        return predicate

    def tested_by(self, query: Term) -> set[str]:
        """The names of the predicates whose facts can bear on a query."""
        conditions = [query, *(c for rule in self.rules_behind(query) for c in rule.body)]
        # A duty or a permission comes from rules alone, so no fact is needed for it.
        plain = (c for c in conditions if name_of(atom_of(c)) not in ("obl", "perm"))
        return {name_of(atom) for condition in plain for atom in atoms(condition)}

    def rules_behind(self, query: Term) -> list[Rule]:
        """The rules that can bear on a query."""
        reached = {name_of(atom) for atom in atoms(query)}
        while True:
            bearing = [rule for rule in self.rules if name_of(atom_of(rule.head)) in reached]
            named = {name_of(atom) for rule in bearing for atom in rule.atoms}
            if named <= reached:
                return bearing
            reached |= named

    def provisions(self, rule: str) -> list[Provision]:
        if not self.source:
            return []
        return [
            Provision(
                citation=self.source.cite(paragraph),
                quotation=" ".join(quotation.split()),
                link=self.source.url or f"docs/{self.source.file}#L{paragraph.line}",
            )
            for paragraph, quotation in self.quotes.get(rule, [])
        ]

    def cite(self, rule: str) -> str:
        labels = list(dict.fromkeys(paragraph.label for paragraph, _ in self.quotes.get(rule, [])))
        if not labels:
            return f"rule {rule}"
        return ", ".join([self.provisions(rule)[0].citation, *labels[1:]])

    def rules_of(self, paragraph: Paragraph) -> list[Rule]:
        return [
            r for r in self.rules if r.id in self.quotes and self.quotes[r.id][0][0] == paragraph
        ]


def rule_from(parts: Sequence[Term]) -> Rule:
    name, kind, mode, head, body = parts
    assert isinstance(body, list)
    return Rule(show(name), str(kind), str(mode), head, tuple(body))


def atoms_in(clause: Term) -> list[Term]:
    match clause:
        case Compound("rule", parts):
            return rule_from(parts).atoms
        case Compound("fact" | "askable" | "initiates" | "terminates", parts):
            return [atom_of(part) for part in parts]
        case Compound("controller", (_, query)):
            return list(atoms(query))
    return []
