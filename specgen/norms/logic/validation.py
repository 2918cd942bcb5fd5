"""Reading a theory's text, and checking it against its vocabulary and its source."""

import re
from collections.abc import Iterator
from dataclasses import replace

from specgen.diagnostics import Diagnostic, SpecgenError, suggest
from specgen.norms.logic.language import NUMERIC, arguments, is_comparison, show
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.source import Paragraph, Source
from specgen.norms.logic.theory import ANY, Theory, atoms_in, signature
from specgen.project.folder import Folder
from specgen.spec.terms import Compound, Term, Var, variables, walk


def read_theory(
    folder: Folder, reasoner: Reasoner, name: str, text: str
) -> tuple[Theory, list[Diagnostic]]:
    """Return the theory and its problems, by line number. With any problem, it is unusable."""
    if problems := reasoner.load(text):
        return Theory(name, text, []), problems
    theory, problems = _with_quotes(folder, Theory(name, text, reasoner.read(text)))
    problems += _vocabulary_problems(theory)
    for line, clause in theory.clauses:
        try:
            check_clause(theory, clause)
        except SpecgenError as error:
            problems.append(error.diagnostic.at(str(line)))
    return theory, sorted(problems, key=lambda problem: int(problem.where))


def _with_quotes(folder: Folder, theory: Theory) -> tuple[Theory, list[Diagnostic]]:
    sources, quoted = list(theory.parts("source")), list(theory.parts("quote"))
    if len(sources) > 1:
        return theory, [Diagnostic("bad-clause", "a theory has one source.", str(sources[1][0]))]
    if not sources:
        message = 'a quotation needs a source("FILE", "TITLE") clause.'
        return theory, [Diagnostic("no-source", message, str(line)) for line, _ in quoted[:1]]
    line, parts = sources[0]
    try:
        source = Source.open(folder, *map(str, parts))
    except SpecgenError as error:
        return theory, [replace(error.diagnostic, where=str(line))]
    problems, ids = [], [rule.id for rule in theory.rules]
    quotes: dict[str, list[tuple[Paragraph, str]]] = {}
    for line, (name, words) in quoted:
        try:
            if show(name) not in ids:
                message = f"there is no rule {show(name)}."
                raise SpecgenError("unknown-rule", message, hint=suggest(show(name), ids))
            quotes.setdefault(show(name), []).append((source.locate(str(words)), str(words)))
        except SpecgenError as error:
            problems.append(error.diagnostic.at(str(line)))
    for line, (name, *_) in theory.parts("rule"):
        if show(name) not in quotes:
            hint = f'Add quote({show(name)}, "...") with the words that it encodes.'
            problems.append(Diagnostic("unquoted", "this rule quotes nothing.", str(line), hint))
    return replace(theory, source=source, quotes=quotes), problems


def _vocabulary_problems(theory: Theory) -> Iterator[Diagnostic]:
    seen = set()
    for line, (atom, reading) in theory.parts("predicate"):
        name, arity = signature(atom)
        if name in seen:
            yield Diagnostic("twin-predicate", f"{name} is declared twice.", str(line))
        seen.add(name)
        places = {str(place) for place in range(1, arity + 1)}
        if set(re.findall(r"\{(\w*)\}", str(reading))) != places:
            slots = ", ".join(f"{{{place}}}" for place in sorted(places)) or "no {1}"
            yield Diagnostic(
                "bad-reading", f"the reading of {name} should have {slots}.", str(line)
            )


def check_clause(theory: Theory, clause: Term) -> None:
    """Refuse an undeclared predicate, a variable of two sorts, and a misplaced event."""
    sorts: dict[Term, str] = {}
    for atom in atoms_in(clause):
        for sort, argument in zip(theory.predicate(atom).sorts, arguments(atom), strict=True):
            kind = "number" if sort in NUMERIC else sort
            is_named = isinstance(argument, Var) and argument != Var("_")
            if is_named and sorts.setdefault(argument, kind) != kind:
                message = f"{show(argument)} is of the sort {sorts[argument]}, and also of {sort}."
                raise SpecgenError("mixed-sorts", message)
    match clause:
        case Compound("initiates" | "terminates", (event, state)):
            if not theory.predicate(event).is_event:
                hint = "An event's last argument has the sort day."
                raise SpecgenError("not-an-event", f"{show(event)} is not an event.", hint=hint)
            if not set(variables(state)) <= set(variables(event)) - {Var("_")}:
                message = f"{show(state)} has a variable that the event lacks."
                raise SpecgenError("loose-variable", message)
        case Compound("rule", (*_, list(body))):
            for comparison in filter(is_comparison, body):
                _check_order(comparison, sorts)


def _check_order(comparison: Compound, sorts: dict[Term, str]) -> None:
    if comparison.name in ("=", "\\="):
        return
    for part in walk(comparison):
        is_entity = isinstance(part, Var) and sorts[part] not in ("number", ANY)
        if is_entity or isinstance(part, str):
            message = f"{show(part)} in {show(comparison)} is not a number."
            raise SpecgenError("not-a-number", message)
