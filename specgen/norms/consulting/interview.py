"""Asking a person the pending questions, one at a time, until a query is settled."""

from collections.abc import Callable

from specgen.diagnostics import SpecgenError
from specgen.norms.consulting.results import Answers, Question
from specgen.norms.consulting.session import Session
from specgen.norms.consulting.tools import ask_query, pending_questions, record_answer
from specgen.norms.logic.language import MISSING
from specgen.spec.terms import write

_NO_VALUE = write(MISSING)


def interview(
    session: Session, query: str, case: str, day: str | None, ask: Callable[[str], str | None]
) -> Answers:
    """`ask` shows a question and returns the reply, or None once the person has left."""
    skipped: set[str] = set()
    complaint = ""
    while True:
        pending = pending_questions(session, query, case, day, []).questions
        question = next((found for found in pending if found.fact not in skipped), None)
        if not question:
            break
        options = "a number" if _NO_VALUE in question.yes else "yes"
        reply = ask(f"{complaint}{question.text} [{options}/no/skip]")
        if reply is None:
            break
        complaint = ""
        try:
            if change := _change(question, reply.strip().lower()):
                record_answer(session, change, case)
            # An event dated after the query's day leaves its question open.
            skipped.add(question.fact)
        except SpecgenError as error:
            complaint = f"{error}\n"
    return ask_query(session, query, case, day, [])


def _change(question: Question, reply: str) -> str | None:
    if reply in ("", "s", "skip"):
        return None
    if reply in ("n", "no"):
        return question.no
    if _NO_VALUE in question.yes and reply not in ("y", "yes"):
        return question.yes.replace(_NO_VALUE, write(_number(reply)), 1)
    if reply in ("y", "yes"):
        return question.yes
    raise SpecgenError("bad-answer", f"{reply!r} is not yes, no or skip.")


def _number(text: str) -> float:
    if not text.removeprefix("-").replace(".", "", 1).isdecimal():
        raise SpecgenError("not-a-number", f"{text!r} is not a number, such as 12 or 0.5.")
    return float(text) if "." in text else int(text)
