"""`actions:` in domain.yaml: the team's Python functions that change something."""

from typing import Any

from pydantic import model_validator

from specgen.records import Record
from specgen.spec.columns import Identifier
from specgen.spec.operations import Ownership
from specgen.spec.value_types import ValueType


class ArgumentSettings(Record):
    type: ValueType = "text"
    means: str = ""
    choices: list[str | int] = []
    minimum: int | float | None = None
    maximum: int | float | None = None
    required: bool = True

    @model_validator(mode="before")
    @classmethod
    def _from_short_form(cls, given: Any) -> Any:
        return {"type": given} if isinstance(given, str) else given


class ActionSettings(Record):
    means: str = ""
    """Its effect, in a sentence."""
    arguments: dict[Identifier, ArgumentSettings] | None = None
    """With none, they are read from the function of this name in tools/."""
    returns: dict[Identifier, ValueType] = {}
    summary: str = ""
    """What a person is asked to confirm, with `{name}` for an argument's value."""
    ownership: list[Ownership] = []

    @model_validator(mode="before")
    @classmethod
    def _from_short_forms(cls, given: Any) -> Any:
        if given is None or isinstance(given, str):
            return {"means": given or ""}
        if isinstance(given, dict) and isinstance(given.get("ownership"), dict):
            return given | {"ownership": [given["ownership"]]}
        return given
