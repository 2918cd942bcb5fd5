"""Something that `check` or `diff` found, with the components and questions that it touches."""

from collections.abc import Iterable
from typing import Any, Self

from specgen.records import Record
from specgen.spec.components import Controller, Model
from specgen.spec.questions import Question
from specgen.spec.spec import Spec
from specgen.spec.symbols import symbols
from specgen.text.english import counted

_QUESTIONS_SHOWN = 10


class AffectedQuestion(Record):
    id: str
    text: str


class Finding(Record):
    code: str
    message: str
    components: list[str] = []
    questions: list[AffectedQuestion] = []

    @classmethod
    def on_questions(cls, questions: Iterable[Question], **fields: Any) -> Self:
        return cls(questions=[AffectedQuestion(id=q.id, text=q.text) for q in questions], **fields)

    @classmethod
    def on_component(cls, spec: Spec, name: str, **fields: Any) -> Self:
        """It touches the component, the controllers built on it, and their questions."""
        names = _with_callers(spec, {name})
        return cls.on_questions(
            _users(spec, names), components=[name, *sorted(names - {name})], **fields
        )

    @classmethod
    def on_column(cls, spec: Spec, model: Model, column: str, **fields: Any) -> Self:
        """It touches only what names the column, among all that reads the table."""
        # A join may put a table's name, or a side's, before the column's.
        spellings = {f"{prefix}{column}" for prefix in ("", f"{model.table}_", "left_", "right_")}

        def named(text: str) -> bool:
            return not spellings.isdisjoint(symbols([text]))

        def reads(controller: Controller) -> bool:
            tables = [p for p in controller.inputs if p.table == model.table]
            if any(needed.name == column for p in tables for needed in p.columns):
                return True
            return bool((tables or model.name in controller.uses) and named(controller.clause))

        names = _with_callers(spec, {c.name for c in spec.controllers if reads(c)})
        questions = [
            question
            for question in spec.questions
            if names.intersection(question.uses)
            or (model.name in question.uses and any(map(named, question.plan)))
        ]
        return cls.on_questions(questions, components=[model.name, *sorted(names)], **fields)

    def __str__(self) -> str:
        lines = [self.message]
        if self.components:
            lines.append(f"  Components: {', '.join(self.components)}")
        lines += [f"  Question: {question.text}" for question in self.questions[:_QUESTIONS_SHOWN]]
        if (more := len(self.questions) - _QUESTIONS_SHOWN) > 0:
            lines.append(f"  ... and {counted(more, 'more question')}")
        return "\n".join(lines)


def _with_callers(spec: Spec, names: set[str]) -> set[str]:
    tables = {model.table for model in spec.models if model.name in names}
    callers = {
        controller.name
        for controller in spec.controllers
        if names.intersection(controller.uses) or any(p.table in tables for p in controller.inputs)
    }
    return names if callers <= names else _with_callers(spec, names | callers)


def _users(spec: Spec, names: set[str]) -> list[Question]:
    return [question for question in spec.questions if names.intersection(question.uses)]
