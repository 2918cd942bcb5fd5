"""A task: an approved plan, with its question's values as typed parameters."""

from typing import Any

from specgen.records import Record
from specgen.spec.columns import Identifier


class TaskParameter(Record):
    name: Identifier
    value: int | float | str
    """The constant of the approved plan that an argument replaces."""
    accepts: dict[str, Any]
    """A JSON Schema, with the parameter's description."""
    columns: list[str] = []
    """Each `table.column` of which it is a value."""


class Task(Record):
    """Each build derives the tasks afresh, so that none holds a plan of its own."""

    name: Identifier
    question: str
    """The id of the seed whose plan it runs."""
    wording: str
    """That seed, with `{name}` in the place of each value."""
    parameters: list[TaskParameter] = []

    @property
    def signature(self) -> str:
        return f"{self.name}({', '.join(parameter.name for parameter in self.parameters)})"
