"""Asking questions whose answers are known, and counting how they end."""

import re
import shutil
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Literal, TypeAlias, get_args

from pydantic import BaseModel, JsonValue, ValidationError

from specgen.agent.agent import Agent
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.engine.caller import Caller
from specgen.files.text_files import numbered_lines, parse_json_line
from specgen.files.yaml_files import first_problem
from specgen.llm.usage import Usage
from specgen.planning.request import Background
from specgen.records import Record
from specgen.spec.answers import matches
from specgen.telemetry.threads import ContextThreadPool
from specgen.text.names import digest

Verdict: TypeAlias = Literal["right", "wrong", "abstained", "refused", "invented", "error"]
_ASKS_FOR_ORDER = re.compile(
    r"\b(order(ed)? (the \w+ |them |it )?by|sort(ed)?|ascending|descending|alphabetical(ly)?"
    r"|chronological(ly)?|in order of|starting (from|with) the|\w+est first"
    r"|from (the )?(\w+est|most|least|best|worst)( \w+)? to)\b",
    re.IGNORECASE,
)


class Case(BaseModel):
    question: str
    answer: JsonValue
    """None for a question that must be refused."""
    also: list[JsonValue] = []
    ordered: bool | None = None


class Graded(Record):
    question: str
    verdict: Verdict
    expected: JsonValue
    seconds: float
    reply: Reply


class Evaluation(Record):
    counts: dict[Verdict, int]
    score: float
    """The share of all questions that were answered rightly, or rightly refused."""
    right_at_first_try: int
    seconds: float
    usage: Usage
    cases: list[Graded]


def evaluate(agent: Agent, caller: Caller, file: Path) -> Evaluation:
    """Grade each case. A model's replies are cached until all end, so a stopped run resumes."""
    cases, started = list(_cases(file)), time.perf_counter()
    if not cases:
        raise SpecgenError("no-questions", "there are no questions.", str(file))
    replies = agent.folder.own_cache / "evaluations" / digest([c.question for c in cases])

    def grade(case: Case) -> Graded:
        start = time.perf_counter()
        reply = agent.ask(case.question, caller, Background(replies=replies)).reply
        return Graded(
            question=case.question,
            verdict=_verdict(case, reply),
            expected=case.answer,
            seconds=round(time.perf_counter() - start, 3),
            reply=reply,
        )

    with ContextThreadPool(agent.folder.settings.model.concurrency if agent.client else 1) as pool:
        graded = list(pool.map(grade, cases))
    if not any(case.verdict == "error" for case in graded):
        shutil.rmtree(replies, ignore_errors=True)
    return _summed(graded, time.perf_counter() - started)


def _cases(file: Path) -> Iterator[Case]:
    for where, line in numbered_lines(file):
        try:
            yield Case.model_validate(parse_json_line(line, where))
        except ValidationError as error:
            hint = 'A line needs a "question" and an "answer", which is null if it must be refused.'
            raise SpecgenError("bad-question", first_problem(error)[1], where, hint) from None


def _verdict(case: Case, reply: Reply) -> Verdict:
    if reply.status == "error":
        return "error"
    if reply.status != "answered":
        return "refused" if case.answer is None else "abstained"
    if case.answer is None:
        return "invented"
    ordered = bool(_ASKS_FOR_ORDER.search(case.question)) if case.ordered is None else case.ordered
    is_whole = reply.row_count == len(reply.rows)
    is_right = any(matches(known, reply.rows, ordered) for known in (case.answer, *case.also))
    return "right" if is_whole and is_right else "wrong"


def _summed(cases: Sequence[Graded], seconds: float) -> Evaluation:
    counts = {name: sum(case.verdict == name for case in cases) for name in get_args(Verdict)}
    right = [case.reply.usage for case in cases if case.verdict == "right"]
    return Evaluation(
        counts=counts,
        score=(counts["right"] + counts["refused"]) / len(cases),
        right_at_first_try=sum(usage.calls + usage.cached <= 1 for usage in right),
        seconds=round(seconds, 3),
        usage=sum((case.reply.usage for case in cases), Usage()),
        cases=list(cases),
    )
