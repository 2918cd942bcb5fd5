"""One person's consultation: the theory in use, and the answers that they have given."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import timedelta
from pathlib import Path
from typing import Self

from specgen.diagnostics import SpecgenError, suggest
from specgen.files.text_files import write_atomically
from specgen.files.yaml_files import dump_yaml
from specgen.norms.consulting.inquiry import Inquiry
from specgen.norms.consulting.results import Day
from specgen.norms.logic.cases import Case, day_number, open_case
from specgen.norms.logic.language import atom_of, show
from specgen.norms.logic.reasoner import Reasoner
from specgen.norms.logic.saved_records import read_saved
from specgen.norms.logic.theory import Theory
from specgen.norms.logic.theory_files import (
    open_approved,
    open_theory,
    theory_names,
    unknown_theory,
)
from specgen.norms.logic.timeline import displaces
from specgen.project.approved_theories import unapproved
from specgen.project.folder import Folder
from specgen.project.templates import Templates
from specgen.records import Record
from specgen.spec.implementations import Norm
from specgen.spec.terms import Compound

FORMAT = 1


class State(Record):
    format: int = FORMAT
    theory: str = ""
    answers: dict[str, list[str]] = {}
    """The recorded changes, keyed by `theory/case`."""


class Session:
    """Theories and cases are read at each call, so an edit takes effect at once.

    With `file`, the state is saved there. With `approved`, only those theories can be opened, and
    only if they are unchanged since their approval.
    """

    def __init__(
        self, folder: Folder, file: Path | None = None, approved: Mapping[str, Norm] | None = None
    ) -> None:
        self.folder, self._file, self._approved = folder, file, approved
        self.reasoner = Reasoner(folder.settings.limits.seconds)
        self.templates = Templates(folder.templates)
        self.state = read_saved(file, State) if file and file.exists() else State()

    def names(self) -> list[str]:
        return theory_names(self.folder) if self._approved is None else list(self._approved)

    def open(self, name: str) -> Theory:
        if self._approved is None:
            return open_theory(self.folder, self.reasoner, name)
        if name in self._approved:
            return open_approved(self.folder, self.reasoner, self._approved[name])
        if name in theory_names(self.folder):
            raise unapproved(self.folder.root, name)
        raise unknown_theory(name, self.names())

    def use(self, name: str) -> Theory:
        theory = self.open(name)
        self._save(self.state.but(theory=name))
        return theory

    def theory(self) -> Theory:
        names = self.names()
        if self.state.theory in names or len(names) == 1:
            return self.open(names[0] if len(names) == 1 else self.state.theory)
        if not names:
            hint = "A theory is a .pl file in the domain's norms/ folder."
            raise SpecgenError("no-theory", "This domain has no theory.", hint=hint)
        hint = f"Use one of: {', '.join(names)}."
        raise SpecgenError("no-theory", "No theory is in use.", hint=hint)

    def case(self, theory: Theory, name: str) -> Case:
        return open_case(self.folder, self.reasoner, theory, name)

    def inquiry(
        self, case: str, day: int | str | None = None, scenario: Sequence[str] = ()
    ) -> Inquiry:
        theory = self.theory()
        bare = Inquiry(self.reasoner, theory, self.case(theory, case))
        changes = []
        for text in self.state.answers.get(f"{theory.name}/{case}", []):
            try:
                changes.append(bare.change(text))
            except SpecgenError as error:
                where = f"the recorded answer {text}, which can be retracted"
                raise SpecgenError.of(error.diagnostic.at(where)) from None
        changes += map(bare.change, scenario)
        number = None if day is None or day == "" else day_number(day, bare.case.start)
        return replace(bare, changes=changes, day=number)

    def day(self, case: str, when: int | str) -> Day:
        start = self.case(self.theory(), case).start
        if start is None:
            raise SpecgenError("no-start", f"{case} has no date for its day 0.")
        number = day_number(when, start)
        try:
            return Day(day=number, date=(start + timedelta(number)).isoformat())
        except OverflowError:
            raise SpecgenError("bad-date", f"Day {number} is outside the calendar.") from None

    def record(self, case: str, text: str) -> list[str]:
        """Record an answer, replacing any earlier one to the same question."""
        inquiry = self.inquiry(case)
        theory, change = inquiry.theory, inquiry.change(text)
        predicate = theory.predicate(atom_of(change.literal))
        if predicate not in theory.inputs:
            message = f"{predicate.name} is for the rules to conclude, and cannot be recorded."
            raise SpecgenError("not-askable", message, hint="A what-if can suppose it.")
        if not change.adds:
            hint = f"Write add(L) for yes, and add(~L) for no. {change} is for a what-if."
            raise SpecgenError("bad-change", "An answer adds a fact.", hint=hint)
        kept = [c for c in inquiry.changes if not displaces(theory, change.literal, c.literal)]
        return self._set_answers(f"{theory.name}/{case}", [*map(str, kept), str(change)])

    def retract(self, case: str, text: str) -> list[str]:
        """Take back an answer, which is named by its change or by its fact."""
        theory = self.theory()
        key = f"{theory.name}/{self.case(theory, case).name}"
        recorded = self.state.answers.get(key, [])
        kept = [answer for answer in recorded if self._fact_of(answer) != self._fact_of(text)]
        if kept == recorded:
            hint = suggest(text, recorded) or "Nothing is recorded."
            raise SpecgenError("not-recorded", f"{text} is not a recorded answer.", hint=hint)
        return self._set_answers(key, kept)

    def stop_saving(self) -> None:
        """Keep later answers in memory only."""
        self._file = None

    def close(self) -> None:
        self.reasoner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _fact_of(self, text: str) -> str:
        term = self.reasoner.term(text)
        is_change = isinstance(term, Compound) and term.name == "add"
        return show(atom_of(term.args[0] if isinstance(term, Compound) and is_change else term))

    def _set_answers(self, key: str, answers: list[str]) -> list[str]:
        self._save(self.state.but(answers=self.state.answers | {key: answers}))
        return answers

    def _save(self, state: State) -> None:
        if self._file:
            self.folder.make_state()
            write_atomically(self._file, dump_yaml(state.model_dump()))
        self.state = state
