"""One user's questions in a row, each of which may refer to those before it."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import TYPE_CHECKING

from specgen.agent.actions.responses import fact_value, yes_or_no
from specgen.agent.agent import Agent
from specgen.agent.conversation.assent import after_yes, begins_with
from specgen.agent.conversation.handing_off import asks_for_a_person, on_request, summarized
from specgen.agent.conversation.memory import Memory
from specgen.agent.proposal import Proposal, ProposedStep
from specgen.agent.reply import Reply
from specgen.diagnostics import SpecgenError
from specgen.planning.request import Background, Turn
from specgen.planning.transcript import Line, Transcript

if TYPE_CHECKING:
    from specgen.agent.actions.decisions import Decisions

_NOT_DONE = "I have not done it yet, since your message may change it."
_PLAIN_YES = 'If so, reply with just "yes".'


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
        self._transcript = Transcript()
        self._messages: list[str] = []
        self._confirmed: list[ProposedStep] = []

    def ask(self, question: str) -> Reply:
        """After a proposal, "yes" confirms it, and anything else drops it."""
        self._messages.append(question)
        shown, self.pending = self.pending, None
        reply = self._after_proposal(shown, question) if shown else self._answer(question)
        if reply.status in ("confirm", "clarify"):
            self.pending = reply.proposal
        if reply.hand_off:
            caller = self.memory.caller()
            hand_off = summarized(reply.hand_off, caller, self._messages, self._confirmed)
            reply = reply.but(hand_off=hand_off)
        return reply

    def _after_proposal(self, shown: Proposal, text: str) -> Reply:
        decisions, caller, said = self._decisions(), self.memory.caller(), yes_or_no(text)
        if (fact := next(iter(shown.missing), None)) and not asks_for_a_person(text):
            is_choice = fact.type == "boolean" or said is None
            if is_choice and (value := fact_value(fact, text)) is not None:
                return self._noted(
                    text, decisions.state_facts(shown.id, {fact.name: value}, caller)
                )
        rest = "" if said else after_yes(text, shown)
        if rest is not None:
            return self._confirm(shown, text, rest)
        dropped = decisions.drop(shown.id, caller)
        if said is False or dropped.proposal:  # It may have been confirmed elsewhere meanwhile.
            return self._noted(text, dropped)
        reply = self._answer(text)
        if begins_with("agreeing", text):
            hint = f" {_PLAIN_YES}" * (reply.status == "confirm")
            return reply.but(result=f"{_NOT_DONE} {reply.result}{hint}")
        return reply

    def _confirm(self, shown: Proposal, text: str, rest: str) -> Reply:
        outcome = self._decisions().confirm(shown.id, self.memory.caller())
        if outcome.proposal and outcome.status != "clarify":
            self._confirmed += outcome.proposal.steps
        self._noted(text.removesuffix(rest), outcome)
        if not rest or outcome.status != "done":
            return outcome
        reply = self._answer(rest)
        return reply.but(result=f"{outcome.result}\n{reply.result}", confirmed=outcome.proposal)

    def _noted(self, message: str, reply: Reply) -> Reply:
        """Add a turn to the transcript. Words written from rows may hold hidden values."""
        with self._agent() as agent:
            hides = bool(agent.folder.settings.privacy.hide_values)
        own_words = reply.explanation if reply.source == "model" else ""
        recalled = [Line("plan", ", ".join(reply.action))] * (reply.source == "recall")
        shown = Line("reply", f"({reply.status}) {own_words if hides else reply.result}")
        self._transcript.end_turn(message, *recalled, shown)
        return reply

    def _answer(self, question: str) -> Reply:
        if asks_for_a_person(question):
            return self._noted(question, on_request())
        with self._agent() as agent:
            caller, background = self.memory.caller(), self._background(question)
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
        return self._noted(question, reply)

    def _background(self, question: str) -> Background:
        return replace(self.memory.background(self.turns, question), transcript=self._transcript)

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
            return agent.prompt(question, self.memory.caller(), self._background(question))
