"""The agent: resolve a question, plan it, and word the reply."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from specgen.agent.built_domain import open_built
from specgen.agent.known_answers import KnownAnswers
from specgen.agent.reply import Reply
from specgen.agent.resolver import Resolver
from specgen.agent.tracing import traced_reply
from specgen.agent.wording import Answered, Wording, error_reply
from specgen.engine.caller import Caller
from specgen.engine.outcome import Outcome, no_scope
from specgen.engine.process import Child
from specgen.files.size_limits import QUESTION
from specgen.llm.client import ModelClient
from specgen.planning.request import Background, Request
from specgen.project.folder import Folder
from specgen.spec.plan import Plan
from specgen.spec.steps import Step
from specgen.spec.tasks import Task
from specgen.spec.tools import clipped

if TYPE_CHECKING:
    from specgen.agent.actions.proposing import Proposer
    from specgen.agent.model_answers import ModelAnswers
    from specgen.agent.norms import Norms

_NO_BACKGROUND = Background()


class Agent:
    """One build of a domain, ready for questions. Threads and callers of any scope may share it."""

    def __init__(
        self, folder: Folder, client: ModelClient | None, worker: Child | None = None
    ) -> None:
        self.folder, self.client = folder, client
        self.spec, self._bench = open_built(folder, worker)
        self.catalog = self._bench.catalog
        self.wording = Wording(self.spec, self._bench.engine)
        self._known = KnownAnswers(self.spec)
        self._resolver = Resolver(self._bench, self._known, has_model=client is not None)

    @traced_reply
    def ask(
        self, question: str, caller: Caller, background: Background = _NO_BACKGROUND
    ) -> Answered:
        question = _encodable(question)
        if len(question) > QUESTION.most:
            refusal = error_reply(str(QUESTION.exceeded("The question")), "builtin")
            return Answered(refusal.but(question=clipped(question, 200)))
        request = Request(self.spec, question, caller, background=background)
        resolved = self._resolver.resolve(request)
        if resolved.planned:
            reply, outcome = self.wording.of_planned(resolved.planned)
        else:
            reply, outcome = self._ask_the_model(replace(request, text=resolved.text))
        reply = reply.but(question=reply.question or resolved.standalone)
        if outcome and outcome.proposed:
            reply = self.proposer.propose(reply, outcome.proposed, caller, {})
            return Answered(reply, outcome)
        reply = self._with_missing_scope(reply, caller)
        if reply.status == "clarify":
            return Answered(reply, outcome)  # Its findings are the choices, and nothing else.
        if (not resolved.planned or resolved.planned.gaps) and (norms := self._norms_for(request)):
            reply = reply.with_findings(*norms.notes(bool(self.client)))
        if reply.question != question:
            reply = reply.with_findings(f"Read as: {reply.question}")
        return Answered(reply, outcome)

    def prompt(self, question: str, caller: Caller, background: Background) -> str:
        """What a model would be sent first."""
        QUESTION.check(len(question), "The question")
        request = Request(self.spec, _encodable(question), caller, background=background)
        return self._model_answers.first_prompt(request)

    def run(
        self, plan: Plan | str | Sequence[str], caller: Caller, most_rows: int | None = None
    ) -> Outcome:
        return self._bench.run(self.spec, plan, most_rows, caller)

    def reply_to(self, outcome: Outcome, caller: Caller) -> Reply:
        """The reply to a plan that the caller gave: its answer, or its proposal."""
        reply = self.wording.of_outcome(outcome, "plan")
        steps = outcome.proposed
        return self.proposer.propose(reply, steps, caller, {}) if steps else reply

    @traced_reply
    def run_task(self, task: Task, arguments: Mapping[str, Any], caller: Caller) -> Answered:
        from specgen.planning.tasks.calling import planned_task  # imports DuckDB

        request = Request(self.spec, task.wording, caller)
        reply, outcome = self.wording.of_planned(
            planned_task(self._bench, request, task, arguments)
        )
        if outcome and outcome.proposed:
            reply = self.proposer.propose(reply, outcome.proposed, caller, {})
        return Answered(reply, outcome)

    def read_plan(self, text: str) -> Plan:
        """Raises PlanError."""
        return self._bench.engine.read_plan(text)

    def without_hidden_values(self, text: str, caller: Caller) -> str:
        return self._bench.mask(caller).hide(text)

    def replies_of(self, caller: Caller) -> Path | None:
        """Where a model's replies to this caller are cached, if they are."""
        return self.folder.seen_by(caller.scope).replies_of(caller.user)

    def names_hidden_value(self, text: str, caller: Caller) -> bool:
        return self.without_hidden_values(text, caller) != text

    def warm_up(self) -> None:
        self._bench.warm_up(self.spec)

    def close(self) -> None:
        if "proposer" in vars(self):
            self.proposer.close()
        self._bench.close()

    def _ask_the_model(self, request: Request) -> Answered:
        assert self.client
        request = replace(request, answer=self._known.answer(request.text, request.caller))
        norms = self._norms_for(request) if request.answer is None else None

        def propose(reply: Reply, steps: Sequence[Step]) -> Reply:
            return self.proposer.propose(reply, steps, request.caller, {})

        return self._model_answers.answer(request, self.client, norms, propose)

    def _with_missing_scope(self, reply: Reply, caller: Caller) -> Reply:
        """Report a missing scope, since the question may name a value that only a scope has."""
        is_unanswered = reply.status in ("gap", "clarify")
        if not (is_unanswered and self.spec.is_scoped and caller.scope is None):
            return reply
        refusal = no_scope(*(c for c in self.spec.components if c.is_scoped))
        problems = [str(refusal), *reply.gaps]
        return reply.but(status="error", result=" ".join(problems), findings=problems)

    def _norms_for(self, request: Request) -> "Norms | None":
        if not self.folder.files("norms"):
            return None
        return self.norms if self.norms.may_cover(request.text, request.background.turns) else None

    # These are imported on first use, since most questions need none of them.
    @cached_property
    def proposer(self) -> "Proposer":
        from specgen.agent.actions.proposing import Proposer

        return Proposer(self.folder, self.spec, self._bench, self.wording)

    @cached_property
    def norms(self) -> "Norms":
        from specgen.agent.norms import Norms

        return Norms(self.folder, self.spec)

    @cached_property
    def _model_answers(self) -> "ModelAnswers":
        from specgen.agent.model_answers import ModelAnswers

        return ModelAnswers(self.folder, self.spec, self._bench, self.wording)


def _encodable(text: str) -> str:
    """Bytes that a terminal could not decode arrive as surrogates, which nothing can encode."""
    return text.encode(errors="replace").decode()
