"""The gate through which every prompt of a build or a question leaves. It masks hidden values."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError, model_validator

from specgen.llm.client import CutShort, ModelClient
from specgen.llm.replies import parse_reply
from specgen.llm.usage import estimated_tokens
from specgen.planning.bench import Bench
from specgen.planning.masking import Mask
from specgen.planning.model.log import ModelLog
from specgen.project.templates import Templates
from specgen.search import Log, guess_and_check

Shape = TypeVar("Shape", bound=BaseModel)
Result = TypeVar("Result")
_TRIES_FOR_LOOKING_UP = 2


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
    def _coerce_fields(cls, given: Any) -> Any:
        """Accept null for an empty field, and a single text for a list of texts."""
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


class ModelGate:
    def __init__(self, client: ModelClient, bench: Bench, templates: Templates) -> None:
        self._client, self._bench, self.templates = client, bench, templates
        templates.leave_out(bench.settings.privacy.private)

    def search(
        self,
        system: str,
        step: str,
        request: dict[str, Any],
        shape: type[Shape],
        check: Callable[[Shape, ModelLog], Result | None],
        fill: Callable[[int], Any] | None = None,
    ) -> tuple[Result | None, ModelLog]:
        """Ask the model for one step of a build, until a reply passes `check` or the tries end.

        `fill` is given the tokens that the budget leaves, and returns the template's `listing`. A
        model may spend replies on asking for another listing, and so it then has more of them.
        """
        mask, log = self._bench.mask(self._bench.default_caller), ModelLog()
        rules = "\n".join(self._bench.engine.rules.values())
        settings = self._bench.settings.model

        def user(listing: Any) -> str:
            values = request | {"log": log.entries, "rules": rules, "listing": listing}
            return self.templates.render(f"prompts/{step}_request.md", **values)

        def oracle(_: Log) -> tuple[Shape | str, Any]:
            """A reply that is repeated after another listing is a new guess."""
            listing = fill and fill(settings.prompt_tokens - estimated_tokens(system, user(None)))
            return self.consult(system, user(listing), shape, mask, log), listing

        def check_usable(guess: tuple[Shape | str, Any], _: Log) -> Result | None:
            return None if isinstance(guess[0], str) else check(guess[0], log)

        tries = settings.tries + (_TRIES_FOR_LOOKING_UP if fill else 0)
        return next(guess_and_check(oracle, check_usable, log, tries), None), log

    def consult(
        self, system: str, user: str, shape: type[Shape], mask: Mask, log: ModelLog
    ) -> Shape | str:
        """The model's reply, or why it cannot be used. The log gets both."""
        reply: Shape | str
        try:
            text = self._client.complete(mask.hide(system), mask.hide(user), shape)
        except CutShort as error:
            reply = f"{error} It must be shorter."
        else:
            log.note_reply(text)
            reply = parse_reply(text, shape)
        if not isinstance(reply, str):
            try:
                return shape.model_validate(mask.restore(reply.model_dump(by_alias=True)))
            except ValidationError:
                reply = "The reply was not usable: it has a private value in the place of a name."
        log.note_objection(reply)
        return reply
