"""A model answers a question in words, by a bounded number of tool calls."""

import json
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias

from pydantic import BaseModel

from specgen.diagnostics import SpecgenError
from specgen.llm.usage import estimated_tokens
from specgen.norms.consulting.results import Evidence
from specgen.norms.consulting.session import Session
from specgen.norms.consulting.tools import run_tool
from specgen.norms.logic.cases import case_names
from specgen.records import Record
from specgen.spec.tools import norm_definitions

STEPS = 16


class Step(BaseModel):
    """A call of a tool, the answer, or why the theories cannot answer."""

    tool: str = ""
    arguments: dict[str, Any] = {}
    answer: str = ""
    gap: str = ""


Oracle: TypeAlias = Callable[[str, str], Step | str]
"""Takes a system and a user message. Returns the model's step, or why its reply is unusable."""


class Call(Record):
    tool: str
    arguments: dict[str, Any]
    rejected: bool


class Consultation(Record):
    status: Literal["answered", "gap"]
    text: str
    """The model's words."""
    evidence: list[Evidence]
    """The reasoner's results, against which the model's words can be checked."""
    calls: list[Call]


def consult(
    session: Session, oracle: Oracle, question: str, earlier: Sequence[str] = ()
) -> Consultation:
    """An answer is accepted only after the reasoner has been asked."""
    system, templates = system_prompt(session), session.templates
    budget = session.folder.settings.model.prompt_tokens
    log: list[str] = []
    calls: list[Call] = []
    evidence: list[Evidence] = []
    text = f"The model reached no answer in {STEPS} steps."
    for left in range(STEPS, 0, -1):
        request = {"question": question, "earlier": earlier, "log": log, "left": left}
        user = templates.render("norms/consult_request.md", **request)
        if estimated_tokens(system, user) > budget:
            text = f"Consulting the theories needs over {budget:,} tokens: see model.prompt_tokens."
            break
        step = oracle(system, user)
        if isinstance(step, str):
            log.append(step)
        elif step.tool:
            try:
                result: object = run_tool(session, step.tool, step.arguments)
            except SpecgenError as error:
                result = error
            if isinstance(result, Evidence):
                evidence.append(result)
            rejected = isinstance(result, SpecgenError)
            calls.append(Call(tool=step.tool, arguments=step.arguments, rejected=rejected))
            called = f"{step.tool} {json.dumps(step.arguments, ensure_ascii=False)}"
            log.append(f"You called {called}\n{'Rejected: ' * rejected}{result}")
        elif step.gap:
            return Consultation(status="gap", text=step.gap, evidence=evidence, calls=calls)
        elif step.answer and evidence:
            return Consultation(status="answered", text=step.answer, evidence=evidence, calls=calls)
        else:
            log.append("That was not accepted. An answer must rest on a query, so ask one first.")
    return Consultation(status="gap", text=text, evidence=evidence, calls=calls)


def system_prompt(session: Session) -> str:
    theories = [session.open(name) for name in session.names()]
    cases = {theory.name: case_names(session.folder, theory) for theory in theories}
    return session.templates.render(
        "norms/consult.md", tools=norm_definitions(), theories=theories, cases=cases
    )
