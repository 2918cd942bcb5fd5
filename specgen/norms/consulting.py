"""A model answers a question in words, by a bounded number of calls to the toolbox."""

import json
from typing import Any, Literal

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.llm.client import ModelClient
from specgen.llm.replies import parse_reply
from specgen.norms.cases import case_names
from specgen.norms.loading import theory_names
from specgen.norms.results import Answers, Pending, Showing
from specgen.norms.toolbox import Toolbox
from specgen.spec.types import Record

STEPS = 16


class Step(BaseModel):
    """A call of a tool, the answer, or why the theories cannot answer."""

    tool: str = ""
    arguments: dict[str, Any] = {}
    answer: str = ""
    gap: str = ""


class Call(Record):
    tool: str
    arguments: dict[str, Any]
    rejected: bool
    result: str


class Consultation(Record):
    status: Literal["answered", "gap"]
    text: str
    """The model's words."""
    evidence: list[Answers | Pending | Showing]
    """The reasoner's own results, by which to check them."""
    calls: list[Call]

    def __str__(self) -> str:
        if self.status == "gap":
            return f"Gap: {self.text}"
        return "\n\n".join([self.text, "From the reasoner:", *map(str, self.evidence)])


def consult(toolbox: Toolbox, client: ModelClient, question: str) -> Consultation:
    """An answer is accepted only after the reasoner has been asked."""
    system, templates = system_prompt(toolbox), toolbox.session.templates
    log: list[str] = []
    calls: list[Call] = []
    evidence: list[Answers | Pending | Showing] = []
    for left in range(STEPS, 0, -1):
        user = templates.render("norms/consult_request.md", question=question, log=log, left=left)
        step = parse_reply(client.complete(system, user, Step), Step)
        if isinstance(step, str):
            log.append(step)
        elif step.tool:
            try:
                result: object = toolbox.call(step.tool, step.arguments)
            except SpecgenError as error:
                result = error
            if isinstance(result, Answers | Pending | Showing):
                evidence.append(result)
            rejected = isinstance(result, SpecgenError)
            calls.append(
                Call(
                    tool=step.tool, arguments=step.arguments, rejected=rejected, result=str(result)
                )
            )
            called = f"{step.tool} {json.dumps(step.arguments, ensure_ascii=False)}"
            log.append(f"You called {called}\n{'Rejected: ' * rejected}{result}")
        elif step.gap:
            return Consultation(status="gap", text=step.gap, evidence=evidence, calls=calls)
        elif step.answer and evidence:
            return Consultation(status="answered", text=step.answer, evidence=evidence, calls=calls)
        else:
            log.append("That was not accepted. An answer must rest on a query, so ask one first.")
    text = f"The model reached no answer in {STEPS} steps."
    return Consultation(status="gap", text=text, evidence=evidence, calls=calls)


def system_prompt(toolbox: Toolbox) -> str:
    session = toolbox.session
    theories = [session.open(name) for name in theory_names(session.folder)] or [session.theory()]
    cases = {theory.name: case_names(session.folder, theory) for theory in theories}
    return session.templates.render(
        "norms/consult.md", tools=toolbox.tools, theories=theories, cases=cases
    )
