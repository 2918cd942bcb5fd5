"""The tools of a theory, which the commands, the interview, a model and other agents all call.

templates/norms/tools.yaml has their descriptions, arguments and defaults.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.consulting.results import Answers, Day, Listing, Message, Pending, Showing
from specgen.norms.consulting.session import Session
from specgen.norms.logic.cases import case_names
from specgen.norms.logic.language import name_of, show
from specgen.norms.logic.theory import Predicate, Theory
from specgen.norms.logic.wording import read_back
from specgen.project.approved_theories import Unapproved
from specgen.records import Record
from specgen.spec.tools import find_tool, norm_definitions
from specgen.text.english import stems

When: TypeAlias = int | str | None


def run_tool(session: Session, name: str, arguments: Mapping[str, Any]) -> Record:
    """Check and run one call. A rejected call raises SpecgenError."""
    checked = find_tool(norm_definitions(), name).checked(arguments)
    return FUNCTIONS[name](session, **checked)


def list_cases(session: Session) -> Listing:
    entries: dict[str, str] = {}
    for theory in session.names():
        try:
            cases = _cases(session, session.open(theory))
            entries |= {f"{name} (theory {theory})": about for name, about in cases.items()}
        except Unapproved as error:
            entries[f"none (theory {theory})"] = str(error)
    return Listing(title="Cases:" if entries else "There is no theory.", entries=entries)


def use_theory(session: Session, theory: str) -> Listing:
    chosen = session.use(theory)
    return Listing(title=f"Using {chosen.name}. Its cases:", entries=_cases(session, chosen))


def ddl_guide(session: Session) -> Message:
    return Message(text=session.templates.render("norms/guide.md"))


def lookup_vocabulary(session: Session, words: str) -> Listing:
    theory = session.theory()
    wanted = set(stems(words))
    overlap = {
        found: len(wanted & set(stems(f"{found.name} {found.reading}")))
        + 100 * (found.name == words.strip())
        for found in theory.predicates.values()
    }
    best = max(overlap.values(), default=0)
    if wanted and not best:
        hint = suggest(words, (found.name for found in overlap))
        raise SpecgenError("unknown-predicate", f"No predicate matches {words!r}.", hint=hint)
    matches = [found for found, score in overlap.items() if score == best]
    entries = {str(found): _about(theory, found) for found in matches}
    names = {found.name for found in matches} if wanted else set()
    for rule in (r for r in theory.rules if names & set(map(name_of, r.atoms))):
        entries[f"{rule.id}, {theory.cite(rule.id)}"] = read_back(theory, rule)
    return Listing(title=f"In {theory.name}:", entries=entries)


def list_entities(session: Session, case: str) -> Listing:
    inquiry = session.inquiry(case)
    sorts: dict[str, list[str]] = {}
    for sort, name in inquiry.entities:
        sorts.setdefault(sort, []).append(show(name))
    entries = {sort: ", ".join(names) for sort, names in sorts.items()}
    facts = ", ".join(map(show, inquiry.moment.situation.facts)) or "none"
    entries[f"facts on day {inquiry.moment.day}"] = facts
    return Listing(title=f"In {case}:", entries=entries)


def date_day(session: Session, case: str, date: int | str) -> Day:
    return session.day(case, date)


def ask_query(session: Session, query: str, case: str, day: When, scenario: list[str]) -> Answers:
    return session.inquiry(case, day, scenario).ask(query)


def pending_questions(
    session: Session, query: str, case: str, day: When, scenario: list[str]
) -> Pending:
    return session.inquiry(case, day, scenario).pending(query)


def what_must_be_shown(
    session: Session, query: str, case: str, day: When, scenario: list[str]
) -> Showing:
    return session.inquiry(case, day, scenario).showing(query)


def record_answer(session: Session, change: str, case: str) -> Listing:
    return _in_force(case, session.record(case, change))


def retract_answer(session: Session, change: str, case: str) -> Listing:
    return _in_force(case, session.retract(case, change))


def _cases(session: Session, theory: Theory) -> dict[str, str]:
    names = case_names(session.folder, theory)
    return {name: session.case(theory, name).description for name in names}


def _about(theory: Theory, predicate: Predicate) -> str:
    is_askable = predicate.name in map(name_of, theory.askable)
    note = " (askable)" if is_askable else " (event)" if predicate.is_event else ""
    return predicate.reading + note


def _in_force(case: str, answers: list[str]) -> Listing:
    title = f"In force for {case}:" if answers else f"No answer is in force for {case}."
    return Listing(title=title, entries=dict.fromkeys(answers, ""))


_TOOLS: tuple[Callable[..., Record], ...] = (
    list_cases,
    use_theory,
    ddl_guide,
    lookup_vocabulary,
    list_entities,
    date_day,
    ask_query,
    pending_questions,
    what_must_be_shown,
    record_answer,
    retract_answer,
)
FUNCTIONS = {function.__name__: function for function in _TOOLS}
