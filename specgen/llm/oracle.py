"""A model as the oracle of `specgen.search`."""

from collections.abc import Sequence

from pydantic import BaseModel

from specgen.llm.client import CutShort, ModelClient
from specgen.llm.replies import parse_reply
from specgen.project.templates import Templates
from specgen.resources import bundled
from specgen.search import Log


class Choice(BaseModel):
    reason: str = ""
    option: int


class ModelOracle:
    """Asks the model of that name, at OPENAI_BASE_URL, to choose by reading the log."""

    def __init__(self, model: str) -> None:
        self._client, self._templates = ModelClient(model), Templates(bundled("templates"))

    def __call__(self, options: Sequence[object], query: str, log: Log) -> tuple[int, str]:
        system = self._templates.render("prompts/choose.md")
        values = {"options": options, "query": query, "log": log.entries}
        user = self._templates.render("prompts/choose_request.md", **values)
        try:
            choice = parse_reply(self._client.complete(system, user, Choice), Choice)
        except CutShort as error:
            choice = str(error)
        if isinstance(choice, str):
            return 0, "the model's reply was not usable"
        return choice.option - 1, choice.reason
