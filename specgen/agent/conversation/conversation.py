"""One user's questions in a row, each of which may refer to those before it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING

from specgen.agent.actions.responses import fact_value, yes_or_no
from specgen.agent.agent import Agent
from specgen.agent.conversation.memory import Memory
from specgen.agent.proposal import Proposal
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.planning.request import Turn

if TYPE_CHECKING:
    from specgen.agent.actions.decisions import Decisions


class Conversation:
    """The `turns` end with the conversation. The `memory` belongs to the user, and is stored."""

    def __init__(
        self,
        agent: Callable[[], AbstractContextManager[Agent]],
        memory: Memory,
        decisions: "Callable[[], Decisions]",
    ) -> None:
        self._agent, self.memory, self._decisions = agent, memory, decisions
        self.turns: list[Turn] = []
        self.pending: Proposal | None = None
        """The proposal that the last reply showed. Only the very next message can answer it."""

    def ask(self, question: str) -> Reply:
        """After a proposal, "yes" confirms it and "no" drops it."""
        shown, self.pending = self.pending, None
        reply = (shown and self._decide(shown, question)) or self._answer(question)
        if reply.status in ("confirm", "clarify"):
            self.pending = reply.proposal
        return reply

    def _decide(self, shown: Proposal, text: str) -> Reply | None:
        """None if the text is no answer to the proposal, and so is a new request."""
        decisions, caller, said = self._decisions(), self.memory.caller(), yes_or_no(text)
        if fact := next(iter(shown.missing), None):
            is_choice = fact.type == "boolean" or said is None
            if is_choice and (value := fact_value(fact, text)) is not None:
                return decisions.state_facts(shown.id, {fact.name: value}, caller)
        if said is None:
            return None
        return (decisions.confirm if said else decisions.drop)(shown.id, caller)

    def _answer(self, question: str) -> Reply:
        with self._agent() as agent:
            caller, background = self.memory.caller(), self.memory.background(self.turns, question)
            reply = agent.ask(question, caller, background).reply
            turn = Turn(
                question=reply.question,
                status=reply.status,
                plan=reply.action,
                readings=reply.findings if reply.status == "clarify" and not reply.proposal else [],
            )
            # A question that names a hidden value can be followed up, but is not stored.
            if not agent.names_hidden_value(" ".join([turn.question, *turn.plan]), caller):
                number = self.memory.record(turn.but(readings=[])).number
                turn = turn.but(number=number)
        self.turns.append(turn)
        return reply

    def confirm(self) -> None:
        """Say that the last answer was right, so that its plan is used again."""
        if not self.turns or not self.turns[-1].number:
            raise SpecgenError(
                "no-answer", "The last question has no remembered answer to confirm."
            )
        self.memory.confirm(self.turns[-1].number)

    def prompt(self, question: str) -> str:
        """What a model would be sent first. Nothing is sent."""
        with self._agent() as agent:
            background = self.memory.background(self.turns, question)
            return agent.prompt(question, self.memory.caller(), background)
