"""The results of the tools. Programs read their fields, and people read their `str`."""

from typing import TypeAlias

from specgen.norms.logic.defects import Defect
from specgen.norms.logic.proof import Truth
from specgen.norms.logic.theory import Provision
from specgen.records import Record
from specgen.text.english import counted


class Message(Record):
    text: str

    def __str__(self) -> str:
        return self.text


class Listing(Record):
    """A list of names, each with a short description."""

    title: str
    entries: dict[str, str]

    def __str__(self) -> str:
        lines = [f"  {name}: {about}".removesuffix(": ") for name, about in self.entries.items()]
        return "\n".join([self.title, *lines])


class Day(Record):
    day: int
    date: str

    def __str__(self) -> str:
        return f"{self.date} is day {self.day}."


class Question(Record):
    fact: str
    text: str
    yes: str
    """The change that a yes records. Any '?' in it is to be replaced by a number."""
    no: str

    def __str__(self) -> str:
        return f"{self.text}\n  yes: {self.yes}\n  no: {self.no}"


class Answer(Record):
    query: str
    claim: str
    value: Truth
    permission: str | None
    """For a permission that holds: strong or weak."""
    explanation: list[str]
    provisions: list[Provision]
    questions: list[Question]
    defects: list[Defect]

    def __str__(self) -> str:
        strength = f" ({self.permission} permission)" if self.permission else ""
        lines = [f"{self.query}: {self.value}{strength}"]
        lines += [f"  {line}" for line in self.explanation]
        lines += [f"  Defect of the theory: {defect.message}" for defect in self.defects]
        lines += [f"  To settle: {question.text}" for question in self.questions]
        return "\n".join([*lines, *(f"  > {provision}" for provision in self.provisions)])


class InCase(Record):
    theory: str
    case: str
    day: int
    changes: list[str]
    """The recorded answers and the what-if changes that were in force."""

    @property
    def heading(self) -> str:
        changes = f", with {', '.join(self.changes)}" if self.changes else ""
        return f"In {self.case}, on day {self.day}{changes}:"


class Answers(InCase):
    answers: list[Answer]

    def __str__(self) -> str:
        return "\n".join([self.heading, *map(str, self.answers)])


class Pending(InCase):
    questions: list[Question]
    defects: list[Defect]

    def __str__(self) -> str:
        lines = [*map(str, self.questions)] or ["There is nothing to ask."]
        lines += [f"Defect of the theory: {defect.message}" for defect in self.defects]
        return "\n".join([self.heading, *lines])


class Showing(InCase):
    answer: Answer
    sets: list[list[str]]
    readings: dict[str, str]
    method: str
    complete: bool
    can_matter: list[str]
    needs_value: list[str]

    def __str__(self) -> str:
        if self.answer.value != "undefined":
            verdict = "Nothing more" if self.answer.value == "true" else "No unknown fact can be"
            ending = " must be shown." if self.answer.value == "true" else " shown to make it true."
            return f"{self.heading}\n{verdict}{ending}\n{self.answer}"
        count = counted(len(self.sets), "way") + ("" if self.complete else ", of more,")
        lines = [self.heading, f"{count} to show that {self.answer.claim}"]
        for number, literals in enumerate(self.sets, 1):
            for place, literal in enumerate(literals):
                lines.append(f"{f'{number}.' if place == 0 else '':>4} {self.readings[literal]}")
        lines += [
            f"There may be others once this is known: {self.readings[v]}" for v in self.needs_value
        ]
        lines += [f"Defect of the theory: {defect.message}" for defect in self.answer.defects]
        return "\n".join(lines)


Evidence: TypeAlias = Answers | Pending | Showing
