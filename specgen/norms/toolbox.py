"""The agent's tools. The commands, the interview and a model all go through the same eleven."""

import inspect
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, StrictInt, ValidationError, create_model

from specgen.diagnostics import SpecgenError, suggest
from specgen.norms.cases import BLANK, case_names
from specgen.norms.language import name_of, show
from specgen.norms.loading import theory_names
from specgen.norms.results import Answers, Day, Listing, Message, Pending, Showing
from specgen.norms.session import Session
from specgen.norms.theory import Predicate, Theory
from specgen.norms.wording import read_back
from specgen.spec.english import stems
from specgen.spec.folder import Folder
from specgen.spec.names import camel_case
from specgen.spec.types import Record
from specgen.spec.yaml_files import first_problem

CaseName = Annotated[str, Field(description=f"A case. In {BLANK}, nothing is known.")]
Query = Annotated[
    str, Field(description="L, ~L, obl(L) or perm(L). A variable asks for each entity.")
]
When = Annotated[
    StrictInt | str | None, Field(description="A day's number or date. By default, the case's own.")
]
Scenario = Annotated[
    tuple[str, ...], Field(description="What-if changes for this call: add(L), add(~L), remove(L).")
]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Record]
    call: Callable[[Mapping[str, Any]], Record]
    """Checks the arguments. A rejected call raises SpecgenError, with the reason and a hint."""


class Toolbox:
    """Each tool is a method, whose docstring and annotations are what a model is told of it."""

    def __init__(self, folder: Folder, kept: Path | None = None) -> None:
        self.session = Session(folder, kept)
        self._turn = threading.Lock()
        methods: list[Callable[..., Record]] = [
            self.list_cases,
            self.use_theory,
            self.ddl_guide,
            self.lookup_vocabulary,
            self.list_entities,
            self.date_day,
            self.ask_query,
            self.pending_questions,
            self.what_must_be_shown,
            self.record_answer,
            self.retract_answer,
        ]
        self.tools = [self._tool(method) for method in methods]

    def call(self, name: str, arguments: Mapping[str, Any]) -> Record:
        tools = {tool.name: tool for tool in self.tools}
        if name not in tools:
            raise SpecgenError(
                "unknown-tool", f"There is no tool {name}.", hint=suggest(name, tools)
            )
        return tools[name].call(arguments)

    def close(self) -> None:
        self.session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def list_cases(self) -> Listing:
        """List the theories of norms, and the cases of each."""
        entries = {}
        for theory in map(self.session.open, theory_names(self.session.folder)):
            for name, about in self._cases(theory).items():
                entries[f"{name} (theory {theory.name})"] = about
        return Listing(title="Cases:" if entries else "There is no theory.", entries=entries)

    def use_theory(self, theory: str) -> Listing:
        """Choose the theory that later calls are about. With only one, there is no need."""
        chosen = self.session.use(theory)
        return Listing(title=f"Using {chosen.name}. Its cases:", entries=self._cases(chosen))

    def ddl_guide(self) -> Message:
        """The terms of the logic, how conflicts are settled, and worked examples. Read it once."""
        return Message(text=self.session.templates.render("norms/guide.md"))

    def lookup_vocabulary(
        self,
        words: Annotated[str, Field(description="A name or some words. Empty lists all.")] = "",
    ) -> Listing:
        """Find predicates with their readings in English, and the rules that use them."""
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

    def list_entities(self, case: CaseName = BLANK) -> Listing:
        """List a case's entities by sort, and the facts that hold on its day."""
        inquiry = self.session.inquiry(case)
        sorts: dict[str, list[str]] = {}
        for sort, name in inquiry.entities:
            sorts.setdefault(sort, []).append(show(name))
        entries = {sort: ", ".join(names) for sort, names in sorts.items()}
        facts = ", ".join(map(show, inquiry.moment.situation.facts)) or "none"
        entries[f"facts on day {inquiry.moment.day}"] = facts
        return Listing(title=f"In {case}:", entries=entries)

    def date_day(
        self,
        case: CaseName,
        date: Annotated[StrictInt | str, Field(description="YYYY-MM-DD, or a day's number.")],
    ) -> Day:
        """Convert between a date and the number of that day in a case."""
        return self.session.day(case, date)

    def ask_query(
        self, query: Query, case: CaseName = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Answers:
        """Answer true, false or undefined, with the reasons and the provisions quoted."""
        return self.session.inquiry(case, day, scenario).ask(query)

    def pending_questions(
        self, query: Query, case: CaseName = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Pending:
        """List the unknown facts that an undefined answer needs, with what a yes or no records."""
        return self.session.inquiry(case, day, scenario).pending(query)

    def what_must_be_shown(
        self, query: Query, case: CaseName = BLANK, day: When = None, scenario: Scenario = ()
    ) -> Showing:
        """Find the minimal sets of unknown facts that would make a query true."""
        return self.session.inquiry(case, day, scenario).showing(query)

    def record_answer(
        self,
        change: Annotated[str, Field(description="add(L) for yes, or add(~L) for no.")],
        case: CaseName = BLANK,
    ) -> Listing:
        """Record a fact that the person has stated. It stays in force until it is retracted."""
        return _in_force(case, self.session.record(case, change))

    def retract_answer(
        self,
        change: Annotated[str, Field(description="A recorded change, or its fact.")],
        case: CaseName = BLANK,
    ) -> Listing:
        """Take back a recorded answer."""
        return _in_force(case, self.session.retract(case, change))

    def _cases(self, theory: Theory) -> dict[str, str]:
        names = case_names(self.session.folder, theory)
        return {name: self.session.case(theory, name).description for name in names}

    def _tool(self, method: Callable[..., Record]) -> Tool:
        fields: dict[str, Any] = {
            name: (given.annotation, ... if given.default is given.empty else given.default)
            for name, given in inspect.signature(method).parameters.items()
        }
        shape = create_model(camel_case(method.__name__), __base__=Record, **fields)

        def call(arguments: Mapping[str, Any]) -> Record:
            for name in arguments.keys() - fields.keys():
                message = f"{method.__name__} has no argument {name}."
                raise SpecgenError("bad-argument", message, hint=suggest(name, fields))
            try:
                checked = shape.model_validate(arguments)
            except ValidationError as error:
                raise SpecgenError("bad-argument", first_problem(error)[1]) from None
            with self._turn:
                return method(**dict(checked))

        return Tool(method.__name__, inspect.getdoc(method) or "", shape, call)


def _about(theory: Theory, predicate: Predicate) -> str:
    is_askable = predicate.name in map(name_of, theory.askable)
    note = " (askable)" if is_askable else " (event)" if predicate.is_event else ""
    return predicate.reading + note


def _in_force(case: str, answers: list[str]) -> Listing:
    title = f"In force for {case}:" if answers else f"No answer is in force for {case}."
    return Listing(title=title, entries=dict.fromkeys(answers, ""))
