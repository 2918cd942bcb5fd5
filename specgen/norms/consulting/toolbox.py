"""The agent's tools. The commands, the interview and a model all go through the same eleven."""

import inspect
import threading
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Self, TypeAlias

from pydantic import StrictInt, ValidationError, create_model

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.yaml_files import first_problem
from specgen.norms.consulting.results import Answers, Day, Listing, Message, Pending, Showing
from specgen.norms.consulting.session import Session
from specgen.norms.logic.cases import BLANK, case_names
from specgen.norms.logic.language import name_of, show
from specgen.norms.logic.theory import Predicate, Theory
from specgen.norms.logic.wording import read_back
from specgen.project.approved_theories import Unapproved
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.spec.implementations import Norm
from specgen.spec.tools import norm_definitions
from specgen.text.english import stems

When: TypeAlias = StrictInt | str | None
Scenario: TypeAlias = tuple[str, ...]


class Toolbox:
    """Each tool is a method. What a model is told of it is in templates/norms/tools.yaml."""

    def __init__(
        self, folder: Folder, kept: Path | None = None, approved: Mapping[str, Norm] | None = None
    ) -> None:
        self.session = Session(folder, kept, approved)
        self._turn = threading.Lock()

    def call(self, name: str, arguments: Mapping[str, Any]) -> Record:
        """Checks the arguments. A rejected call raises SpecgenError, with its reason and a hint."""
        names = [tool.name for tool in norm_definitions()]
        if name not in names:
            hint = suggest(name, names)
            raise SpecgenError("unknown-tool", f"There is no tool {name}.", hint=hint)
        method: Callable[..., Record] = getattr(self, name)
        checked = _checked(method, arguments)
        with self._turn:
            return method(**checked)

    def close(self) -> None:
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def list_cases(self) -> Listing:
        entries: dict[str, str] = {}
        for theory in self.session.names():
            try:
                cases = self._cases(self.session.open(theory))
                entries |= {f"{name} (theory {theory})": about for name, about in cases.items()}
            except Unapproved as error:
                entries[f"none (theory {theory})"] = str(error)
        return Listing(title="Cases:" if entries else "There is no theory.", entries=entries)

    def use_theory(self, theory: str) -> Listing:
        chosen = self.session.use(theory)
        return Listing(title=f"Using {chosen.name}. Its cases:", entries=self._cases(chosen))

    def ddl_guide(self) -> Message:
        return Message(text=self.session.templates.render("norms/guide.md"))

    def lookup_vocabulary(self, words: str = "") -> Listing:
        theory = self.session.theory()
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

    def list_entities(self, case: str = BLANK) -> Listing:
        inquiry = self.session.inquiry(case)
        sorts: dict[str, list[str]] = {}
        for sort, name in inquiry.entities:
            sorts.setdefault(sort, []).append(show(name))
        entries = {sort: ", ".join(names) for sort, names in sorts.items()}
        facts = ", ".join(map(show, inquiry.moment.situation.facts)) or "none"
        entries[f"facts on day {inquiry.moment.day}"] = facts
        return Listing(title=f"In {case}:", entries=entries)

    def date_day(self, case: str, date: StrictInt | str) -> Day:
        return self.session.day(case, date)

    def ask_query(
        self, query: str, case: str = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Answers:
        return self.session.inquiry(case, day, scenario).ask(query)

    def pending_questions(
        self, query: str, case: str = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Pending:
        return self.session.inquiry(case, day, scenario).pending(query)

    def what_must_be_shown(
        self, query: str, case: str = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Showing:
        return self.session.inquiry(case, day, scenario).showing(query)

    def record_answer(self, change: str, case: str = BLANK) -> Listing:
        return _in_force(case, self.session.record(case, change))

    def retract_answer(self, change: str, case: str = BLANK) -> Listing:
        return _in_force(case, self.session.retract(case, change))

    def _cases(self, theory: Theory) -> dict[str, str]:
        names = case_names(self.session.folder, theory)
        return {name: self.session.case(theory, name).description for name in names}


def _checked(method: Callable[..., Record], arguments: Mapping[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: (given.annotation, ... if given.default is given.empty else given.default)
        for name, given in inspect.signature(method).parameters.items()
    }
    for name in arguments.keys() - fields.keys():
        message = f"{method.__name__} has no argument {name}."
        raise SpecgenError("bad-argument", message, hint=suggest(name, fields))
    try:
        return dict(create_model("Arguments", __base__=Record, **fields).model_validate(arguments))
    except ValidationError as error:
        raise SpecgenError("bad-argument", first_problem(error)[1]) from None


def _about(theory: Theory, predicate: Predicate) -> str:
    is_askable = predicate.name in map(name_of, theory.askable)
    note = " (askable)" if is_askable else " (event)" if predicate.is_event else ""
    return predicate.reading + note


def _in_force(case: str, answers: list[str]) -> Listing:
    title = f"In force for {case}:" if answers else f"No answer is in force for {case}."
    return Listing(title=title, entries=dict.fromkeys(answers, ""))
