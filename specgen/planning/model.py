"""The model planner: the same guess-and-check search, with a model as its oracle."""

from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import BaseModel

from specgen.llm.client import ModelClient
from specgen.llm.replies import parse_reply
from specgen.planning.bench import Bench, Planned, objection
from specgen.search import Log, guess_and_check
from specgen.spec.templates import Templates
from specgen.spec.types import Spec

Shape = TypeVar("Shape", bound=BaseModel)
Result = TypeVar("Result")
TRIES = 3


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


class ModelPlanner:
    def __init__(self, client: ModelClient, bench: Bench, templates: Templates) -> None:
        self._client, self._bench, self.templates = client, bench, templates

    def answer(self, spec: Spec, system: str, question: str, known: Any = None) -> Planned:
        def check(reply: Answer, log: Log) -> Planned | None:
            if not reply.action:
                gaps = reply.gaps or [reply.explanation or "The model found no plan."]
                return Planned(
                    "model", gaps=gaps, readings=reply.readings, explanation=reply.explanation
                )
            outcome = self._bench.run(spec, reply.action)
            if problem := objection(spec, question, known, outcome):
                log.note(problem)
                return None
            outcome.findings += [
                f"The model notes: {note}" for note in (*reply.findings, *reply.gaps)
            ]
            return Planned("model", outcome, explanation=reply.explanation)

        planned, log = self.search(system, "answer", {"question": question}, Answer, check)
        return planned or gave_up(log)

    def search(
        self,
        system: str,
        step: str,
        request: dict[str, Any],
        shape: type[Shape],
        check: Callable[[Shape, Log], Result | None],
    ) -> tuple[Result | None, Log]:
        def oracle(log: Log) -> str:
            values = request | {
                "log": log.entries,
                "rules": "\n".join(self._bench.engine.rules.values()),
            }
            user = self.templates.render(f"prompts/{step}_request.md", **values)
            return self._client.complete(system, user, shape)

        def check_text(text: str, log: Log) -> Result | None:
            log.note(f"You replied:\n{text.strip()}")
            reply = parse_reply(text, shape)
            if isinstance(reply, str):
                log.note(reply)
                return None
            return check(reply, log)

        log = Log()
        return next(guess_and_check(oracle, check_text, log, TRIES), None), log


def gave_up(log: Log) -> Planned:
    problems = [
        entry for entry in log.entries if not entry.startswith(("You replied", "That was tried"))
    ]
    return Planned("model", gaps=[f"The model found no plan that passes. {problems[-1]}"])
