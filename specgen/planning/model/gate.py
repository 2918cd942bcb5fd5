"""The model planner: the same guess-and-check search, with a model as its oracle.

Every prompt of a build or a question leaves through `consult`, which masks hidden values.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError, model_validator

from specgen.llm.client import CutShort, ModelClient
from specgen.llm.replies import parse_reply
from specgen.planning.bench import Bench, Planned, telling_a_model
from specgen.planning.masking import Mask
from specgen.project.templates import Templates
from specgen.search import REPEATED, Log, guess_and_check

Shape = TypeVar("Shape", bound=BaseModel)
Result = TypeVar("Result")
REPLIED = "You replied:"


class Answer(BaseModel):
    """The paper's reply. specgen works out `plan`, `result` and `evaluation` again for itself."""

    explanation: str = ""
    gaps: list[str] = []
    findings: list[str] = []
    plan: list[str] = []
    action: list[str]
    result: str = ""
    evaluation: float = 0
    readings: list[str] = []
    sources: list[str] = []
    standalone: str = ""

    @model_validator(mode="before")
    @classmethod
    def _forgive_slips(cls, given: Any) -> Any:
        """A null for an empty field, or one text for a list, can be read in only one way."""
        if not isinstance(given, dict):
            return given
        lists = {name for name, field in cls.model_fields.items() if field.annotation == list[str]}
        return {
            name: ([value] if value else [])
            if name in lists and isinstance(value, str | None)
            else value
            for name, value in given.items()
            if name in lists or value is not None
        }


class ModelPlanner:
    def __init__(self, client: ModelClient, bench: Bench, templates: Templates) -> None:
        self._client, self._bench, self.templates = client, bench, templates
        templates.leave_out(bench.settings.privacy.private)

    def search(
        self,
        system: str,
        step: str,
        request: dict[str, Any],
        shape: type[Shape],
        check: Callable[[Shape, Log], Result | None],
    ) -> tuple[Result | None, Log]:
        mask, rules = self._bench.mask(), "\n".join(self._bench.engine.rules.values())

        def oracle(log: Log) -> Shape | str:
            values = request | {"log": log.entries, "rules": rules}
            user = self.templates.render(f"prompts/{step}_request.md", **values)
            return self.consult(system, user, shape, mask, log)

        def check_usable(reply: Shape | str, log: Log) -> Result | None:
            return None if isinstance(reply, str) else check(reply, log)

        log = Log()
        with telling_a_model():
            found = guess_and_check(oracle, check_usable, log, self._bench.settings.model.tries)
            return next(found, None), log

    def consult(
        self, system: str, user: str, shape: type[Shape], mask: Mask, log: Log
    ) -> Shape | str:
        """The model's reply, or why it cannot be used. The log gets both."""
        reply: Shape | str
        try:
            text = self._client.complete(mask.hide(system), mask.hide(user), shape)
        except CutShort as error:
            reply = f"{error} It must be shorter."
        else:
            log.note(f"{REPLIED}\n{text.strip()}")
            reply = parse_reply(text, shape)
        if not isinstance(reply, str):
            try:
                return shape.model_validate(mask.restore(reply.model_dump(by_alias=True)))
            except ValidationError:
                reply = "The reply was not usable: it has a private value in the place of a name."
        log.note(reply)
        return reply


def gave_up(log: Log) -> Planned:
    problems = [entry for entry in log.entries if not entry.startswith((REPLIED, REPEATED))]
    gap = " ".join(["The model found no plan that passes.", *problems[-1:]])
    return Planned("model", gaps=[gap])
