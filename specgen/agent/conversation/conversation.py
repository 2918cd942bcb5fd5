"""One user's questions in a row, each of which may refer to those before it."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from specgen.agent.agent import Agent
from specgen.agent.conversation.memory import Memory
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.planning.request import Turn


class Conversation:
    """The `turns` end with the conversation. The `memory` belongs to the user, and is stored."""

    def __init__(self, agent: Callable[[], AbstractContextManager[Agent]], memory: Memory) -> None:
        self._agent, self.memory = agent, memory
        self.turns: list[Turn] = []

    def ask(self, question: str) -> Reply:
        with self._agent() as agent:
            caller, background = self.memory.caller(), self.memory.background(self.turns, question)
            reply = agent.ask(question, caller, background).reply
            turn = Turn(
                question=reply.question,
                status=reply.status,
                plan=reply.action,
                readings=reply.findings if reply.status == "clarify" else [],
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
