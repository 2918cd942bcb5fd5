"""Consulting a domain's approved theories, for `ask` and for another agent's tool calls."""

import json
import re
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from specgen.agent.reply import Reply, Source
from specgen.norms.consulting.model_consultation import Step, consult
from specgen.norms.consulting.results import Answers, Evidence, Showing
from specgen.norms.consulting.session import Session, State
from specgen.norms.consulting.tools import run_tool
from specgen.norms.logic.theory_files import theory_names
from specgen.planning.masking import Mask
from specgen.planning.model.gate import ModelGate
from specgen.planning.model.log import ModelLog
from specgen.planning.request import Turn
from specgen.project.approved_theories import approved_theories, is_current, unapproved
from specgen.project.folder import Folder
from specgen.records import Record
from specgen.spec.spec import Spec
from specgen.text.english import stems

# A false match costs one model call, in which the model says that no theory covers the question.
_ASKS_FOR_A_NORM = re.compile(
    r"\b(?:must|shall|should|ought|(?<!\bin )(?<!\bof )may(?= [^\W\d])|(?:can|could|need) (?:we|I)"
    r"|(?:ha(?:ve|s|d)|needs?|required) to|owe[sd]?|allowed|permitted|permissible|obliged"
    r"|obligated|obligatory|entitled|forbidden|prohibited)\b",
    re.IGNORECASE,
)
_EARLIER_QUESTIONS = 6
_VALUES = {"true": True, "false": False}


class Norms:
    def __init__(self, folder: Folder, spec: Spec) -> None:
        self._folder, self._spec = folder, spec
        self._approved = approved_theories(spec)

    def may_cover(self, question: str, turns: Sequence[Turn]) -> bool:
        """Whether the question asks about a duty, names a case, or follows one that did."""
        words = f" {' '.join(stems(question))} "
        cases = (path.stem for path in self._folder.files("norms") if path.suffix != ".pl")
        return bool(
            _ASKS_FOR_A_NORM.search(question)
            or any(f" {' '.join(stems(case))} " in words for case in cases)
            or _consulted(turns)
            or not self._spec.models
        )

    def notes(self, has_a_model: bool) -> list[str]:
        """Explain why a theory in norms/ was not consulted."""
        root, usable = self._folder.root, self._usable()
        notes = [str(unapproved(root, n)) for n in theory_names(self._folder) if n not in usable]
        if usable and not has_a_model:
            notes.append(f"To put a case to a theory, name a model, or: specgen norms query {root}")
        return notes

    def ask(
        self, question: str, turns: Sequence[Turn], gate: ModelGate, mask: Mask, log: ModelLog
    ) -> Reply | None:
        """Let a model consult the theories, if any. The result is always the reasoner's."""
        if not (usable := self._usable()):
            return None
        approved = {name: self._approved[name] for name in usable}
        oracle = partial(gate.consult, shape=Step, mask=mask, log=log)
        with Session(self._folder, approved=approved) as session:
            found = consult(session, oracle, question, _consulted(turns))
        if found.status == "gap":
            return Reply(status="gap", source="model", result=found.text, gaps=[found.text])
        calls = (call for call in found.calls if not call.rejected)
        return reply_from(found.evidence, "model").but(
            explanation=found.text,
            findings=[f"In the model's words, which are not checked: {found.text}"],
            plan=[f"Call {c.tool} {json.dumps(c.arguments, ensure_ascii=False)}." for c in calls],
        )

    def call(
        self, tool: str, arguments: dict[str, Any], state: State | None
    ) -> tuple[Record, State]:
        """Run one tool. Return its result, and the state for the next call."""
        with Session(self._folder, approved=self._approved) as session:
            session.state = state or State()
            return run_tool(session, tool, arguments), session.state

    def _usable(self) -> list[str]:
        return [name for name, n in self._approved.items() if is_current(self._folder.root, n)]


def reply_from(evidence: Sequence[Evidence], source: Source) -> Reply:
    """Make a reply of the reasoner's text, with one row for each of its answers."""
    texts = {str(found): found for found in evidence}
    rows = [
        [found.case, found.day, ", ".join(found.changes), answer.query, _VALUES.get(answer.value)]
        for found in texts.values()
        if isinstance(found, Answers | Showing)
        for answer in (found.answers if isinstance(found, Answers) else [found.answer])
    ]
    return Reply(
        status="answered",
        source=source,
        result="\n\n".join(texts),
        columns=["case", "day", "changes", "query", "answer"],
        rows=rows,
        row_count=len(rows),
    )


def _consulted(turns: Sequence[Turn]) -> list[str]:
    """The latest questions that a theory answered. Only those answers have no plan."""
    latest = takewhile(lambda t: t.status == "answered" and not t.plan, reversed(turns))
    return [turn.question for turn in latest][:_EARLIER_QUESTIONS][::-1]
